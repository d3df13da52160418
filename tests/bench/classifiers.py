"""Accuracy beside fastText and LIBLINEAR on the same folds, and the speed of learning.

This measures the stump learners on `train trees`, where "words" is --max-size 1. TREC uses its own
test file, and the others five stratified folds. Neither fastText nor LIBLINEAR is tuned.
"""

import json
import random
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import mean

from comparison import Bench, sentei
from measure import DATA, Words, median_seconds, print_header, print_row
from trees import print_in_units

LABELLED = DATA / "labelled"
FOLDS = 5


@dataclass
class Sentence:
    conllu: str
    label: str
    words: list[str]


Sentences = list[Sentence]


@dataclass
class Outcome:
    predicted: list[str]
    seconds: float
    rules: int | None = None


def read(name: str) -> Sentences:
    return [
        Sentence(
            block + "\n\n",
            re.findall(r"^# label = (.*)", block, re.MULTILINE)[0],
            [w.lower().replace(" ", "_") for w in re.findall(r"^\d+\t([^\t]*)", block, re.M)],
        )
        for block in (LABELLED / f"{name}.conllu").read_text().strip().split("\n\n")
    ]


def splits(name: str) -> list[tuple[Sentences, Sentences]]:
    """Training and test sentences, shuffled: fastText learns nothing from a sorted file."""
    sentences = read("trec-train" if name == "TREC" else name)
    random.Random(1).shuffle(sentences)
    if name == "TREC":
        return [(sentences, read("trec-test"))]
    dealt = sorted(range(len(sentences)), key=lambda i: sentences[i].label)
    folds = [set(dealt[fold::FOLDS]) for fold in range(FOLDS)]
    return [
        ([s for i, s in enumerate(sentences) if i not in fold], [sentences[i] for i in fold])
        for fold in folds
    ]


def call(*words: object) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True)
    return done.stdout, time.perf_counter() - start


def write(bench: Bench, parts: list[Sentences], line: Callable[[Sentence], str]) -> list[Path]:
    """The training file, the test file, and a place for the model."""
    paths = [bench.folder / name for name in ("train", "test", "model")]
    for path, sentences in zip(paths, parts, strict=False):
        path.write_text("".join(map(line, sentences)))
    return paths


def with_sentei(bench: Bench, parts: list[Sentences], options: Words) -> Outcome:
    train, test, model = write(bench, parts, lambda sentence: sentence.conllu)
    _, seconds = call(bench.sentei, "train", "trees", train, "-j1", "-o", model, *options)
    rows = call(bench.sentei, "predict", model, test)[0].splitlines()[1:]
    rules = sum(len(scorer["rules"]) for scorer in json.loads(model.read_text())["scorers"])
    return Outcome([row.split("\t")[1] for row in rows], seconds, rules)


def with_fasttext(bench: Bench, parts: list[Sentences], options: Words) -> Outcome:
    train, test, model = write(bench, parts, lambda s: f"__label__{s.label} {' '.join(s.words)}\n")
    _, seconds = call("fasttext", "supervised", "-input", train, "-output", model, *options)
    labels = call("fasttext", "predict", f"{model}.bin", test)[0].split()
    return Outcome([label.removeprefix("__label__") for label in labels], seconds)


def with_liblinear(bench: Bench, parts: list[Sentences], options: Words) -> Outcome:
    labels = sorted({sentence.label for sentence in parts[0]})
    numbers: dict[object, int] = {}

    def line(sentence: Sentence) -> str:
        grams = [*sentence.words, *pairwise(sentence.words)]
        columns = sorted({numbers.setdefault(gram, len(numbers) + 1) for gram in grams})
        return f"{labels.index(sentence.label)} {' '.join(f'{c}:1' for c in columns)}\n"

    train, test, model = write(bench, parts, line)
    _, seconds = call("liblinear-train", *options, train, model)
    call("liblinear-predict", test, model, bench.folder / "predicted")
    return Outcome(
        [labels[int(n)] for n in (bench.folder / "predicted").read_text().split()], seconds
    )


def macro_f1(pairs: list[tuple[str, str]]) -> float:
    return mean(
        2 * pairs.count((label, label)) / sum(pair.count(label) for pair in pairs)
        for label in {label for pair in pairs for label in pair}
    )


def accuracy(bench: Bench) -> None:
    methods: dict[str, tuple[Callable[[Bench, list[Sentences], Words], Outcome], Words]] = {}
    for learner in ("adaboost", "arc-gv"):
        methods[f"`{learner}`, words"] = with_sentei, ["--learner", learner, "-L1"]
        methods[f"`{learner}`, subtrees"] = with_sentei, ["--learner", learner]
    if shutil.which("fasttext"):
        options = ["-wordNgrams", "2", "-epoch", "25", "-lr", "0.5", "-dim", "10", "-thread", "1"]
        methods["fastText, words and bigrams"] = with_fasttext, options
    if shutil.which("liblinear-train"):
        methods["LIBLINEAR, words and bigrams"] = with_liblinear, ["-s", 0, "-B", 1]

    data = {name: splits(name) for name in ("TREC", "subj", "polarity", "knb-polarity")}
    print_header("Classifiers: accuracy %, macro F1 %, rules, training seconds", "method", *data)
    for name, (method, settings) in methods.items():
        cells = []
        for folds in data.values():
            outcomes = [method(bench, list(parts), settings) for parts in folds]
            pairs = [
                (sentence.label, predicted)
                for (_, test), outcome in zip(folds, outcomes, strict=True)
                for sentence, predicted in zip(test, outcome.predicted, strict=True)
            ]
            rules = [outcome.rules for outcome in outcomes if outcome.rules is not None]
            cells.append(
                f"**{100 * mean(a == b for a, b in pairs):.1f}**, {100 * macro_f1(pairs):.1f}, "
                f"{round(mean(rules)) if rules else '-'}, {mean(o.seconds for o in outcomes):.1f}"
            )
        print_row(name, *cells)


def speed(bench: Bench) -> None:
    model = bench.folder / "subj.json"
    stumps = [LABELLED / "subj-train.bact", "--learner=arc-gv", "-T10000", "-o", "/dev/null"]
    jobs: dict[str, Words] = {
        "10,000 `arc-gv` rounds on subj-train.bact": ["train", "trees", *stumps],
        "default training on subj": ["train", "trees", LABELLED / "subj.conllu", "-o", model],
    }
    print_in_units(bench, "Training", jobs)

    # Mining at a threshold that nothing meets is reading and no more.
    corpus = [LABELLED / "polarity.conllu"] * 10
    reading = ["mine", "itemsets", *corpus, "--label=lemma,upos", "-m100%"]
    programs = [sentei(bench, job, 1) for job in (["predict", model, *corpus], reading)]
    whole, read_only = median_seconds(programs, bench.folder)
    rate = 10 * len(read("polarity")) / (whole - read_only)
    print(f"\nThat model predicts {rate:,.0f} sentences a second on one thread, reading aside.")
