"""sentei.spark in local mode, against the same call on one machine."""

import gzip
import re

import pytest
import sentei
import sentei.spark
from sentei.spark import _parts, _results
from spark_tables import assert_same, frame_of

KINDS = {
    "itemsets": ("itemsets", {"min_support": 25}),
    "sequences": ("sequences", {"min_support": 25}),
    "n-grams": ("sequences", {"min_support": 2, "max_gap": 0}),
    "trees": ("trees", {"min_support": 3}),
    "embedded": ("trees", {"min_support": 25, "embedded": True}),
    "unordered": ("trees", {"min_support": 0.03, "unordered": True}),
    "graphs": ("graphs", {"min_support": 8, "undirected": True}),
}


@pytest.fixture(autouse=True)
def plan(request, monkeypatch):
    """Small corpora are mined in rounds too, unless a test asks to have them gathered."""
    if getattr(request, "param", "rounds") == "rounds":
        monkeypatch.setattr(_parts, "_PARTS_GATHERED", 0)


by_both_plans = pytest.mark.parametrize("plan", ["rounds", "gathered"], indirect=True)
gathered = pytest.mark.parametrize("plan", ["gathered"], indirect=True)


@pytest.mark.parametrize(
    ("plan", "partitions"), [("rounds", 1), ("rounds", 16), ("gathered", 3)], indirect=["plan"]
)
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_is_mined_as_on_one_machine(spark, corpus, name, partitions):
    kind, options = KINDS[name]
    found = sentei.spark.mine(kind, corpus, partitions=partitions, **options)
    assert_same(found, sentei.mine(kind, corpus, **options))


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_has_its_closed_patterns_and_their_examples(spark, corpus, name):
    kind, options = KINDS[name]
    options = {**options, "closed": True, "label": "lemma,upos", "max_size": 3}
    options["columns"] = "example,records,share,phrase,ids,marked_example"
    found = sentei.spark.mine(kind, corpus, partitions=3, **options)
    assert_same(found, sentei.mine(kind, corpus, **options))


@gathered
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("trees", {"min_support": 1, "label": "lemma,upos"}),
        ("sequences", {"min_support": 2, "label": "lemma,upos", "closed": True, "sort": True}),
        ("graphs", {"min_support": 1, "maximal": True, "columns": "phrase,ids,example,records"}),
        ("trees", {"min_support": 1, "class_key": "meta::genre", "sort_by": "log_ratio"}),
    ],
)
def test_a_long_search_is_shared_among_the_workers(
    spark, sentences, tmp_path, capsys, kind, options
):
    path = tmp_path / "corpus.conllu"
    path.write_text("".join("".join(sentences).replace("\ta", f"\t{i}") for i in range(12)))
    found = sentei.spark.mine(kind, path, partitions=3, **options)
    assert "the workers search" in capsys.readouterr().err
    is_ranked = "sort" in options or "sort_by" in options
    assert_same(found, sentei.mine(kind, path, **options), is_ranked)


@gathered
def test_the_workers_that_share_a_search_know_both_sides(spark, skewed, sentences, capsys):
    early, late = skewed.filter("number <= 120").select("text"), skewed.filter("number > 120")
    options = {"min_support": 1, "label": "lemma,upos", "columns": "example"}
    found = sentei.spark.mine("trees", early, against=late, partitions=2, **options)
    assert "the workers search" in capsys.readouterr().err
    assert_same(found, sentei.mine("trees", sentences[:120], against=sentences[120:], **options))


def test_many_rows_leave_the_driver_in_chunks(spark, corpus, monkeypatch):
    monkeypatch.setattr(_results, "CHUNK_BYTES", 1000)
    options = {"min_support": 1, "label": "lemma,upos", "max_size": 5}
    found = sentei.spark.mine("trees", corpus, partitions=2, **options)
    assert found.rdd.getNumPartitions() > 2
    assert sentei.spark._mining.ORIGIN in found.schema["pattern"].metadata
    assert_same(found, sentei.mine("trees", corpus, **options))
    found = sentei.spark.mine("trees", corpus, partitions=2, sort=True, **options)
    assert_same(found, sentei.mine("trees", corpus, sort=True, **options), ordered=True)


@pytest.mark.parametrize("name", KINDS)
def test_skewed_and_empty_partitions_change_nothing(skewed, corpus, name):
    kind, options = KINDS[name]
    found = sentei.spark.mine(kind, skewed, column="text", **options)
    assert_same(found, sentei.mine(kind, corpus, **options))


@pytest.mark.parametrize(
    "options",
    [
        {"class_key": "meta::genre", "by": "chi2", "top": 15, "label": "lemma,upos", "max_size": 3},
        {"class_key": "meta::genre", "per": "words", "min_score": 3, "min_support": 4},
        {"class_key": "meta::genre", "significant": 0.05},
        {"where": "meta::genre=blog", "min_documents": 3, "columns": "documents,share"},
        {"root": "a", "exclude": "c", "min_support": 4, "sort_by": "logdice"},
        {"contains": "é", "min_support": 3, "columns": "pmi,per_million"},
        {"class_key": "meta::genre", "by": "g2", "top": 30, "columns": "rate,example"},
        {"maximal": True, "min_support": 4, "label": "lemma,upos", "root": "A", "top": 20},
    ],
    ids=lambda options: ",".join(options),
)
@pytest.mark.filterwarnings("ignore:these sentences come from")
@by_both_plans
def test_classes_and_documents_are_summed_across_cuts(spark, corpus, options):
    found = sentei.spark.mine("trees", corpus, partitions=4, **options)
    is_ranked = "top" in options or "sort_by" in options
    assert_same(found, sentei.mine("trees", corpus, **options), is_ranked)


def test_classes_come_from_columns_lists_and_a_second_corpus(
    spark, skewed, sentences, corpus, tmp_path
):
    options = {"by": "g2", "min_support": 20}
    sides = ["xy"[number % 3 == 0] for number in range(1, 301)]
    expected = sentei.mine("trees", corpus, classes=sides, **options)
    (tmp_path / "sides").write_text("\n".join(sides))
    on_spark = sentei.spark.mine(
        "trees", corpus, classes=tmp_path / "sides", partitions=3, **options
    )
    assert_same(on_spark, expected)
    on_spark = sentei.spark.mine(
        "trees", skewed, column="text", classes="side", partitions=2, **options
    )
    assert_same(on_spark, expected)

    early, late = skewed.filter("number <= 120").select("text"), skewed.filter("number > 120")
    assert_same(
        sentei.spark.mine("trees", early, against=late, partitions=2, **options),
        sentei.mine("trees", sentences[:120], against=sentences[120:], **options),
    )


@pytest.mark.parametrize(
    ("kind", "records", "schema"),
    [
        ("itemsets", [["x y", "z"], [], ["z", "x y", "w"]], "array<string>"),
        ("sequences", [[[2, 1], [3]], [[1, 2], [4], [3]], [[3]]], "array<array<int>>"),
        ("sequences", ["we, dig it", "", "we, (we) dig"], "string"),
        ("trees", ["(S (NP we)\n (VP dig))", "(S (VP dig))", "(S (NP we))"], "string"),
    ],
)
def test_a_column_is_read_as_a_list_would_be(spark, kind, records, schema):
    frame = spark.createDataFrame([(one,) for one in records], f"`a.b` {schema}")
    assert_same(
        sentei.spark.mine(kind, frame, min_support=0.5), sentei.mine(kind, records, min_support=0.5)
    )


def test_a_compressed_file_is_mined_in_bounded_parts(spark, sentences, tmp_path, monkeypatch):
    path = tmp_path / "corpus.conllu.gz"
    path.write_bytes(gzip.compress("".join(sentences * 30).encode()))
    monkeypatch.setattr(_parts, "PART_NODES", 100)
    spread, ask = [], _parts.Parts.ask

    def ask_and_look(parts, question):
        spread[:] = spread or parts.rdd.mapPartitions(lambda own: [len(list(own))]).collect()
        return ask(parts, question)

    monkeypatch.setattr(_parts.Parts, "ask", ask_and_look)
    options = {"min_support": 300, "columns": "documents"}
    assert_same(
        sentei.spark.mine("trees", path, partitions=4, **options),
        sentei.mine("trees", path, **options),
    )
    assert len(spread) == 4 and min(spread) >= 2


@by_both_plans
def test_no_records_give_no_rows(spark, skewed, tmp_path, capsys):
    (tmp_path / "empty.conllu").touch()
    for source in (tmp_path / "empty.conllu", skewed.select("text").limit(0)):
        found = sentei.spark.mine("trees", source, min_support=1)
        assert found.dtypes == [("support", "bigint"), ("size", "bigint"), ("pattern", "string")]
        assert found.count() == 0 and "the input holds no records" in capsys.readouterr().err


def test_bad_input_names_its_file_line_and_record(spark, sentences, corpus, tmp_path):
    bad = "# sent_id = odd\n1\ta\ta\tA\t_\t_\t9\tobj\t_\t_\n\n"
    records = [*sentences[:170], bad, *sentences[170:], bad]
    path = tmp_path / "bad.conllu"
    path.write_text("".join(records), newline="\r\n")
    with pytest.raises(sentei.Error, match=r"bad.conllu:\d+: record 471 \('odd'\)") as alone:
        sentei.mine("trees", [corpus, path], min_support=9)
    with pytest.raises(sentei.Error, match=re.escape(str(alone.value))):
        sentei.spark.mine("trees", [corpus, path], min_support=9, partitions=5)
    with pytest.warns(UserWarning, match=r"skipped 2 invalid records.*record 171"):
        found = sentei.spark.mine("trees", path, min_support=9, partitions=3, skip_invalid=True)
    assert_same(found, sentei.mine("trees", corpus, min_support=9))


def test_bad_rows_name_their_column_and_record(spark, sentences):
    bad = "# sent_id = odd\n1\ta\ta\tA\t_\t_\t9\tobj\t_\t_"
    with pytest.raises(sentei.Error, match=r"^column 'text': record 171 \('odd'\): the head"):
        sentei.spark.mine("trees", frame_of(spark, [*sentences[:170], bad]), min_support=9)
    with pytest.raises(sentei.Error, match="^column 'text': record 171: its row is null"):
        sentei.spark.mine("trees", frame_of(spark, [*sentences[:170], None]), min_support=9)

    rows = ["(a x)", "; a comment", None, "(c x)"]
    with pytest.raises(sentei.Error, match="record 2: its row holds no record"):
        sentei.spark.features("trees", frame_of(spark, rows, 1), ["(c)"])
    with pytest.raises(sentei.Error, match="record 1: its row holds 2 records"):
        sentei.spark.features("trees", frame_of(spark, ["(a x) (b x)", *rows[1:]], 1), ["(c)"])
    with pytest.warns(UserWarning, match="null or hold no record: 2"):
        found = sentei.spark.features("trees", frame_of(spark, rows, 1), ["(c)"], skip_invalid=True)
    assert [(row.text, row.features[0]) for row in found.collect()] == [("(a x)", 0), ("(c x)", 1)]


@pytest.mark.parametrize(
    ("kind", "rows", "separator"),
    [
        (
            "itemsets",
            ["# global.columns = ID LEMMA FORM HEAD DEPREL", *["1\tbe\twas\t0\troot"] * 5, ""],
            "\n\n",
        ),
        ("trees", ["# a note", "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\r\n\r\n" * 3], "\n\n"),
        ("trees", ["* 0 1D 0/0 0.0\n猫\t名詞\n* 1 -1D 0/0 0.0\n寝\t動詞\n", ""] * 3, "EOS\n"),
        ("graphs", ["t # 0\nv 0 a\nv 1 b\ne 0 1 x"] * 3, "\n"),
        ("sequences", ["@CONVERTED_FROM_TEXT", "1 2 -1 3 -1 -2", "1 -1 3 -1 -2"], "\n"),
    ],
    ids=["columns", "several", "cabocha", "gspan", "spmf"],
)
def test_rows_cut_from_a_file_are_read_as_the_file_is(spark, tmp_path, kind, rows, separator):
    options = {"min_support": 1, **({"format": "conllu"} if kind == "itemsets" else {})}
    (tmp_path / "file").write_text(separator.join(rows) + "\n", newline="")
    assert_same(
        sentei.spark.mine(kind, frame_of(spark, rows), **options),
        sentei.mine(kind, tmp_path / "file", **options),
    )


def test_documents_are_not_guessed_for_the_rows_of_several_files(spark, sentences, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("".join(sentences[:9]))
    frame = spark.read.text(str(tmp_path), lineSep="\n\n")
    for name, value in [("min_documents", 2), ("where", "meta::genre=news")]:
        with pytest.raises(sentei.UsageError, match=f"^{name} depends on documents"):
            sentei.spark.mine("trees", frame, min_support=2, **{name: value})


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"per": "documents"}, "per: 'documents'"),
        ({"columns": "share,dispersion"}, "columns: 'dispersion',"),
        ({"criterion": bool}, "criterion"),
        ({"threads": 2}, "threads"),
        ({"partitions": 0}, "partitions"),
        ({"column": "text"}, "column"),
    ],
)
def test_what_parts_cannot_do_is_refused_by_name(corpus, options, name):
    with pytest.raises(sentei.UsageError, match=f"^{name} "):
        sentei.spark.mine("trees", corpus, min_support=2, **options)


def test_features_keep_the_options_of_their_patterns(spark, skewed, corpus):
    patterns = sentei.spark.mine("trees", corpus, label="upos", min_support=20).filter("size > 1")
    texts = [row.pattern for row in patterns.collect()]
    expected = sentei.features("trees", corpus, texts, label="upos").toarray().tolist()
    assert sum(map(sum, expected)) > 300

    rows = sentei.spark.features(
        "trees", corpus, patterns, partitions=3, class_key="meta::genre"
    ).collect()
    assert [row.features.toArray().tolist() for row in rows] == expected
    assert tuple(rows[299])[:3] == (300, "s300", "news")
    with pytest.warns(UserWarning, match="plain strings do not bring the options"):
        sentei.spark.features("trees", corpus, texts, partitions=1)
    frame = sentei.spark.features("trees", skewed, texts, column="text", label="upos")
    assert frame.columns == ["number", "text", "side", "features"]
    assert [(row.number, row.features.toArray().tolist()) for row in frame.collect()] == list(
        enumerate(expected, 1)
    )


def test_input_that_changes_before_it_is_read_again_fails_the_job(
    spark, sentences, tmp_path, monkeypatch
):
    path = tmp_path / "corpus.conllu"
    path.write_text("".join(sentences))
    ask = _parts.Parts.ask

    def lose_the_parts_and_ask(parts, question):
        parts.release()
        path.write_text("".join(sentences[:-1]))
        return ask(parts, question)

    monkeypatch.setattr(_parts.Parts, "ask", lose_the_parts_and_ask)
    with pytest.raises(Exception, match="the input changed while it was in use"):
        sentei.spark.mine("trees", path, min_support=9, partitions=1)


def test_kept_columns_are_unchanged_even_when_the_clocks_go_back(spark):
    # Workers take their zone from here. 00:30 and 01:30 UTC are both 02:30 in it.
    spark.sparkContext.environment["TZ"] = "CET-1CEST,M3.5.0,M10.5.0/3"
    try:
        times = spark.range(3, numPartitions=1).selectExpr(
            "'(a (b))' text", "timestamp_micros(1729989000000001 + id * 1800000000) `a.t`"
        )
        frame = times.selectExpr(
            "*",
            "array(named_struct('t', `a.t`, 'n', 1), null) nested",
            "map(`a.t`, date'0000-01-01') mapped",
            "map(array(2), 'b', array(1), null) keyed",
            "cast(x'ff' as string) bytes",
            "try_cast('+12024-10-27 02:30:00.000001' as timestamp_ntz) far",
            "try_cast('1-2' as interval year to month) months",
        )
        found = sentei.spark.features("trees", frame, ["(a)"], column="text").drop("features")
        assert found.dtypes == frame.dtypes
        as_text = ["cast(struct(*) as string)", "unix_micros(`a.t`)", "hex(bytes)"]
        assert found.selectExpr(*as_text).collect() == frame.selectExpr(*as_text).collect()
        pairs = sentei.spark.join(times, column="text", within=0, columns=["a.t"])
        gaps = pairs.selectExpr("unix_seconds(`right_a.t`) - unix_seconds(`left_a.t`)").collect()
        assert sorted(gap for (gap,) in gaps) == [1800, 1800, 3600]
    finally:
        del spark.sparkContext.environment["TZ"]


def test_predictions_are_those_of_one_machine(spark, skewed, corpus, command, tmp_path):
    model = tmp_path / "model.json"
    command("train", "text", corpus, "--class-key", "meta::genre", "-o", model)
    columns = "id,score,probabilities"
    expected = command("predict", model, corpus, "--columns", columns)
    found = sentei.spark.predict(model, corpus, partitions=3, columns=columns)
    assert [row.asDict() for row in found.collect()] == expected

    estimator = sentei.PatternBoostClassifier.load(model)
    found = sentei.spark.predict(estimator, skewed, column="text", where="meta::genre=blog")
    assert [(row.number, row["class"], row.probability) for row in found.collect()] == [
        (row["record"], row["class"], row["probability"])
        for row in expected
        if (row["record"] - 1) // 70 % 2 == 1
    ]


@pytest.mark.parametrize(
    ("options", "partitions"),
    [
        ({"min_score": 0.5, "measure": "grams", "columns": "id,text", "hashes": 128}, 16),
        ({"min_score": 0.15, "min_size": 3, "hashes": 32}, 3),
        ({"within": 1}, 1),
        ({"within": 1}, 2),
        ({"within": 2, "min_size": 3, "columns": "id"}, 7),
        ({"min_score": 0.1}, 4),
    ],
)
def test_a_join_finds_the_pairs_of_one_machine(spark, corpus, options, partitions):
    found = sentei.spark.join(corpus, partitions=partitions, **options)
    assert_same(found, sentei.join(corpus, **options))


def test_a_join_by_bands_lists_only_true_pairs_and_every_copy(spark, corpus):
    pairs = sentei.spark.join(corpus, partitions=1, within=1, hashes=128)
    found = [tuple(row) for row in pairs.collect()]
    exact = set(sentei.join(corpus, within=1).itertuples(index=False, name=None))
    assert len(found) == len(set(found))
    assert {pair for pair in exact if pair[2] == 0} < set(found) <= exact


def test_a_join_of_a_dataframe_shows_its_columns(skewed, corpus):
    found = sentei.spark.join(skewed, column="text", within=0, columns="number")
    expected = sentei.join(corpus, within=0)
    assert_same(
        found, expected.assign(left_number=expected["left"], right_number=expected["right"])
    )
    with pytest.raises(sentei.UsageError, match="^groups "):
        sentei.spark.join(corpus, within=0, groups=True)


@gathered
def test_the_manual_prints_what_it_shows(spark, root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    blocks = re.findall(
        r"```python\n(.*?)```\n\n```text\n(.*?)```", (root / "docs/spark.md").read_text(), re.S
    )
    names = {}
    for code, shown in blocks:
        exec(code, names)
        assert capsys.readouterr().out.split() == shown.split()
    assert len(blocks) >= 2


def test_a_saved_corpus_is_split_as_its_text_is(spark, corpus, tmp_path):
    sentei.Corpus(corpus).save(saved := tmp_path / "corpus.sentei")
    options = {"label": "upos", "min_support": 9, "columns": "documents"}
    found = sentei.spark.mine("trees", saved, partitions=3, **options)
    assert_same(found, sentei.mine("trees", corpus, **options))
