"""Tree mining, and how reading and mining grow with the corpus.

The ratio is to the yardstick. CMTreeMiner's counts of closed trees are slightly off, as it reads a
label above a tree's root, and overlooks a new last child off the rightmost path.

The cost of options is measured on CoNLL-U, where reading is much of the time. Where the search
outweighs reading, as on gum-upos at 5, closed trees take about 3 times as long as all trees.
Growth is measured on two threads, with a threshold of 50 for each copy of GUM.
"""

import re
import subprocess
from pathlib import Path

from comparison import Bench, Workload, compare, number_in, sentei
from measure import (
    DATA,
    SHARED,
    Printed,
    Program,
    Words,
    inspect,
    median_seconds,
    print_header,
    print_row,
)

ROWS = [("gum-lemma", 2), ("gum-upos", 5), ("gum-const", 50), ("sst", 20), ("cslogs", 15)]


def yardstick(bench: Bench, path: Path, support: int) -> Program:
    binary = bench.folder / "yardstick"
    if not binary.exists():
        source = SHARED / "yardstick" / "plain_miner.cpp"
        flags = ["-O3", "-march=native", "-std=c++20"]
        subprocess.run(["g++", *flags, str(source), "-o", str(binary)], check=True)
    return Program("yardstick", [binary, path, support], number_in(r"(\d+) patterns"))


def workload(bench: Bench, name: str, support: int) -> Workload:
    path = DATA / "sexp" / f"{name}.sexp"
    others = []
    if freqt := bench.peer("freqt"):
        others.append(Program("FREQT", [freqt, "-m", support], lambda out: out.lines, stdin=path))
    arguments = ["mine", "trees", path, "-m", support]
    return Workload(f"{name} at {support}", arguments, [yardstick(bench, path, support)], others)


def mining(bench: Bench) -> None:
    compare(bench, "Trees", (workload(bench, name, support) for name, support in ROWS))


def scaling(bench: Bench) -> None:
    gum = (DATA / "conllu" / "en_gum-train.conllu").read_bytes()
    words = len(re.findall(rb"^\d+\t", gum, re.MULTILINE))
    print_header("Growth", "GUM copies", "label", "s", "MB/s", "peak MB", "bytes a word")
    path = bench.folder / "gum.conllu"
    for copies in (10, 100):
        with open(path, "wb") as file:
            file.writelines([gum] * copies)
        labels = ("form", "upos", "lemma,upos")
        arguments = ["mine", "trees", path, "-m", 50 * copies, "--label"]
        programs = [sentei(bench, [*arguments, label], 2) for label in labels]
        peaks = [inspect(program, bench.folder).megabytes for program in programs]
        times = median_seconds(programs, bench.folder)
        for label, time, peak in zip(labels, times, peaks, strict=True):
            print_row(
                copies,
                f"`{label}`",
                f"{time:.2f}",
                f"{len(gum) * copies / 1e6 / time:.0f}",
                f"{peak:.0f}",
                f"{peak * 1e6 / (words * copies):.0f}",
            )
    # No pattern has this support, so the run is little more than reading.
    reading = sentei(bench, ["mine", "trees", path, "--label=upos", "-m", 10**9], 1)
    (time,) = median_seconds([reading], bench.folder)
    print(f"\nOne thread reads {path.stat().st_size / 1e6 / time:.0f} MB/s.")
    path.unlink()


def to_zaki(path: Path, folder: Path) -> Path:
    """As CMTreeMiner reads trees: labels are numbers, and the root is left open."""
    numbers: dict[str, int] = {}
    lines = []
    for number, tree in enumerate(path.read_text().splitlines(), 1):
        tokens = [
            -1 if token == ")" else numbers.setdefault(token, len(numbers))
            for token in re.findall(r"\([^()]*|\)", tree)[:-1]
        ]
        lines.append(" ".join(map(str, [number, number, len(tokens), *tokens])) + "\n")
    converted = folder / f"{path.stem}.zaki"
    converted.write_text("".join(lines))
    return converted


def closed_workload(bench: Bench, name: str, support: int) -> Workload:
    path = DATA / "sexp" / f"{name}.sexp"
    peers = []
    if binary := bench.peer("cmtreeminer"):
        report = bench.folder / "cmtreeminer.txt"

        def count(_: Printed) -> int:
            return sum(
                map(int, re.findall(r"number of closed.*?(\d+)\s*$", report.read_text(), re.M))
            )

        command = [binary, support, to_zaki(path, bench.folder), report]
        peers.append(Program("CMTreeMiner", command, count))
    arguments = ["mine", "trees", path, "-m", support, "--closed", "--count"]
    # CMTreeMiner misjudges a few trees; see tests/commands/test_known_answers.py.
    return Workload(f"{name} at {support}", arguments, peers, tolerance=0.005)


def criteria(bench: Bench) -> None:
    rows = [("gum-lemma", 2), ("gum-upos", 10)]
    compare(bench, "Closed trees, counting", (closed_workload(bench, *row) for row in rows))
    contrast = ["mine", "trees", DATA / "labelled/subj.conllu", "--by=chi2", "--top=100"]
    print_in_units(bench, "Contrast", {"top 100 trees of subj by `chi2`": contrast})


def options(bench: Bench) -> None:
    gum = DATA / "conllu" / "en_gum-train.conllu"
    trees: Words = ["mine", "trees", gum, "--label=upos", "-m5"]
    ngrams: Words = ["mine", "sequences", gum, "--label=lemma", "-m2", "--max-gap=0"]
    flags = ("--closed", "--maximal", "--unordered", "--columns=phrase")
    print_header("Options", "job", "plain, s", "with the option, s", "times as long")
    for plain, flag in [*((trees, flag) for flag in flags), (ngrams, "--closed")]:
        programs = [sentei(bench, job, 1) for job in (plain, [*plain, flag])]
        without, with_flag = median_seconds(programs, bench.folder)
        times = (f"{without:.2f}", f"{with_flag:.2f}", f"{with_flag / without:.1f}")
        print_row(f"`{plain[1]} {flag}`", *times)


def print_in_units(bench: Bench, title: str, jobs: dict[str, Words]) -> None:
    """A unit is the time of the yardstick on gum-upos at 5."""
    print_header(title, "job", "1 thread, s", "units", "2 threads, s", "peak MB")
    unit = yardstick(bench, DATA / "sexp/gum-upos.sexp", 5)
    for name, arguments in jobs.items():
        programs = [sentei(bench, arguments, threads) for threads in (1, 2)]
        peak = inspect(programs[1], bench.folder).megabytes
        one, two, unit_time = median_seconds([*programs, unit], bench.folder, runs=5)
        print_row(name, f"{one:.2f}", f"{one / unit_time:.2f}", f"{two:.2f}", f"{peak:.0f}")
