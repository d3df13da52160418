"""Complete subtrees, extensions of a pattern, and tables for a paper."""

import math
from collections import defaultdict
from random import Random

import pytest
from grew_oracle import as_conllu, random_sentence
from scipy.stats.contingency import relative_risk
from support import EXAMPLES, GARDEN, conllu, failure, run, supports, table, whole


@pytest.fixture
def sentences():
    random = Random(3)
    return [random_sentence(random) for _ in range(300)]


@pytest.fixture
def treebank(sentences, write):
    return write("random.conllu", "".join(as_conllu(words, "a") for words in sentences))


def subtree(words, top, arrange=list):
    below = (
        f" ({'<' if number < top else '>'} {subtree(words, number, arrange)[1:]}"
        for number, word in enumerate(words)
        if word["head"] == top
    )
    return f"({words[top]['upos']}{''.join(arrange(below))})"


def test_complete_subtrees_are_those_of_brute_force(sentences, treebank):
    def brute_force(arrange):
        records = defaultdict(list)
        for record, words in enumerate(sentences):
            for top in range(1, len(words)):
                records[subtree(words, top, arrange)].append(record)
        return {text: (len(set(own)), len(own)) for text, own in records.items()}

    def mined(*more):
        options = "--complete", "--label=upos", "--edges=side", "-m1", "--columns=occurrences"
        rows = whole("mine", "trees", treebank, *options, *more)
        return {row["pattern"]: (row["support"], row["occurrences"]) for row in rows}

    assert mined() == brute_force(list)
    assert sorted(mined("--unordered").values()) == sorted(brute_force(sorted).values())
    assert len(brute_force(sorted)) < len(brute_force(list))
    narrow = {text: own for text, own in mined().items() if "N" not in text and text != "(V)"}
    assert mined("--exclude=N", "--min-size=2") == narrow != {}


def test_a_complete_subtree_can_be_looked_up(treebank):
    options = "--complete", "--label=upos"
    lines = run("mine", "trees", treebank, *options, "--top=6", "--to=grew").stdout.splitlines()
    mined = table("mine", "trees", treebank, *options, "--top=6", "--columns=records,phrase")
    for row, request in zip(mined, lines[1::2], strict=True):
        for asked in ([request], [row["pattern"], *options]):
            found = {one["record"] for one in table("query", *asked, treebank)}
            assert found == set(row["records"].split(","))
    assert "does not apply" in failure("mine", "sequences", treebank, "--complete", status=2)


def test_the_complete_subtrees_that_stark_finds(shared):
    path = shared / "data/conllu/en_ewt-ud-dev.conllu"
    options = "--complete", "--label=upos", "--no-subtypes", "-m1", "--columns=occurrences"
    rows = {row["pattern"]: row for row in whole("mine", "trees", path, *options)}
    assert (len(rows), sum(row["support"] >= 2 for row in rows.values())) == (5145, 554)
    assert [rows["(NOUN (<det DET))"][key] for key in ("occurrences", "support")] == [318, 288]


@pytest.mark.parametrize(
    "kind, pattern, options",
    [
        ("trees", "(V (N) (V))", []),
        ("trees", "(V (N) (V))", ["--unordered"]),
        ("trees", "(V (N) (V))", ["--embedded"]),
        ("trees", "(V (N) (V))", ["--embedded", "--unordered"]),
        ("sequences", "<V N V>", []),
        ("sequences", "<V N V>", ["--max-gap=0"]),
        ("itemsets", "{N}", []),
    ],
)
def test_extensions_are_the_larger_patterns_in_which_find_finds_it(
    kind, pattern, options, treebank
):
    limits = ["--label=upos", "-m2", "-L5", *options, *["--edges=none"] * (kind == "trees")]
    mined = supports(kind, treebank, *limits)
    lines = "".join(f"{text if kind == 'trees' else text[1:-1]}\n" for text in mined)
    form = "--from=brackets" if kind == "trees" else "--from=lines"
    holders = table("find", kind, pattern, "-", form, *options, stdin=lines)
    texts = [list(mined)[int(row["record"]) - 1] for row in holders]
    expected = {text: mined[text] for text in texts if len(text) > len(pattern)}
    assert supports(kind, treebank, *limits, "--extends", pattern) == expected != {}


def test_extensions_keep_edges_and_take_their_layers_from_the_pattern():
    found = supports("trees", GARDEN, "--extends=(lemma=take (>obj lemma=care))", "-m3")
    assert found["(take (>obj care) (>punct .))"] == 3 and "(take (>obj care))" not in found
    done = run("mine", "trees", GARDEN, "--extends=(lemma=take (<nsubj upos=PRON))")
    rows = done.stdout.splitlines()[1:]
    assert rows and all("(lemma=take " in row and "(<nsubj upos=PRON)" in row for row in rows)
    assert "size at most 4" in done.stderr
    assert "cannot occur" in run("mine", "trees", GARDEN, "--extends=(moss)").stderr


def test_extensions_of_a_graph():
    molecules = EXAMPLES / "molecules.gspan"
    mined = table("mine", "graphs", molecules, "-m1", "-L3")
    drawn = run("mine", "graphs", molecules, "-m1", "-L3", "--to=gspan").stdout
    assert len(mined) > 5
    for part in (row for row in mined if row["size"] in "12"):
        holders = table("find", "graphs", part["pattern"], "-", "--from=gspan", stdin=drawn)
        expected = {mined[int(row["record"]) - 1]["pattern"] for row in holders}
        found = supports("graphs", molecules, "-m1", "-L3", "--extends", part["pattern"])
        assert set(found) == expected - {part["pattern"]}


@pytest.mark.parametrize(
    "kind, name, mark",
    [("trees", "obl", "obl "), ("trees", ">obj", ">obj "), ("graphs", "deprel=nsubj", "nsubj ")],
)
def test_contains_names_a_relation(kind, name, mark, treebank):
    limits = kind, treebank, "--label=upos", "-m2", "-L4"
    expected = {text: support for text, support in supports(*limits).items() if mark in text}
    assert supports(*limits, "--contains", name) == expected != {}


@pytest.fixture
def genres(write):
    """Each document is a genre, and how often it has a and b."""
    text = ""
    for genre, a, b in [("news", 2, 28), ("chat", 9, 1), ("vlog", 3, 27), ("law", 5, 5)]:
        text += f"# newdoc\n# meta::genre = {genre}\n"
        for word in "a" * a + "b" * b:
            text += conllu((word, 0))
    text += conllu(("a", 0), ("c", 1), comments=["newdoc", "meta::genre = bio"])
    return ["mine", "trees", write("genres.conllu", text), "--class-key=meta::genre", "-L1"]


def test_effect_sizes_of_grouped_classes(genres):
    groups = "--class-group=spoken=chat,vlog", "--class-group=written=news,bio"
    rows = {row["pattern"]: row for row in whole(*genres, *groups, "--columns=effects")}
    a, c = rows["(a)"], rows["(c)"]
    assert (a["favours"], a["occurrences_spoken"], a["occurrences_written"]) == ("spoken", 12, 3)
    risk = relative_risk(12, 40, 3, 32)
    low, high = risk.confidence_interval(0.95)
    expected = {
        "rate_spoken": 1e6 * 12 / 40,
        "rate_written": 1e6 * 3 / 32,
        "log-ratio": math.log2(risk.relative_risk),
        "log-ratio-low": math.log2(low),
        "log-ratio-high": math.log2(high),
        "percent-diff": 100 * (risk.relative_risk - 1),
        "odds-ratio": 12 / 28 / (3 / 29),
        "dispersion": (abs(9 / 12 - 10 / 40) + abs(3 / 12 - 30 / 40)) / 2,
    }
    assert {key: a[key] for key in expected} == pytest.approx(expected)
    assert c["log-ratio"] == pytest.approx(math.log2(1 / 32 / (0.5 / 40)))
    assert c["odds-ratio"] == pytest.approx(1.5 / 31.5 / (0.5 / 40.5))


def test_what_groups_leave_out_is_not_put_down_to_where(genres):
    groups = "--class-group=spoken=chat,vlog", "--class-group=written=news,poem", "--by=g2"
    said = run(*genres, *groups).stderr
    assert ", 11 left out by --class-group" in said
    assert "--class-group: no record has the meta::genre 'poem'" in said
    assert "--where" not in said
    both = run(*genres, *groups, "--where=meta::genre!=chat").stderr
    assert "10 left out by --where, 11 left out by --class-group" in both


def test_a_group_may_take_the_rest(genres):
    rows = table(*genres, "--class-group=spoken=chat,vlog", "--class-group=written=*", "--by=g2")
    assert {row["pattern"]: row["support_written"] for row in rows}["(a)"] == "8"
    twice = "--class-group=x=chat", "--class-group=y=chat"
    assert "'chat' twice" in failure(*genres, *twice, "--by=g2", status=2)


@pytest.mark.parametrize("kind", ["trees", "sequences", "itemsets", "graphs"])
def test_the_example_is_marked_and_from_the_favoured_class(kind):
    lines = table("query", "pattern { }", GARDEN, "--columns=meta.genre")
    genre_of = {row["text"]: row["meta.genre"] for row in lines}
    options = "--label=upos", "--class-key=meta::genre", "--by=g2", "--top=300", "--columns=example"
    rows = table("mine", kind, GARDEN, *options, "-L3")
    assert len({row["favours"] for row in rows}) == 2
    for row in rows:
        assert genre_of[row["example"].replace("[[", "").replace("]]", "")] == row["favours"]
        assert row["example"].count("[[") >= int(row["size"])
