"""The driver's hold on a corpus that the workers have parsed into parts."""

import itertools
import pickle
import sys
import zipimport
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pyspark import RDD, Broadcast, StorageLevel

from .. import _core
from ._source import Opener, Row, Source

PART_NODES = 1_000_000
"""A worker holds one part at a time, however large its partition is."""
_PARTS_GATHERED = 4
"""Every worker can hold a corpus of so many parts, and search it with no rounds."""
_BYTES_WITH_OUTCOMES = 16 << 20
_FEW_PARTITIONS = 8
"""The driver sums the answers of so many itself, which saves a shuffle in every round."""


@dataclass
class Part:
    packed: bytes
    first: int
    """The number of the first of `rows`."""
    rows: list[Row]


@dataclass
class _Outcome:
    """Of reading one portion. A fault is a value, so that the earliest can be raised as itself."""

    parts: int = 0
    dropped_rows: int = 0
    place: bytes = b""
    report: bytes = b""
    fault: Exception | None = None
    packed: list[bytes] = field(default_factory=list)
    """Its parts, if they are small. That saves `gather` a job."""


class Parts:
    """Leaving a `with` block frees the workers' disks; otherwise they are freed with `rdd`."""

    rdd: "RDD[Part]"
    nodes = 0
    dropped_rows = 0
    report = b""
    gathered: list[bytes]
    shares_search = False
    """Whether `mine` has left its search of `gathered` to the workers."""
    order: tuple[str, bool] | None = None
    """The column by which `mine` has left its rows to be sorted, and whether ascending."""

    def __init__(
        self,
        source: Source,
        partitions: int | None,
        part_nodes: int | None = None,
        may_gather: bool = False,
    ) -> None:
        """With `may_gather`, small parts come back to the driver as they are read."""
        if partitions is not None and (type(partitions) is not int or partitions < 1):
            raise _core.UsageError(f"partitions takes a whole number from 1, not {partitions!r}")
        self.source = source
        self._partitions = partitions
        self._part_nodes = part_nodes or PART_NODES
        self._room = _BYTES_WITH_OUTCOMES if may_gather else 0
        self._stored: list[RDD[Any]] = []

    def __enter__(self) -> "Parts":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        while self._stored:
            self._stored.pop().unpersist()

    def read(self, files: list[bytes], options: bytes) -> bytes:
        """Returns the report on the whole input."""
        whole = _core.Portions(files, options, self.source.holds_raw_text)
        inputs, opener = self.source.partition(whole.size, self._partitions)
        portions = whole.cut(inputs.getNumPartitions())

        def attempt(portions: list[bytes], keep: bool) -> tuple["RDD[Any]", list[_Outcome]]:
            self.release()
            task = partial(_read, _core.version, portions, opener, self._part_nodes, self._room)
            read: RDD[Any] = inputs.mapPartitionsWithIndex(task)
            if keep:
                self._store(read)
            return read, read.filter(lambda one: isinstance(one, _Outcome)).collect()

        read, outcomes = attempt(portions, keep=not whole.needs_places)
        if whole.needs_places or any(outcome.fault for outcome in outcomes):
            portions = whole.place(portions, [outcome.place for outcome in outcomes])
            read, outcomes = attempt(portions, keep=True)
        for outcome in outcomes:
            if outcome.fault is not None:
                raise outcome.fault
        ends = [outcome.place for outcome in outcomes]
        self.rdd = read.mapPartitionsWithIndex(partial(_parts_in, ends))
        self.report, self.nodes = whole.conclude([outcome.report for outcome in outcomes])
        self.dropped_rows = sum(outcome.dropped_rows for outcome in outcomes)
        self.gathered = [packed for outcome in outcomes for packed in outcome.packed]
        self._part_count = sum(outcome.parts for outcome in outcomes)
        self._balance([outcome.parts for outcome in outcomes])
        return self.report

    def _store(self, rdd: "RDD[Any]") -> "RDD[Any]":
        self._stored.append(rdd.persist(StorageLevel.DISK_ONLY))
        return rdd

    def _balance(self, parts: list[int]) -> None:
        """Spreads the parts of a large file that could not be cut, keeping their order."""
        if max(parts) <= 2 * (sum(parts) // len(parts) + 1):
            return
        starts = [0, *itertools.accumulate(parts)]
        numbered = self.rdd.mapPartitionsWithIndex(
            lambda index, own: enumerate(map(pickle.dumps, own), starts[index])
        )
        table = self.source.spark.createDataFrame(numbered, "number long, part binary")
        spread = table.repartitionByRange(len(parts), "number").sortWithinPartitions("number")
        self.rdd = self._store(spread.rdd.map(lambda row: pickle.loads(row.part)))

    def gather(self) -> list[bytes] | None:
        if not 0 < self.nodes <= _PARTS_GATHERED * self._part_nodes:
            return None
        if len(self.gathered) < self._part_count:
            self.gathered = self.rdd.map(lambda part: part.packed).collect()
        return self.gathered

    def share_search(self) -> None:
        self.shares_search = True

    def sorts(self, column: str, ascending: bool) -> bool:
        self.order = column, ascending
        return True

    def ask(self, question: bytes) -> list[bytes]:
        context, partitions = self.rdd.context, self.rdd.getNumPartitions()
        shared = context.broadcast(question)
        try:
            if partitions <= _FEW_PARTITIONS:
                own = self.rdd.mapPartitionsWithIndex(partial(_answer, shared, 1)).collect()
                return _conclude(shared, own)
            shards = min(partitions, max(context.defaultParallelism, partitions // 16))
            answers: Any = self.rdd.mapPartitionsWithIndex(partial(_answer, shared, shards))
            gathered = answers.repartitionAndSortWithinPartitions(shards, lambda key: key % shards)
            return list(gathered.mapPartitions(partial(_conclude, shared)).collect())
        finally:
            shared.destroy()


# The rest runs on the workers.


def quicken_later_tasks() -> None:
    """Before each task, PySpark has every cached importer list its zip file again, which takes
    longer than a small round does. Python makes them anew when it needs one."""
    for path, importer in list(sys.path_importer_cache.items()):
        if isinstance(importer, zipimport.zipimporter):
            del sys.path_importer_cache[path]


def _read(
    version: str,
    portions: list[bytes],
    opener: Opener,
    most_nodes: int,
    all_room: int,
    index: int,
    inputs: Any,
) -> Iterator[Part | _Outcome]:
    quicken_later_tasks()
    if version != _core.version:
        raise RuntimeError(f"the driver has Sentei {version}, and this worker {_core.version}")
    outcome, room = _Outcome(), all_room // len(portions)
    reader = _core.PortionReader(portions[index], most_nodes)
    try:
        with opener(index, portions[index], inputs) as opened:
            outcome.dropped_rows = opened.dropped_rows
            reader = _core.PortionReader(opened.portion, most_nodes)
            passed = reader.records
            while (packed := reader.next()) is not None:
                yield Part(
                    packed, passed + 1, list(itertools.islice(opened.kept, reader.records - passed))
                )
                passed = reader.records
                outcome.parts += 1
                room -= len(packed)
                outcome.packed = [*outcome.packed, packed] if room >= 0 else []
    except _core.Error as error:
        outcome.fault = error
    outcome.place, outcome.report = reader.place, reader.report
    yield outcome


def _parts_in(ends: list[bytes], index: int, read: Iterable[Part | _Outcome]) -> Iterator[Part]:
    """What was lost with an executor is read again, and must then end as it did before."""
    for one in read:
        if isinstance(one, Part):
            yield one
        elif one.fault is not None or one.place != ends[index]:
            raise RuntimeError("the input changed while it was in use") from one.fault


def _answer(
    question: "Broadcast[bytes]", shards: int, index: int, parts: Iterable[Part]
) -> Iterator[tuple[int, bytes]]:
    """The keys name the shard, and keep the order of the partitions."""
    quicken_later_tasks()
    answer = _core.Answer(question.value)
    for part in parts:
        answer.add_part(part.packed)
    for shard, packed in enumerate(answer.shards(shards)):
        yield index * shards + shard, packed


def _conclude(question: "Broadcast[bytes]", shards: Iterable[tuple[Any, bytes]]) -> list[bytes]:
    answer = _core.Answer(question.value)
    for _, packed in shards:
        answer.add_shard(packed)
    return [answer.conclude()]
