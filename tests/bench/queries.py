"""Grew requests on a saved corpus, and from text beside spaCy's DependencyMatcher.

spaCy's time includes starting Python and reading the file there.
"""

import csv
from pathlib import Path

from comparison import Bench
from measure import DATA, SHARED, Program, inspect, median_seconds, print_header, print_row

GIVE = "pattern { V [lemma=give]; V -[obj]-> O }"


def counting(name: str, *command: object) -> Program:
    return Program(name, command, lambda printed: int(printed.out))


def requests(bench: Bench) -> None:
    with open(SHARED / "expected/queries.tsv") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        named = {"give": GIVE} | {row["name"]: row["request"] for row in rows}
    gum = DATA / "conllu/en_gum-train.conllu"
    saved = bench.folder / "gum.sentei"
    inspect(counting("sentei", bench.sentei, "save", *[gum] * 100, "-o", saved), bench.folder)

    print_header(
        "100 copies of GUM, saved, on 2 threads", "request", "matches", "count, s", "list, s"
    )
    for name, request in named.items():
        words = bench.sentei, "query", request, saved, "-j2"
        both = [counting("sentei", *words, "--count"), counting("sentei", *words)]
        times = median_seconds(both, bench.folder, runs=3)
        matches = int(inspect(both[0], bench.folder).out)
        print_row(name, f"{matches:,}", *(f"{time:.3f}" for time in times))
    saved.unlink()

    if not bench.python.exists():
        print("\nspaCy was skipped: run `make test` with micromamba or conda first.")
        return
    print_header("GUM from text, on 1 thread", "request", "Sentei, s", "spaCy, s", "times as fast")
    script = Path(__file__).with_name("dependency_matcher.py")
    for name in ("give", "ditransitive"):
        both = [
            counting("sentei", bench.sentei, "query", named[name], gum, "--count", "-j1"),
            counting("spaCy", bench.python, script, name, gum),
        ]
        if len(counts := {inspect(one, bench.folder).out for one in both}) > 1:
            raise SystemExit(f"The counts of {name} differ: {counts}")
        own, other = median_seconds(both, bench.folder, runs=3)
        print_row(name, f"{own:.2f}", f"{other:.2f}", f"{other / own:.0f}")
