import re
import subprocess

import pytest
from support import EXAMPLES, GARDEN, ROOT, SENTEI, table


@pytest.mark.parametrize("kind", ["itemsets", "sequences", "trees"])
def test_the_guides_program_equals_filtering(kind):
    sentences = GARDEN.read_text().strip().split("\n\n")
    lengths = [len(re.findall(r"^\d", sentence, re.MULTILINE)) for sentence in sentences]
    expected = set()
    for row in table("mine", kind, GARDEN, "--label=upos", "-m1", "--columns=records"):
        short = sum(lengths[int(number) - 1] <= 7 for number in row["records"].split(","))
        if short >= 3 and 2 * short > int(row["support"]):
            expected.add(row["pattern"])
    output = subprocess.check_output([SENTEI.parent / "own_criterion", kind, GARDEN], text=True)
    assert expected
    assert sorted(line.split("\t")[2] for line in output.splitlines()[1:]) == sorted(expected)


def test_the_guide_quotes_the_program():
    quotes = re.findall(
        r"```cpp\n(.*?)```", (ROOT / "docs/own-criterion.md").read_text(), re.DOTALL
    )
    program = " ".join((EXAMPLES / "own_criterion.cpp").read_text().split())
    assert quotes
    assert all(" ".join(quote.split()) in program for quote in quotes)
