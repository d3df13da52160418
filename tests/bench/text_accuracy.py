"""Usage: text_accuracy.py SENTEI accuracy|rare|speed [DATA]. `train text` beside scikit-learn.

There are five folds, by row index mod 5, with TREC's two files together. "Words only" and the
baselines see the parser's tokens. Sentei's defaults were chosen on SST, KNB, GUM, EWT and
validation splits.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from measure import DATA, print_header, print_row
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

FOLDS = 5
FILES = {"TREC": ["trec-train", "trec-test"], "subj": ["subj"], "polarity": ["polarity"]}
WORDS = {"token_pattern": r"\S+", "ngram_range": (1, 2)}


@dataclass
class Sentence:
    label: str
    words: str
    conllu: str


Sentences = list[Sentence]


def read(name: str, key: str = "label") -> Sentences:
    text = "".join((DATA / "labelled" / f"{file}.conllu").read_text() for file in FILES[name])
    return [
        Sentence(
            re.findall(rf"^# {key} = (.*)", block, re.M)[0],
            " ".join(re.findall(r"^\d+\t([^\t]*)", block, re.M)),
            block + "\n\n",
        )
        for block in text.strip().split("\n\n")
    ]


def split(sentences: Sentences, fold: int) -> tuple[Sentences, Sentences]:
    return [s for i, s in enumerate(sentences) if i % FOLDS != fold], sentences[fold::FOLDS]


def fit_tfidf(train: Sentences, **options: Any) -> Any:
    features = make_union(
        TfidfVectorizer(sublinear_tf=True, **WORDS),
        TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(2, 5)),
    )
    model = make_pipeline(features, LogisticRegression(C=10, max_iter=1000, **options))
    return model.fit([s.words for s in train], [s.label for s in train])


def tfidf(train: Sentences, test: Sentences) -> list[str]:
    return list(fit_tfidf(train).predict([s.words for s in test]))


def nbsvm(train: Sentences, test: Sentences) -> list[str]:
    """Wang and Manning (2012), with their settings, for each class against the rest."""
    words = CountVectorizer(binary=True, **WORDS)
    rows = words.fit_transform([s.words for s in train])
    tested = words.transform([s.words for s in test])
    labels = np.array([s.label for s in train])
    scores = []
    for label in (classes := np.unique(labels)):
        p, q = (1 + np.ravel(rows[side].sum(axis=0)) for side in (labels == label, labels != label))
        ratios = np.log(p / p.sum() / (q / q.sum()))
        svm = LinearSVC(C=1, max_iter=5000).fit(rows.multiply(ratios).tocsr(), labels == label)
        weights = 0.75 * np.abs(svm.coef_).mean() + 0.25 * svm.coef_[0]
        scores.append(tested @ (ratios * weights) + 0.25 * svm.intercept_)
    return list(classes[np.argmax(scores, axis=0)])


def sentei(*words: object) -> str:
    command = [sys.argv[1], *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write(path: Path, sentences: Sentences, parsed: bool = False) -> Path:
    lines = (s.conllu if parsed else f"__label__{s.label} {s.words}\n" for s in sentences)
    path.write_text("".join(lines))
    return path


def calibration_error(said: list[tuple[float, bool]]) -> float:
    """The gap between confidence and accuracy, over ten bins of confidence."""
    gaps = [0.0] * 11
    for probability, right in said:
        gaps[int(10 * probability)] += probability - right
    return sum(map(abs, gaps)) / len(said)


def with_sentei(folder: Path, sentences: Sentences, parsed: bool, *options: object) -> str:
    said, sizes, model = [], [], folder / "model.json"
    for fold in range(FOLDS):
        train, test = split(sentences, fold)
        sentei("train", "text", write(folder / "train", train, parsed), "-o", model, *options)
        sizes.append(sum(len(own["rules"]) for own in json.loads(model.read_text())["scorers"]))
        rows = sentei("predict", model, write(folder / "test", test, parsed)).splitlines()[1:]
        for sentence, (_, label, probability) in zip(test, map(str.split, rows), strict=True):
            said.append((float(probability), label == sentence.label))
    accuracy = 100 * mean(right for _, right in said)
    return f"**{accuracy:.1f}**, {mean(sizes):,.0f}, {calibration_error(said):.3f}"


def with_baseline(method: Callable[[Sentences, Sentences], list[str]], sentences: Sentences) -> str:
    right = 0
    for fold in range(FOLDS):
        train, test = split(sentences, fold)
        right += sum(s.label == said for s, said in zip(test, method(train, test), strict=True))
    return f"**{100 * right / len(sentences):.1f}**"


def accuracy(folder: Path) -> None:
    data = [read(name) for name in FILES]
    print_header("Text: accuracy %, rules, calibration error", "method", *FILES)
    for name, parsed, *options in (
        ("words only", False),
        ("parsed", True),
        *((f"parsed, {size:,} rules", True, f"--max-rules={size}") for size in (50, 200, 1000)),
    ):
        print_row(
            f"`train text`, {name}",
            *(with_sentei(folder, own, bool(parsed), *options) for own in data),
        )
    for name, method in (("NBSVM", nbsvm), ("TF-IDF of words and characters", tfidf)):
        print_row(name, *(with_baseline(method, own) for own in data))


def rare(folder: Path) -> None:
    """Training keeps one in twenty of the subjective sentences, and weighs the classes."""
    sentences, model = read("subj"), folder / "model.json"
    few = max(s.label for s in sentences)
    truth: list[bool] = []
    said: dict[str, list[str]] = {"`train text`, words only": [], "TF-IDF": []}
    for fold in range(FOLDS):
        train, test = split(sentences, fold)
        train = [s for s in train if s.label != few] + [s for s in train if s.label == few][::20]
        truth += [s.label == few for s in test]
        sentei(
            "train", "text", write(folder / "train", train), "--class-weight=balanced", "-o", model
        )
        rows = sentei("predict", model, write(folder / "test", test)).splitlines()[1:]
        said["`train text`, words only"] += [row.split()[1] for row in rows]
        said["TF-IDF"] += list(
            fit_tfidf(train, class_weight="balanced").predict([s.words for s in test])
        )
    print_header("Recall at 20 to 1", "method", "rare class", "common class")
    for name, labels in said.items():
        right = (np.array(labels) == few) == truth
        print_row(name, *(f"{right[np.array(truth) == side].mean():.2f}" for side in (True, False)))


def speed(folder: Path) -> None:
    columns = "data", "TF-IDF, s", "words only, s", "2 threads", "parsed, s", "2 threads"
    print_header("Training on one fold", *columns)
    data = {name: read(name) for name in FILES} | {"TREC, 50 classes": read("TREC", "fine_label")}
    for name, sentences in data.items():
        if sys.argv[3:] and name not in sys.argv[3:]:
            continue
        train, _ = split(sentences, 0)
        key = "--class-key=fine_label" if "50" in name else "--class-key=label"
        files = [write(folder / "words", train)], [write(folder / "parsed", train, True), key]
        jobs: list[Callable[[], object]] = [partial(fit_tfidf, train)]
        jobs += [
            partial(sentei, "train", "text", *file, "-o", folder / "model.json", "-j", threads)
            for file in files
            for threads in (1, 2)
        ]
        times: list[list[float]] = [[] for _ in jobs]
        for _ in range(3):
            for job, own in zip(jobs, times, strict=True):
                if sum(own) < 2:
                    start = time.perf_counter()
                    job()
                    own.append(time.perf_counter() - start)
        baseline, words, words_on_two, parsed, parsed_on_two = map(median, times)
        cells = baseline, words, words / words_on_two, parsed, parsed / parsed_on_two
        print_row(name, *(f"{cell:.2f}" for cell in cells))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        {"accuracy": accuracy, "rare": rare, "speed": speed}[sys.argv[2]](Path(scratch))
