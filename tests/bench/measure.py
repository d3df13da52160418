"""Times whole processes, and prints tables."""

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
