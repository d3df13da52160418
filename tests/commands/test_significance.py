"""Contrasts and tests on data where the truth is known."""

import itertools
import random
from math import comb

import pytest
from scipy.stats import fisher_exact, nchypergeom_fisher
from support import GARDEN, conllu, run, table

GUM = "data/conllu/en_gum-train.conllu"
POOL = [f"w{rank}" for rank in range(1, 301)]
WEIGHTS = [1 / rank for rank in range(1, 301)]


def labelled(**records):
    return "".join(f"{name}\t{' '.join(one)}\n" for name, own in records.items() for one in own)


def drawn(dice, length, count=1500):
    return [dice.choices(POOL, WEIGHTS, k=length) for _ in range(count)]


def contrast(kind, text, *options):
    return table("mine", kind, "-", "--from=labelled", *options, stdin=text)


@pytest.fixture
def gum_documents(shared):
    """The sentences of each document, without comments."""
    return [
        [sentence[sentence.index("\n1\t") :] + "\n\n" for sentence in text.split("\n\n")[:-1]]
        for text in (shared / GUM).read_text().split("# newdoc id")[1:]
    ]


@pytest.mark.parametrize("split", ["documents", "thinned", "few thinned", "sentences"])
def test_random_groups_of_real_text_do_not_differ(gum_documents, split):
    def text(dice):
        for document in gum_documents:
            name = "a" if dice.random() < (0.1 if split == "few thinned" else 0.5) else "b"
            yield "# newdoc\n"
            for sentence in document[:: 3 if "thinned" in split and name == "a" else 1]:
                yield f"# label = {dice.choice('ab') if split == 'sentences' else name}{sentence}"

    job = ("mine", "trees", "-", "--label=upos", "-L3", "--significant=0.05")
    false = [bool(table(*job, stdin="".join(text(random.Random(seed))))) for seed in range(10)]
    assert sum(false) <= 1


def test_conversation_differs_from_news(shared):
    genres = ("--class-key=meta::genre", "--where=meta::genre=conversation,news")
    rows = table("mine", "trees", shared / GUM, *genres, "--label=upos", "-L3", "--significant=.05")
    favours = {row["pattern"]: row["favours"] for row in rows}
    assert len(favours) >= 50 and favours["(VERB (<nsubj PRON))"] == "conversation"


@pytest.mark.parametrize("per", [(), ("--per=records",), ("--per=documents",)])
def test_topics_of_single_documents_are_no_difference(per):
    text = "".join(
        conllu(("the", 0), comments=["newdoc", f"label = {number % 2}"])
        + conllu((f"topic{number // 4}-{number % 2}", 0)) * 40
        for number in range(24)
    )
    assert table("mine", "trees", "-", "--significant=0.05", *per, stdin=text) == []


def test_a_stray_label_does_not_turn_documents_into_records():
    text = "".join(
        conllu(("the", 0), comments=["newdoc", f"label = {number % 2}"])
        + conllu(("a", 0), comments=["label = 1"]) * (number == 0)
        + conllu((f"topic{number}", 0)) * 40
        for number in range(24)
    )
    summary = run("mine", "trees", "-", "--significant=0.05", stdin=text).stderr
    assert "tested by document (13 and 13)" in summary and "; 0 patterns" in summary


def test_one_file_against_several_is_one_document(write):
    files = [write(f"{number}.txt", f"topic{number}\n" * 40) for number in range(9)]
    done = run("mine", "sequences", files[0], "--against", *files[1:], "--significant=0.05")
    assert "8 and 1 documents are too few" in done.stderr


def test_longer_documents_do_not_just_hold_more():
    dice = random.Random(1)
    text = "".join(
        conllu(*((word, min(i, 1)) for i, word in enumerate(words)), comments=comments)
        for name, length in {"long": 300, "short": 100}.items()
        for words in drawn(dice, length, 100)
        for comments in [["newdoc", f"label = {name}"]]
    )
    job = ("mine", "trees", "-", "-L1", "--significant=0.05")
    assert table(*job, "--per=documents", stdin=text) == []
    assert len(table(*job, "--per=records", stdin=text)) > 50


def test_too_few_documents_are_said_to_be():
    summary = run("mine", "trees", GARDEN, "--class-key=meta::genre", "--significant=0.05").stderr
    assert "0 patterns: 1 and 1 documents are too few to conclude anything" in summary


def test_a_class_that_is_one_plain_file_is_tested_by_record(write):
    files = write("a.txt", "x y\n" * 20), write("b.txt", "x z\n" * 20)
    done = run("mine", "sequences", files[0], "--against", files[1], "--significant=0.05")
    assert "tested by record" in done.stderr and "<x z>" in done.stdout


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("itemsets", ()),
        ("sequences", ()),
        ("sequences", ("--max-gap=2",)),
        ("sequences", ("--max-gap=0",)),
        ("sequences", ("--per=words",)),
    ],
)
def test_length_alone_is_no_difference_and_hides_none(kind, options):
    dice = random.Random(5)
    long, short = drawn(dice, 20), drawn(dice, 10)
    job = ("-L3", "--significant=0.05", *options)
    assert contrast(kind, labelled(long=long, short=short), *job) == []
    for records, word in (long, "x"), (short, "y"):
        for record in records[:60]:
            record[dice.randrange(10)] = word
    rows = contrast(kind, labelled(long=long, short=short), *job)
    favours = {row["pattern"][1:-1]: row["favours"] for row in rows}
    assert (favours["x"], favours["y"]) == ("long", "short")
    assert all("x" in pattern or "y" in pattern for pattern in favours)


def test_larger_baskets_alone_are_no_difference():
    dice = random.Random(6)
    baskets = {f"of{n}": [dice.sample(POOL[:30], n) for _ in range(2000)] for n in (8, 16)}
    assert contrast("itemsets", labelled(**baskets), "-L3", "--significant=0.05") == []
    assert float(contrast("itemsets", labelled(**baskets), "-L3", "--by=g2")[0]["score"]) < 25


def test_records_of_one_length_get_the_plain_table():
    dice = random.Random(7)
    text = labelled(a=drawn(dice, 6, 300), b=[[*one, "x"] for one in drawn(dice, 5, 200)])
    job = ("-L2", "--significant=0.05", "--sort")
    rows = contrast("itemsets", text, *job)
    assert rows == contrast("itemsets", text, *job, "--per=records")
    held = [int(rows[3]["support_a"]), int(rows[3]["support_b"])]
    assert float(rows[3]["p"]) == pytest.approx(
        fisher_exact([held, [300 - held[0], 200 - held[1]]])[1]
    )


def test_the_p_value_per_lengths_is_fishers_at_the_odds_of_the_lengths():
    text = labelled(
        long=[["x" if n < 30 else "a", "b", "c", "d"] for n in range(200)],
        short=[["x" if n < 45 else "a", "b"] for n in range(200)],
    )
    (row,) = contrast("itemsets", text, "--contains=x", "-L1", "--significant=0.05")
    # If each word misses x with probability √q, then 200(1 - q²) + 200(1 - q) records hold it.
    q = (-1 + (1 + 4 * 325 / 200) ** 0.5) / 2
    chances = nchypergeom_fisher(400, 200, 75, (1 + q) / q).pmf(range(76))
    floor = comb(200, 45) / comb(400, 45)
    expected = max(chances[chances <= chances[30]].sum(), floor)
    assert (row["favours"], float(row["p"])) == ("short", pytest.approx(expected, rel=0.02))


def footer(*comments):
    return conllu(*((f"f{i}", min(i, 1 + i % 4)) for i in range(45)), comments=comments)


@pytest.mark.parametrize("kind", ["itemsets", "sequences", "trees", "graphs"])
@pytest.mark.parametrize(("classes", "option"), [("ab", "--by=g2"), ("a", "--significant=0.05")])
def test_a_repeated_sentence_does_not_keep_a_contrast_from_ending(kind, classes, option):
    text = "".join(
        conllu((f"w{n % 7}", 0), (name, 1), comments=[f"label = {name}"])
        + footer(f"label = {classes[n % len(classes)]}") * (name == "a")
        for n in range(50)
        for name in "ab"
    )
    job = ("mine", kind, "-", option, "--per=records")
    done = run(*job, stdin=text)
    limit = done.stderr.split("size at most ")[1][0]
    assert done.stdout == run(*job, "-L", limit, stdin=text).stdout
    assert done.stdout.count("\n") > 10


def test_an_empty_result_blames_the_test_and_not_the_documents():
    job = "mine", "trees", GARDEN, "--class-key=meta::genre", "--significant=1e-9"
    assert "within the limits" not in run(*job, "--min-documents=2").stderr
    assert "is in 3 documents" in run(*job, "--min-documents=3").stderr


@pytest.mark.parametrize(
    ("counts", "size"),
    [
        ([10, 11, 80, 81, 82, 190, 191], 2),
        ([10, 11, 12, 80, 150, 151, 152], 3),
        ([10, 11, 12, 13, 150, 151, 152, 153], 4),
        ([0, 0, 0, 0, 15, 120, 130, 135], 3),
    ],
)
def test_no_p_value_is_reached_by_more_than_its_share_of_all_splits(counts, size):
    documents = [conllu(("x", 0)) * count + conllu(("y", 0)) * (200 - count) for count in counts]
    splits = list(itertools.combinations(range(len(counts)), size))
    found = []
    for split in splits:
        text = "".join(
            f"# newdoc\n# label = {'ab'[number in split]}\n{document}"
            for number, document in enumerate(documents)
        )
        rows = table("mine", "trees", "-", "--significant=0.2", "--root=x", "-L1", stdin=text)
        found += [float(row["p"]) for row in rows]
    assert found
    for reached, p in enumerate(sorted(found), 1):
        assert reached / len(splits) <= p * 1.00001
