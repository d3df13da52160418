"""Association rules in Python, beside mlxtend and beside the whole list."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import sentei
from measure import DATA, print_header, print_row
from mlxtend.frequent_patterns import association_rules, fpgrowth

GROCERIES = DATA / "itemsets/groceries.csv"


def timed(*programs: Callable[[], pd.DataFrame]) -> list[tuple[int, float]]:
    """The rows and median CPU seconds of each. They take turns, so a busy spell slows all alike."""
    times: list[list[float]] = [[] for _ in programs]
    rows = [0] * len(programs)
    for _ in range(5):
        for i, program in enumerate(programs):
            start = time.process_time()
            result = program()
            times[i].append(time.process_time() - start)
            rows[i] = len(result)
            del result
    return list(zip(rows, map(statistics.median, times), strict=True))


def aimed() -> None:
    aims: dict[str, dict[str, Any]] = {
        "all": {},
        "`consequent` honey": {"consequent": "honey"},
        "`contains` honey": {"contains": "honey"},
        "`top` 20 by lift": {"top": 20},
        "`top` 20 by leverage": {"top": 20, "sort_by": "leverage"},
        "`non_redundant`": {"non_redundant": True},
    }
    find = partial(
        sentei.rules, sentei.Corpus(GROCERIES), min_support=3, max_consequent=1, threads=1
    )
    results = timed(*(partial(find, **options) for options in aims.values()))
    print_header("Rules of groceries at 3", "asked for", "rules", "ms", "share of the time for all")
    for name, (rows, seconds) in zip(aims, results, strict=True):
        print_row(name, f"{rows:,}", f"{1000 * seconds:.1f}", f"{seconds / results[0][1]:.1%}")


def beside_mlxtend() -> None:
    lines = GROCERIES.read_text().splitlines()
    table = pd.DataFrame([{item.strip(): True for item in one.split(",")} for one in lines]).notna()
    (rows, own), (their_rows, theirs) = timed(
        lambda: sentei.rules(table, min_support=0.001, threads=1),
        lambda: association_rules(fpgrowth(table, 0.001, use_colnames=True), min_threshold=0),
    )
    assert rows == their_rows
    print_header("DataFrame to DataFrame", "rules", "mlxtend, s", "Sentei, s", "ratio")
    print_row(
        "groceries at 0.1%", f"{rows:,}", f"{theirs:.2f}", f"{own:.3f}", f"{theirs / own:.0f}"
    )


if __name__ == "__main__":
    aimed()
    beside_mlxtend()
