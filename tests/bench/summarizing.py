"""Summaries: their time as a corpus grows, and how well they compress itemsets in Krimp's code.

The times are for 50 rows, on all cores. Sizes are shares of the size with single items alone.
"""

import re

from comparison import Bench
from measure import DATA, Program, inspect, median_seconds, print_header, print_row


def speed(bench: Bench) -> None:
    def program(*words: object) -> Program:
        return Program("", [bench.sentei, "summary", *map(str, words)], lambda out: out.lines - 1)

    gum = DATA / "conllu" / "en_gum-train.conllu"
    tenfold = bench.folder / "tenfold.conllu"
    tenfold.write_bytes(gum.read_bytes() * 10)
    print_header("Summaries", "job", "GUM", "ten copies")
    for job in [
        "trees --label=lemma",
        "trees --label=lemma,upos",
        "trees --label=lemma,upos --class-key=meta::genre",
        "sequences --label=lower",
    ]:
        programs = [program(*job.split(), path) for path in (gum, tenfold)]
        times = median_seconds(programs, bench.folder, runs=3)
        print_row(f"`{job}`", *(f"{time:.2f} s" for time in times))

    print_header("In Krimp's code", "input", "itemsets", "size", "time")
    for name in ("chess", "mushroom"):
        krimp = program("itemsets", DATA / "itemsets" / f"{name}.dat", "--krimp")
        printed = inspect(krimp, bench.folder)
        [time] = median_seconds([krimp], bench.folder, runs=3)
        print_row(name, printed.lines - 1, re.findall(r"[\d.]+%", printed.err)[0], f"{time:.2f} s")
