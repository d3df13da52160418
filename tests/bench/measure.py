"""Times whole processes, and prints tables.

Sentei is the default build, with no profile-guided or link-time optimisation. Peak memory is from
a run into a slow pipe, which fills the output buffers. On a machine whose speed drifts, the gain
from a second thread is good only to about 0.2, and less on a single row.

GUM is by Zeldes and the GUM annotators, SST by Socher et al., and CSLOGS by Zaki and Aggarwal. The
itemset files are from the FIMI repository and the sequence files from the SPMF collection, with
BIKE by Tonon and Vandin and online-retail by Chen, Sain and Guo. TREC is by Li and Roth, subj and
polarity by Pang and Lee (all parsed by spaCy), and knb-polarity is from the KNB corpus of Hashimoto
et al. The RNA trees are from RNA STRAND, by Andronescu et al. Chemical_340 and Compound_422 come
with Yan and Han's gSpan. MUTAG is by Debnath et al., as prepared by Kriege and Mutzel, and NCI1 is
a screen of the US National Cancer Institute, as balanced by Pan, Wu and Zhu.
"""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"

Words = Sequence[object]


@dataclass
class Printed:
    """What a run wrote. Of standard output, only the start is kept."""

    lines: int
    out: str
    err: str
    megabytes: float


@dataclass
class Program:
    name: str
    command: Words
    count: Callable[[Printed], int]
    stdin: Path | None = None
    # A command that prints the count, if `command` does not.
    counting_command: Words | None = None


def inspect(program: Program, folder: Path) -> Printed:
    """Runs a program once into a pipe."""
    memory = folder / "memory"
    words = ["/usr/bin/time", "-f%M", "-o", memory, *(program.counting_command or program.command)]
    with open(program.stdin or "/dev/null") as stdin, tempfile.TemporaryFile("w+") as err:
        with subprocess.Popen(
            list(map(str, words)), cwd=folder, stdin=stdin, stdout=subprocess.PIPE, stderr=err
        ) as process:
            assert process.stdout
            start = process.stdout.read(1 << 16)
            lines = start.count(b"\n")
            while block := process.stdout.read(1 << 20):
                lines += block.count(b"\n")
        err.seek(0)
        messages = err.read()
    if process.returncode != 0:
        raise SystemExit(f"{program.name} failed: {messages}")
    megabytes = int(memory.read_text().split()[-1]) * 1024 / 1e6
    return Printed(lines, start.decode(errors="replace"), messages, megabytes)


def seconds(program: Program, folder: Path) -> float:
    with open(program.stdin or "/dev/null") as stdin:
        start = time.perf_counter()
        subprocess.run(
            list(map(str, program.command)),
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=True,
        )
        return time.perf_counter() - start


def median_seconds(programs: Sequence[Program], folder: Path, runs: int = 7) -> list[float]:
    """The programs take turns, so that a busy spell slows all alike. Slow ones get fewer runs."""
    times: list[list[float]] = [[] for _ in programs]
    for _ in range(runs):
        for program, own in zip(programs, times, strict=True):
            if sum(own) < 4:
                own.append(seconds(program, folder))
    return [statistics.median(own) for own in times]


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
