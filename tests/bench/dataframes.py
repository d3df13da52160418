"""The Python package. This runs in the environment of tests/python, with the wheel installed."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import pandas as pd
import sentei
from measure import DATA, print_header, print_row
from mlxtend.frequent_patterns import apriori, fpgrowth
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC


def itemsets() -> None:
    lines = (DATA / "itemsets/chess.dat").read_text().splitlines()
    table = pd.DataFrame([dict.fromkeys(line.split(), True) for line in lines]).notna()
    share = 1999.5 / len(table)
    programs: dict[str, Callable[[], pd.DataFrame]] = {
        "Sentei": lambda: sentei.mine("itemsets", table, min_support=2000, threads=1),
        "fpgrowth": lambda: fpgrowth(table, share, use_colnames=True),
        "apriori": lambda: apriori(table, share, use_colnames=True, low_memory=True),
    }
    times: dict[str, list[float]] = {name: [] for name in programs}
    counts = set()
    for _ in range(5):
        for name, program in programs.items():
            if sum(times[name]) > 10:
                continue
            start = time.perf_counter()
            result = program()
            times[name].append(time.perf_counter() - start)
            counts.add(len(result))
            del result
    (count,) = counts
    own, *theirs = (statistics.median(seconds) for seconds in times.values())
    print_header(
        "DataFrame to DataFrame", "workload", "results", "mlxtend, s", "Sentei, s", "ratio"
    )
    peers = f"fpgrowth {theirs[0]:.2f}, apriori {theirs[1]:.2f}"
    print_row("chess at 2000", f"{count:,}", peers, f"{own:.3f}", f"{min(theirs) / own:.0f}")


def questions(part: str) -> tuple[list[str], list[str]]:
    sentences = (DATA / f"labelled/trec-{part}.conllu").read_text().strip().split("\n\n")
    return sentences, [one.split("# label = ")[1].split("\n")[0] for one in sentences]


def pipeline() -> None:
    """The settings were chosen by cross-validation on the training file alone."""
    shared: dict[str, Any] = {"label": "lemma,upos", "min_support": 1, "max_size": 2, "n_jobs": 1}
    patterns = make_union(
        sentei.PatternVectorizer("trees", **shared),
        sentei.PatternVectorizer("sequences", max_gap=0, **shared),
    )
    model = make_pipeline(patterns, TfidfTransformer(), LinearSVC(C=3, random_state=0))
    train = questions("train")
    folds = cross_val_score(model, *train, cv=4, n_jobs=2).mean()
    test = model.fit(*train).score(*questions("test"))
    print_header("PatternVectorizer and LinearSVC", "4 folds of TREC's training file", "TREC test")
    print_row(f"{100 * folds:.1f}", f"{100 * test:.1f}")


if __name__ == "__main__":
    itemsets()
    pipeline()
