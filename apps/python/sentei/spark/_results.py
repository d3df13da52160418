"""Rows as Arrow batches, on their way into a Spark DataFrame."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import Broadcast
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import StructType

from .._core import Batch, Column, ColumnType
from ._columns import fields_of
from ._parts import quicken_later_tasks
from ._source import Source

CHUNK_BYTES = 32 << 20
"""The driver holds no more rows than this. Each such chunk becomes a partition."""
_LOCAL_BYTES = 256 << 10
"""Fewer rows go into the DataFrame's plan, where using them takes no worker."""

Order = tuple[str, bool] | None


def arrow_of(batch: Batch) -> pa.RecordBatch:
    columns = batch.columns
    return pa.record_batch(list(map(_array_of, columns)), [column.name for column in columns])


def _array_of(column: Column) -> pa.Array:
    if column.type is ColumnType.REAL:
        return pa.array(np.frombuffer(column.reals()), from_pandas=True)
    if column.type in (ColumnType.INTEGER, ColumnType.INTEGERS):
        values = pa.array(np.frombuffer(column.integers(), np.int64))
    else:
        starts = _offsets(column.text_starts())
        text = pa.py_buffer(column.text())
        values = pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), text)
    if column.type not in (ColumnType.INTEGERS, ColumnType.TEXTS):
        return values
    lists = pa.list_(pa.field("element", values.type))
    return pa.ListArray.from_arrays(_offsets(column.list_starts()), values, lists)


def _offsets(starts: bytearray) -> Any:
    return np.frombuffer(starts, np.int64).astype(np.int32)


def in_order(patterns: DataFrame, order: Order) -> DataFrame:
    if order is None:
        return patterns
    column, ascending = order
    first = sql.asc_nulls_last(column) if ascending else sql.desc_nulls_last(column)
    return patterns.orderBy(first, "size", "pattern")


class DriverRows:
    """Takes the rows that the driver makes, and passes them on to Spark's storage.

    They go there as broadcasts, which Spark keeps on disk and can send again if a worker is lost.
    """

    schema: StructType

    def __init__(self, source: Source) -> None:
        self._source = source
        self._held: list[pa.RecordBatch] = []
        self._held_bytes = 0
        self._chunks: list[Broadcast[bytes]] = []

    def add(self, batch: Batch) -> None:
        if not self._held:
            self.schema = StructType(fields_of(batch))
        self._held.append(arrow_of(batch))
        self._held_bytes += self._held[-1].nbytes
        if self._held_bytes > CHUNK_BYTES:
            self._pass_on()

    def _pass_on(self) -> None:
        stream, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(stream, self._held[0].schema, options=options) as writer:
            for batch in self._held:
                writer.write(batch)
        context = self._source.spark.sparkContext
        self._chunks.append(context.broadcast(stream.getvalue().to_pybytes()))
        self._held, self._held_bytes = [], 0

    def frame(self, order: Order) -> DataFrame:
        spark = self._source.spark
        if not self._chunks and self._held_bytes <= _LOCAL_BYTES:
            table = pa.Table.from_batches(self._held)
            if order is not None:
                first = order[0], "ascending" if order[1] else "descending"
                table = table.sort_by([first, ("size", "ascending"), ("pattern", "ascending")])
            return spark.createDataFrame(table, self.schema)
        if self._held:
            self._pass_on()
        # Spark would fuse a union of frames that it knows to have one partition each.
        task = spark.range(1, numPartitions=1).coalesce(2)
        frames = [task.mapInArrow(partial(_unpack, chunk), self.schema) for chunk in self._chunks]
        return in_order(reduce(lambda some, more: some.union(more), frames), order)


def _unpack(chunk: "Broadcast[bytes]", task: Iterable[Any]) -> Iterator[pa.RecordBatch]:
    quicken_later_tasks()
    for _ in task:
        yield from pa.ipc.open_stream(chunk.value)
