"""sentei.spark beside MLlib, and on a corpus larger than its workers' memory.

This runs in the environment of tests/python, with the wheel installed.
"""

import multiprocessing
import os
import re
import resource
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import psutil
import pyspark
import sentei
import sentei.spark
from measure import DATA, Program, inspect, print_header, print_row
from pyspark.ml.fpm import FPGrowth, PrefixSpan
from pyspark.sql import DataFrame, SparkSession
from sentei.options import Kind
from sentei.spark._parts import Parts

GUM = DATA / "conllu/en_gum-train.conllu"
GUM_WORDS = 177_410
SUPPORT_A_COPY = 50
WORKER_MB = 512  # For the executor's heap, and as much again for its Python process.


def start(master: str, settings: dict[str, str]) -> SparkSession:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    quiet = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    builder = SparkSession.builder.master(master).config("spark.log.level", "ERROR")
    return builder.config(map={**quiet, **settings}).getOrCreate()


def in_rounds(kind: Kind, path: Path, **options: Any) -> DataFrame:
    """Mines it as if it were too large for one worker."""
    with mock.patch.object(Parts, "gather", return_value=None):
        return sentei.spark.mine(kind, path, quiet=True, **options)


def beside_mllib(spark: SparkSession, kind: Kind, name: str, support: int) -> None:
    path = DATA / kind / name
    lines = path.read_text().splitlines()
    records: list[Any]
    if kind == "sequences":
        records = [
            [sorted(set(map(int, one.split()))) for one in line.split(" -1")[:-1]] for line in lines
        ]
    else:
        records = [sorted(set(map(int, line.split()))) for line in lines]
    schema = "array<array<int>>" if kind == "sequences" else "array<int>"
    frame = spark.createDataFrame([(one,) for one in records], f"items {schema}").cache()
    share = (support - 0.5) / frame.count()

    def mllib() -> DataFrame:
        if kind == "itemsets":
            return FPGrowth(minSupport=share).fit(frame).freqItemsets
        miner = PrefixSpan(minSupport=share, maxPatternLength=10**6, sequenceCol="items")
        return miner.findFrequentSequentialPatterns(frame)

    programs: list[Callable[[], DataFrame]] = [
        mllib,
        lambda: sentei.spark.mine(kind, path, min_support=support, quiet=True),
        lambda: sentei.spark.mine(kind, frame, min_support=support, quiet=True),
        lambda: in_rounds(kind, path, min_support=support),
    ]
    times: list[list[float]] = [[] for _ in programs]
    counts = set()
    for _ in range(6):
        for program, own in zip(programs, times, strict=True):
            if len(own) > 1 and sum(own) > 60:
                continue
            began = time.perf_counter()
            counts.add(program().count())
            own.append(time.perf_counter() - began)
    (count,) = counts
    # The first run of each only warms the JVM and the workers.
    theirs, *ours = (statistics.median(own[1:]) for own in times)
    cells = [cell for own in ours for cell in (f"{own:.2f}", f"{theirs / own:.1f}")]
    print_row(f"{path.stem} at {support}", f"{count:,}", f"{theirs:.2f}", *cells)


def peers() -> None:
    spark = start("local[2]", {"spark.driver.memory": "4g"})
    print_header(
        "Beside MLlib",
        "workload",
        "results",
        "MLlib, s",
        "from the file, s",
        "ratio",
        "from the DataFrame, s",
        "ratio",
        "forced into rounds, s",
        "ratio",
    )
    beside_mllib(spark, "sequences", "LEVIATHAN.spmf", 100)
    for name, support in [("chess.dat", 2000), ("retail.dat", 20), ("T10I4D100K.dat", 100)]:
        beside_mllib(spark, "itemsets", name, support)


def with_many_results(label: str, support: int, is_gathered: bool) -> None:
    """The heap of 1 GB is for the driver and both tasks. Python's peak is that of the driver."""
    start("local[2]", {"spark.driver.memory": "1g"})
    sentei.spark.mine("trees", GUM, min_support=0.5, quiet=True).count()
    began = time.perf_counter()
    if is_gathered:
        found = sentei.spark.mine("trees", GUM, label=label, min_support=support, quiet=True)
    else:
        found = in_rounds("trees", GUM, label=label, min_support=support)
    count = found.count()
    print_row(
        f"{label} at {support}",
        "shared" if is_gathered else "rounds",
        f"{count:,}",
        f"{time.perf_counter() - began:.1f}",
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10,
    )


def driver_memory() -> None:
    print_header("GUM's trees", "workload", "plan", "results", "s", "driver's Python, MB")
    for is_gathered in (True, False):
        for label, support in [("upos", 10), ("upos", 3), ("lemma", 2)]:
            in_a_new_process(with_many_results, label, support, is_gathered)


class PeakMemory(threading.Thread):
    """The most that any executor, and any Python worker, has had resident."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.megabytes = {"CoarseGrainedExecutorBackend": 0, "pyspark.daemon": 0}

    def run(self) -> None:
        while True:
            time.sleep(0.5)
            for process in psutil.Process().children(recursive=True):
                try:
                    names = [name for name in self.megabytes if name in " ".join(process.cmdline())]
                    status = Path(f"/proc/{process.pid}/status").read_text()
                except (psutil.Error, OSError):
                    continue
                for name in names:
                    for peak in re.findall(r"VmHWM:\s*(\d+)", status):
                        self.megabytes[name] = max(self.megabytes[name], int(peak) >> 10)


def write_copies(path: Path, copies: int, by_genre: bool) -> None:
    texts: dict[str, str] = {}
    for document in re.split(r"(?m)^(?=# newdoc)", GUM.read_text())[1:]:
        genre = re.findall(r"meta::genre = (.*)", document)[0] if by_genre else ""
        texts[genre] = texts.get(genre, "") + document
    with open(path, "w") as file:
        for text in texts.values():
            file.writelines([text] * copies)


def on_two_workers(folder: Path, copies: int, by_genre: bool) -> None:
    path, support = folder / "copies.conllu", SUPPORT_A_COPY * copies
    write_copies(path, copies, by_genre)
    alone = [Path(sys.executable).with_name("sentei"), "mine", "trees", path, "--label", "upos"]
    began = time.perf_counter()
    printed = inspect(Program("Sentei", [*alone, "-m", support], lambda _: 0), folder)
    alone_seconds = time.perf_counter() - began

    os.environ.update(SPARK_HOME=str(folder), SPARK_SCALA_VERSION="2.13")
    memory = f"{WORKER_MB}m"
    spark = start(
        f"local-cluster[2,1,{WORKER_MB}]",
        {"spark.executor.memory": memory, "spark.executor.pyspark.memory": memory},
    )
    sentei.spark.mine("trees", GUM, min_support=0.5, partitions=10, quiet=True)
    stages: list[float] = []

    def timed(step: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            began = time.perf_counter()
            result = step(*arguments)
            stages.append(time.perf_counter() - began)
            return result

        return run

    def shuffled() -> int:
        executors = spark.sparkContext._jsc.sc().statusStore().executorList(False)
        return sum(executors.apply(i).totalShuffleWrite() for i in range(executors.size()))

    Parts.read, Parts.ask = timed(Parts.read), timed(Parts.ask)  # type: ignore[method-assign]
    peak, before = PeakMemory(), shuffled()
    peak.start()
    began = time.perf_counter()
    found = sentei.spark.mine(
        "trees", path, label="upos", min_support=support, quiet=True
    ).collect()
    seconds = time.perf_counter() - began
    once = sentei.mine("trees", GUM, label="upos", min_support=SUPPORT_A_COPY)
    if sorted((row.pattern, row.support) for row in found) != sorted(
        zip(once["pattern"], once["support"] * copies, strict=True)
    ):
        raise SystemExit("The results differ from those of one machine.")
    print_row(
        f"{copies}{', by genre' * by_genre}",
        f"{GUM_WORDS * copies / 1e6:.0f}",
        f"{path.stat().st_size / 1e9:.1f}",
        f"{alone_seconds:.1f} s, {printed.megabytes:,.0f} MB",
        f"{seconds:.0f}",
        f"{stages[0]:.1f}, {stages[1]:.1f}, " + " + ".join(f"{one:.1f}" for one in stages[2:]),
        f"{(shuffled() - before) / 1e6:.0f}",
        *peak.megabytes.values(),
    )
    spark.stop()


def in_a_new_process(function: Callable[..., None], *arguments: object) -> None:
    """A process can start Spark's JVM only once."""
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode != 0:
        raise SystemExit(1)


def growth() -> None:
    print_header(
        "Copies of GUM on two workers",
        "copies",
        "million words",
        "GB",
        "one machine",
        "s",
        "reading, labels, rounds, s",
        "shuffled MB",
        "JVM, MB",
        "Python, MB",
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in ("bin", "jars", "python"):
            Path(folder, name).symlink_to(Path(pyspark.__file__).with_name(name))
        for copies, by_genre in [(50, False), (500, False), (500, True)]:
            in_a_new_process(on_two_workers, Path(folder), copies, by_genre)


if __name__ == "__main__":
    in_a_new_process(peers)
    driver_memory()
    growth()
