import pytest
from support import EXAMPLES, GARDEN, failure, run, supports, table

KINDS = ["itemsets", "sequences", "trees"]


def found(kind, pattern, *arguments, **options):
    rows = table("find", kind, pattern, *arguments, **options)
    return [(row["id"], row["words"], row["text"]) for row in rows]


def assert_round_trip(tmp_path, kind, arguments, threshold):
    expected = supports(kind, *arguments, "-m", threshold, "-L3")
    assert expected
    for name in ("list.tsv", "list.jsonl"):
        run("mine", kind, *arguments, "-m", threshold, "-L3", "-o", tmp_path / name)
        rows = table("find", kind, "--patterns", tmp_path / name, *arguments, "--count")
        assert {row["pattern"]: int(row["support"]) for row in rows} == expected
    rows = table("find", kind, "--patterns", tmp_path / "list.tsv", *arguments)
    assert len(rows) == sum(expected.values())


@pytest.mark.parametrize("label", ["form", "form,upos"])
@pytest.mark.parametrize("kind", KINDS)
def test_odd_labels_are_found_again(shared, tmp_path, kind, label):
    assert_round_trip(tmp_path, kind, [shared / "cases/odd_tokens.conllu", "--label", label], 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_treebanks_patterns_are_found_again(shared, tmp_path, kind):
    assert_round_trip(tmp_path, kind, [shared / "data/conllu/en_ewt-ud-dev.conllu"], 8)


def test_sequences_with_gaps_and_events_are_found_again(shared, tmp_path):
    arguments = [shared / "data/sequences/online-retail.spmf", "--max-gap", 1]
    assert_round_trip(tmp_path, "sequences", arguments, 250)


def test_each_kind_marks_its_words():
    job = (GARDEN, "--label=lemma")
    assert found("trees", "(take (>obj care (<amod great)))", *job) == [
        ("advice-3", "1,2,3", "[[Take]] [[great]] [[care]] with sharp shears.")
    ]
    assert found("sequences", "<a b>", "-", stdin="b a x b a b\n") == [
        ("1", "2,4,5,6", "b [[a]] x [[b]] [[a]] [[b]]")
    ]
    assert found("itemsets", '{twine "small pot"}', EXAMPLES / "baskets.csv") == [
        ("4", "3,4", "seeds, compost, [[small pot]], [[twine]]")
    ]


def test_a_bare_phrase_marks_all_its_words():
    assert found("trees", "(VP (VB) (NP))", EXAMPLES / "garden.mrg", "--strip-functions") == [
        ("3", "1,2,3", "[[Sweep]] [[the]] [[path]]")
    ]


def test_a_word_inside_a_token_marks_the_token(shared):
    rows = found("sequences", "<a el>", shared / "cases/mwt_empty.conllu")
    assert rows[0] == ("m1", "3,4", "Ana sube [[al]] faro")


def test_penn_style_is_explained():
    path = EXAMPLES / "garden.mrg"
    assert "write (DT (the))" in failure("find", "trees", "(DT the)", path, status=2)
    assert "write (DT (the))" in failure("find", "trees", "(NP (DT the))", path, status=2)


@pytest.mark.parametrize(
    ("pattern", "reason"), [("(tkae)", "no label 'tkae'"), ("(took (care))", "--edges none")]
)
def test_no_match_is_explained(pattern, reason):
    done = run("find", "trees", pattern, GARDEN, "--count")
    assert (done.stdout, reason in done.stderr) == ("0\n", True)


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [
        ("trees", "(a (b)"),
        ("trees", "(<det a)"),
        ("trees", "(a) b"),
        ("itemsets", "{}"),
        ("itemsets", "{the the}"),
        ("sequences", '<"a>'),
        ("sequences", "a b"),
    ],
)
def test_bad_patterns_are_refused(write, kind, pattern):
    assert "bad pattern" in failure("find", kind, pattern, GARDEN, status=2)
    path = write("list.txt", "\n" + pattern)
    assert "list.txt:2: bad pattern" in failure("find", kind, "--patterns", path, GARDEN)


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffpattern\tnote\r\n"{""small pot""}"\tx\r\n',
        '3\t1\t{"small pot"}\n',
        '\n {"small pot"} ',
    ],
    ids=["spreadsheet", "no-header", "typed"],
)
def test_lists_as_people_keep_them(write, text):
    job = ("--patterns", write("list", text), EXAMPLES / "baskets.csv", "--count")
    assert table("find", "itemsets", *job) == [{"support": "3", "pattern": '{"small pot"}'}]


def test_features_of_a_new_corpus(write, tmp_path):
    patterns = "(a (b))\n(unseen)\n(a)\n"
    job = ("features", "trees", "-", "--patterns", write("list", patterns))
    assert run(*job, stdin="+1 (a (b))\n-1 (c)\n-1 (a)\n").stdout == "+1 1:1 3:1\n-1\n-1 3:1\n"
    done = run(*job, stdin="yes (a (b))\nno (a)\n")
    assert (done.stdout, "'no' is 1, 'yes' is 2" in done.stderr) == ("2 1:1 3:1\n1 3:1\n", True)

    run(*job, "-o", tmp_path / "x.mtx", stdin="(a (b))\n(c)\n(a)\n")
    assert (tmp_path / "x.mtx.names").read_text() == patterns
    matrix = pytest.importorskip("scipy.io").mmread(tmp_path / "x.mtx")
    assert matrix.toarray().tolist() == [[1, 0, 1], [0, 0, 0], [0, 0, 1]]


def test_features_never_invent_a_class(write):
    job = ("features", "trees", "-", "--patterns", write("list", "(a)"))
    assert run(*job, "--class-order=no,maybe,yes", stdin="yes (a)\n").stdout == "3 1:1\n"
    assert "lacks the class 'x'" in failure(*job, "--class-order=no", stdin="x (a)\n")
    assert "record 2 has no class" in failure(*job, stdin="x (a)\n(a)\n")
    assert "has no class" in failure(*job, "--class-key=lable", stdin="(a)\n")


@pytest.mark.parametrize(
    "job",
    [
        "trees japanese/neko.cabocha",
        "sequences japanese/wac-dev.knp --max-gap=0",
        "trees conllu/en_ewt-ud-dev.conllu --label=feats.Number",
        "graphs conllu/en_ewt-ud-dev.conllu --label=upos",
        "sequences conllu/en_ewt-ud-dev.conllu --max-gap=1",
        "trees brackets/gum-train.ptb",
    ],
)
def test_find_agrees_with_a_first_look(shared, job):
    kind, name, *options = job.split()
    corpus = shared / "data" / name
    mined = run("mine", kind, corpus, *options).stdout
    found = table("find", kind, "--patterns=-", corpus, *options, "--count", stdin=mined)
    rows = [line.split("\t") for line in mined.splitlines()[1:]]
    assert [(row["support"], row["pattern"]) for row in found] == [(r[0], r[2]) for r in rows]
    assert len(rows) == 50 and "punct" not in mined.lower()


@pytest.mark.parametrize("kind", ["itemsets", "sequences", "trees", "graphs"])
@pytest.mark.parametrize("options", [[], ["--label=lemma"], ["--label=xpos,upos"]])
def test_patterns_that_name_their_layers_need_no_label(kind, options, write):
    label = "--label=lemma,upos+feats.Number"
    mined = run("mine", kind, GARDEN, label, "-m4", "-L3").stdout
    listed = write("list.tsv", mined)
    for job in (("find", kind), ("features", kind)):
        job += ("--patterns", listed, GARDEN)
        assert run(*job, *options).stdout == run(*job, label).stdout
    assert "lemma=take" in mined and "upos+feats.Number=" in mined


def test_a_label_may_name_the_only_layer_or_none():
    def count(pattern, *options):
        return run("find", "trees", pattern, GARDEN, "--count", *options).stdout

    assert count("(lemma=take)") == count("(lemma=take)", "--label=lemma") == "7\n"
    assert count("(lemma=take (>obj care))") == "3\n"
    assert "names one" in failure("find", "trees", "(take)", GARDEN, "--label=lemma,upos", status=2)


@pytest.mark.parametrize("item", ["form=tall", "lemma=tall", "lower=tall"])
def test_an_item_may_look_as_if_it_named_a_layer(item):
    assert (
        run("find", "itemsets", f"{{{item}}}", "-", "--count", stdin=f"{item} a\nb\n").stdout
        == "1\n"
    )


@pytest.mark.parametrize("order", [[], ["--unordered"]])
def test_complete_subtrees_are_found_with_their_supports(order, tmp_path):
    options = [GARDEN, "--label=upos", "--complete", *order]
    run("mine", "trees", *options, "-m1", "-o", mined := tmp_path / "mined.tsv")
    supports = [
        row["support"] for row in table("find", "trees", "--patterns", mined, *options, "--count")
    ]
    assert supports == [line.split("\t")[0] for line in mined.read_text().splitlines()[1:]]
    assert len(supports) > 20


def test_a_part_of_speech_among_words_points_to_the_label():
    assert "add --label upos" in run("find", "trees", "(NOUN (<amod ADJ))", GARDEN).stderr
