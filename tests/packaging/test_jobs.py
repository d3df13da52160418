"""The main jobs, from a package that is installed in the running Python's environment."""

import http.client
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import sentei

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
GARDEN = EXAMPLES / "garden.conllu"
COMMAND = Path(sys.prefix, "bin", "sentei")


def rows(*words, text=None):
    command = [COMMAND, *words, "--to=jsonl"]
    return list(map(json.loads, subprocess.check_output(command, input=text).splitlines()))


def test_the_package_is_the_installed_one():
    assert Path(sentei.__file__).is_relative_to(sys.prefix)


def test_a_zipped_treebank_is_mined(tmp_path):
    with zipfile.ZipFile(tmp_path / "garden.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(GARDEN, GARDEN.name)
    best = [(18, "(VERB (>obj NOUN) (>punct PUNCT))")]
    found = rows(
        "mine", "trees", tmp_path / "garden.zip", "--label=upos", "--min-size=3", "--top=1"
    )
    assert [(row["support"], row["pattern"]) for row in found] == best
    table = sentei.mine("trees", GARDEN, label="upos", min_size=3, top=1)
    assert list(zip(table["support"], table["pattern"], strict=True)) == best
    assert isinstance(table["pattern"][0], sentei.Pattern)


def test_japanese_is_split_with_the_data_of_icu():
    assert len(rows("find", "sequences", "<花 に 水>", EXAMPLES / "niwa.txt")) == 3


def test_a_classifier_is_trained_from_a_csv(tmp_path):
    model = tmp_path / "reviews.json"
    columns = "--text-column=text", "--class-column=label"
    subprocess.check_call(
        [COMMAND, "train", "text", EXAMPLES / "reviews.csv", *columns, "-o", model]
    )
    assert rows("predict", model, "-", text=b"Sturdy, and LOVELY.\n")[0]["class"] == "good"


def test_similar_trees_are_found():
    groups = rows("join", GARDEN, "--label=upos", "--within=1", "--groups")
    assert groups[0]["records"] == [3, 5, 6, 8, 12, 13, 20]
    assert len(sentei.join(["(a (b) (c))", "(a (b))", "(x (y) (z))"], within=1)) == 1


def test_an_error_reaches_python():
    with pytest.raises(sentei.Error, match="min_support"):
        sentei.mine("trees", GARDEN, min_support=-1)


def test_the_explorer_answers():
    with sentei.explore(GARDEN, browser=False) as explorer:
        address = urlsplit(explorer.address)
        connection = http.client.HTTPConnection(address.netloc, timeout=60)
        connection.request("GET", address.path)
        assert b"<html" in connection.getresponse().read()
        connection.request("POST", f"{address.path}api/corpus", "{}")
        reply = json.loads(connection.getresponse().read().splitlines()[-1])
    assert reply["answer"]["records"] == 20
