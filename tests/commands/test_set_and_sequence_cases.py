"""Small inputs that trip other itemset and sequence miners."""

import subprocess

import pytest
from support import EXAMPLES, GARDEN, command, failure, run, supports, table


@pytest.mark.parametrize("threshold", ["0.14", "13%"])
def test_shares_are_rounded_exactly(shared, threshold):
    found = supports("itemsets", shared / "cases/support_boundary.txt", "-m", threshold)
    assert found == {"{rice}": 37, "{miso}": 13, "{kelp}": 7, "{kelp miso}": 7}


def test_a_repeated_item_counts_once(shared):
    found = supports("itemsets", shared / "cases/repeated_item.txt", "-m", 2)
    assert found == {"{ink}": 4, "{pad}": 3, "{ink pad}": 3}


def test_two_to_the_forty_sets_answer_at_once(shared):
    job = ("itemsets", shared / "cases/blowup.txt", "-m", 2)
    assert run("mine", *job, "--count").stdout == f"{2**40 - 1}\n"
    sizes = [len(supports(*job, option)) for option in ("--closed", "--maximal", "-L2", "--top=9")]
    assert sizes == [2, 1, 820, 9]
    with subprocess.Popen(
        command("mine", *job), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as listing:
        assert len({listing.stdout.readline() for _ in range(100_000)}) == 100_000
        listing.stdout.close()
        assert (listing.wait(60), listing.stderr.read()) == (0, b"")


def test_counts_have_no_upper_limit():
    row = " ".join(map(str, range(300))) + "\n"
    assert run("mine", "itemsets", "-", "-m1", "--count", stdin=row).stdout == f"{2**300 - 1}\n"


def test_one_long_event_has_one_closed_sequence():
    row = " ".join(map(str, range(10, 70))) + " -1 9 -1 -2\n"
    assert len(supports("sequences", "-", "-m2", "--closed", stdin=row * 2)) == 1


@pytest.mark.parametrize(("gap", "support"), [("", 3), ("--max-gap 1", 3), ("--max-gap 0", 2)])
def test_gaps_follow_every_match(shared, gap, support):
    found = supports("sequences", shared / "cases/gaps.txt", "-m", 2, *gap.split())
    assert found["<tap pay>"] == support


def test_closed_and_maximal_sequences(shared):
    job = ("sequences", shared / "cases/closed_seq.txt", "-m", 2)
    assert len(supports(*job)) == 7
    closed = {"<eat>": 4, "<wake eat>": 3, "<wash eat>": 3, "<wake wash eat>": 2}
    assert supports(*job, "--closed") == closed
    assert supports(*job, "--maximal") == {"<wake wash eat>": 2}


def test_events_of_several_items(shared):
    found = supports("sequences", shared / "cases/events.spmf", "-m", 2)
    assert (len(found), found["<{4 7} 9>"], "<4 7>" in found) == (7, 2, False)


def test_parsed_text_reads_as_words():
    found = supports("sequences", GARDEN, "-m", 3, "--label", "lemma,upos", "--max-gap", 0)
    assert found["<lemma=take upos=ADJ lemma=care>"] == 3
    penn = supports("itemsets", EXAMPLES / "garden.mrg", "-m", 2, "--label", "lower")
    assert penn == {"{the}": 3}


def test_occurrences_of_a_sequence_are_its_starts():
    rows = table("mine", "sequences", "-", "-m1", "--columns=occurrences", stdin="a a b a\n")
    assert {row["pattern"]: row["occurrences"] for row in rows}["<a b>"] == "2"


@pytest.mark.parametrize(("notation", "ending"), [("fimi", "({})"), ("spmf", "#SUP: {}")])
def test_itemsets_in_other_tools_notation(notation, ending):
    job = ("itemsets", GARDEN, "-m", 2, "--label", "upos")
    expected = [
        (sorted(pattern[1:-1].split()), ending.format(support))
        for pattern, support in supports(*job).items()
    ]
    lines = [line.split(" ") for line in run("mine", *job, "--to", notation).stdout.splitlines()]
    cut = -len(ending.split())
    assert sorted((sorted(line[:cut]), " ".join(line[cut:])) for line in lines) == sorted(expected)


def test_sequences_in_spmf_notation():
    done = run("mine", "sequences", "-", "-m1", "-M3", "--to=spmf", stdin="7 4 -1 9 -1 -2\n")
    assert done.stdout == "4 7 -1 9 -1 #SUP: 1\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("itemsets --max-gap 1", "--max-gap"),
        ("itemsets --edges side", "--edges"),
        ("sequences --to fimi", "--to fimi"),
        ("trees --to spmf", "--to spmf"),
        ("itemsets --maximal", "--min-support"),
        ("itemsets -m 2 --closed --maximal", "--maximal"),
        ("itemsets --to fimi --columns share", "--columns"),
    ],
)
def test_options_without_a_meaning_are_refused(arguments, named):
    assert named in failure("mine", *arguments.split(), GARDEN, status=2)
