"""Requests on Spark, against the same call on one machine."""

import gzip
import random
import sys
import warnings

import pytest
import sentei
import sentei.spark
from sentei.spark import __main__ as spark_command
from sentei.spark import _parts
from spark_tables import assert_same, frame_of, rows_of

OBJECT = "pattern { V [upos=A|B]; V -[obj]-> O }"


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    """Several chunks in long documents. Only the last has the lemma `late`, the comment `speaker`
    and `Tone` in FEATS, and only the first has `Gloss`. All have `Tone` in MISC."""
    generator = random.Random(2)
    lines = []
    for number in range(2400):
        is_early, is_late = number < 50, number >= 2350
        if number % 500 == 0:
            lines += [f"# newdoc id = d{number}", f"# meta::genre = g{number // 500 % 3}"]
        lines += [f"# sent_id = s{number}"] * (number % 2) + ["# speaker = Ann"] * is_late
        for word in range(1, generator.randint(3, 8)):
            form = generator.choice(["a", "b", "É", "c", "late" if is_late else "a"])
            # The rarer tag differs from part to part, and with it the plan of the search.
            tag = generator.choice("AAAAB" if number < 900 else "ABBBB")
            head, relation = generator.randint(word > 1, word - 1), generator.choice(["obj", "det"])
            feats, misc = "Tone=low" if is_late else "_", "Tone=high" + "|Gloss=x" * is_early
            lines.append(
                f"{word}\t{form}\t{form}\t{tag}\t_\t{feats}\t{head}\t{relation}\t_\t{misc}"
            )
        lines.append("")
    path = tmp_path_factory.mktemp("requests") / "uneven.conllu"
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(_parts, "PART_NODES", 100)


def assert_same_answer(request, source, alone=None, spark_options=None, **options):
    """The rows, their order, and the warnings."""
    with warnings.catch_warnings(record=True) as expected_notes:
        warnings.simplefilter("always", UserWarning)
        expected = sentei.query(request, source if alone is None else alone, **options)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        found = sentei.spark.query(request, source, **spark_options or {}, **options)
    assert_same(found, expected, ordered=True)
    said = [
        [str(note.message) for note in own if note.category is UserWarning]
        for own in (notes, expected_notes)
    ]
    assert said[0] == said[1]
    return said[0]


@pytest.mark.parametrize(
    ("request_", "options"),
    [
        (OBJECT, {"columns": "O.Tone,V.Gloss,meta.genre,meta.newdoc_id,meta.speaker,meta.file"}),
        (OBJECT, {"context": 2, "sort_by": "left", "where": "meta::genre=g1"}),
        ("pattern { X [upos=A]; Y [upos=B] }", {"sample": 200, "seed": 3, "sort_by": "right"}),
        ("(A (>obj B))", {"label": "upos", "group_by": "N1.lemma,meta.genre"}),
        (OBJECT, {"group_by": "V.Tone,O.lemma"}),
        (
            "pattern { X [lemma=late] }",
            {"group_by": "meta.genre", "class_group": ["rest=g0,g2"]},
        ),
    ],
    ids=["columns", "sorted", "sample", "slot", "two nodes", "zeros"],
)
def test_a_request_has_the_rows_of_one_machine(spark, uneven, request_, options, monkeypatch):
    monkeypatch.chdir(uneven.parent)
    assert not assert_same_answer(request_, uneven.name, None, {"partitions": 2}, **options)


def test_candidates_count_in_parts_that_have_no_match(spark, uneven, monkeypatch):
    # The workers then sum the answers.
    monkeypatch.setattr(_parts, "_FEW_PARTITIONS", 1)
    request = "pattern { V [upos=B]; V -> O; O [lemma=late] }"
    assert not assert_same_answer(request, uneven, None, {"partitions": 2}, group_by="V.lemma")


def test_only_what_no_part_has_is_doubted_or_refused(spark, uneven):
    request = """pattern { X [form=/l.*/]; meta.speaker = Ann }
        without { X [form=/z.*/, lemma=absent] } without { meta.year = 1 }
        without { X [Gloss] } without { X [Tone=high] }"""
    assert len(assert_same_answer(request, uneven, None, {"partitions": 1})) == 4
    for options in [{"columns": "V.Absent"}, {"group_by": "meta.absent"}]:
        with pytest.raises(sentei.UsageError) as alone:
            sentei.query(OBJECT, uneven, **options)
        with pytest.raises(sentei.UsageError) as on_spark:
            sentei.spark.query(OBJECT, uneven, partitions=1, **options)
        assert str(on_spark.value) == str(alone.value)


def test_saved_and_compressed_corpora_keep_their_numbers(spark, uneven, corpus, tmp_path):
    sentei.Corpus(uneven).where("meta::genre!=g1").save(saved := tmp_path / "corpus.sentei")
    (packed := tmp_path / "more.conllu.gz").write_bytes(gzip.compress(corpus.read_bytes()))
    assert_same_answer(
        OBJECT, [saved, packed], None, {"partitions": 3}, columns="meta.genre,meta.file"
    )


def test_a_saved_corpus_knows_the_names_of_the_records_left_out(spark, uneven, tmp_path):
    sentei.Corpus(uneven).save(saved := tmp_path / "corpus.sentei")
    request = "pattern { X [upos=A] } without { X [lemma=late] }"
    options = {"where": "meta::genre=g2", "group_by": "X.Tone,meta.speaker"}
    assert not assert_same_answer(request, saved, None, {"partitions": 2}, **options)


def test_a_mined_pattern_brings_its_options_to_other_trees(spark, examples):
    penn = examples / "garden.mrg"
    pattern = sentei.mine("trees", penn, min_support=2, min_size=3, unordered=True).pattern[0]
    assert sentei.spark.count_matches(pattern, penn) == sentei.count_matches(pattern, penn) > 1


def test_a_dataframe_shows_its_own_columns_beside_the_matches(skewed, corpus):
    options = {"sort_by": "match", "where": "meta::genre=blog"}
    request = "pattern { n -[obj]-> N }"
    found = sentei.spark.query(
        request, skewed, column="text", columns=["number", "meta.genre"], **options
    )
    expected = sentei.query(request, corpus, columns="meta.genre", **options)
    expected.insert(0, "number", expected["record"])
    assert_same(found, expected, ordered=True)


def test_a_column_of_sentences_is_searched_as_their_list_is(spark):
    texts = ["(laughs) we dig, we sow", "", "so we  dig"]
    assert_same_answer("<we>", frame_of(spark, texts, 2), texts, context=1)


def test_no_records_give_no_rows(spark, tmp_path):
    (path := tmp_path / "empty.conllu").touch()
    with pytest.warns(UserWarning, match="no node has the"):
        found = sentei.spark.query(OBJECT, path, partitions=1, group_by="V.lemma")
        assert rows_of(found) == rows_of(sentei.query(OBJECT, path, group_by="V.lemma"))


def test_what_a_worker_refuses_is_raised_as_itself(spark, examples):
    with pytest.raises(sentei.UsageError) as alone:
        sentei.query("pattern { X [] }", examples / "molecules.gspan")
    with pytest.raises(sentei.UsageError) as on_spark:
        sentei.spark.query("pattern { X [] }", examples / "molecules.gspan", partitions=1)
    assert str(on_spark.value) == str(alone.value)


def test_metadata_is_not_guessed_for_the_rows_of_several_files(spark, sentences, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("".join(sentences[:9]))
    frame = spark.read.text(str(tmp_path), lineSep="\n\n")
    with pytest.raises(sentei.UsageError, match="^the metadata in group_by depend on documents"):
        sentei.spark.query(OBJECT, frame, group_by="meta.genre")


@pytest.mark.parametrize("words", [[], ["--sort-by=right", "--to=jsonl"]])
def test_the_command_writes_what_one_machine_does(
    spark, uneven, command, tmp_path, monkeypatch, words
):
    command("query", OBJECT, uneven, *words, "-o", tmp_path / "alone")
    own = ["query", OBJECT, str(uneven), *words, "--partitions=2", "-o", str(tmp_path / "parts")]
    monkeypatch.setattr(sys, "argv", ["spark", *own])
    assert spark_command.main() == 0
    assert (tmp_path / "parts").read_bytes() == (tmp_path / "alone").read_bytes() != b""


def test_the_command_refuses_conllu_by_name(corpus, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["spark", "query", OBJECT, str(corpus), "--to=conllu"])
    assert spark_command.main() == 2
    assert "--to conllu needs the whole corpus on one machine" in capsys.readouterr().err


CALLS = {
    "mine": lambda source: sentei.spark.mine("trees", source, min_support=2),
    "query": lambda source: sentei.spark.query(OBJECT, source, columns="V.lemma"),
    "count_matches": lambda source: sentei.spark.count_matches(OBJECT, source),
    "features": lambda source: sentei.spark.features("trees", source, ["(a)"]),
    "predict": lambda source: sentei.spark.predict("garden-model.json", source),
    "join": lambda source: sentei.spark.join(source, within=0, columns="id"),
}


@pytest.mark.parametrize("name", CALLS)
def test_spark_connect_is_refused_by_name(examples, monkeypatch, name):
    # The real class needs gRPC to be imported, and a server for all but its type.
    frame = type("DataFrame", (), {"__module__": "pyspark.sql.connect.dataframe"})()
    monkeypatch.chdir(examples)
    with pytest.raises(sentei.UsageError, match="Spark Connect, and this DataFrame.*spark-submit"):
        CALLS[name](frame)
    for variable in ("SPARK_REMOTE", "SPARK_CONNECT_MODE_ENABLED"):
        with monkeypatch.context() as patch:
            patch.setenv(variable, "local[1]" if variable == "SPARK_REMOTE" else "1")
            with pytest.raises(sentei.UsageError, match="does not run on Spark Connect"):
                CALLS[name]("garden.conllu")
