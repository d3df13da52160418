"""Tree mining, and how reading and mining grow with the corpus."""

import re
import subprocess
from pathlib import Path

from comparison import Bench, Workload, compare, number_in, sentei
from measure import DATA, SHARED, Program, inspect, median_seconds, print_header, print_row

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
    path.unlink()
