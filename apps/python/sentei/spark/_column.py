"""A corpus in a column of a DataFrame, which each worker writes out for the native readers."""

import itertools
import os
import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pyspark import RDD
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, IntegralType, StringType

from .. import _core
from ._source import Opened, Opener, Row

_BATCH = 1000


class Column:
    """A command is shown an empty file in its place."""

    has_rows = True

    def __init__(
        self,
        frame: DataFrame,
        column: str | None,
        kind: str,
        options: dict[str, Any],
        keep: list[str],
    ) -> None:
        """Changes `options` to suit that. Each part has the columns in `keep` beside it."""
        self.spark = frame.sparkSession
        self.words = [os.devnull]
        self._column = (
            frame.columns[0] if column is None and len(frame.columns) == 1 else column or ""
        )
        self._frames = [frame]
        self._keep = keep
        self._classes = options.get("classes")
        if (against := options.get("against")) is not None:
            if not isinstance(against, DataFrame):
                raise _core.UsageError("against must be a DataFrame, as the source is one")
            self._frames.append(against)
            options["against"] = os.devnull
        if self._classes is not None:
            if not isinstance(self._classes, str) or self._classes not in frame.columns:
                raise _core.UsageError(f"classes must be one of the columns {frame.columns}")
            options["classes"] = os.devnull
        self._writer = self._settle_format(kind, options)

    def _settle_format(self, kind: str, options: dict[str, Any]) -> "_Writer":
        """The first rows settle it for all, so that partitions cannot differ."""
        from .._corpus import Data, form_of, text_of

        name = f"column {self._column!r}"
        arrays = {_holds_arrays(frame, self._column) for frame in self._frames}
        if len(arrays) > 1:
            raise _core.UsageError(f"{name} must have one type in the source and in against")
        if arrays == {True}:
            if options.get("format") not in (None, "json"):
                raise _core.UsageError(f"format applies to strings, and {name} holds arrays")
            options["format"] = "json"
            return _Writer(name, kind, None, None)
        rows = [
            row for frame in self._frames for row in frame.select(quoted(self._column)).take(_BATCH)
        ]
        sample = [text for (text,) in rows if text and text.strip()]
        form, named = form_of(sample, kind), options.get("format")
        found = text_of(Data(sample[:1], form), kind, options).format
        options["format"] = options.get("format") or found
        return _Writer(name, kind, form, named or (None if found == "json" else found))

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        rdds = [self._rows(frame, count) for frame in self._frames]
        inputs = rdds[0].getNumPartitions()
        writer, is_contrast, has_classes = self._writer, len(rdds) > 1, self._classes is not None

        def open_rows(index: int, portion: bytes, rows: Iterable[Any]) -> Opened:
            side = ("input" if index < inputs else "against") if is_contrast else ""
            return writer.open(portion, rows, side, index not in (0, inputs), has_classes)

        return self.spark.sparkContext.union(rdds), open_rows

    def _rows(self, frame: DataFrame, count: int | None) -> "RDD[Any]":
        """Of the record as a string, its class, and the columns to keep; in the frame's order."""
        record = sql.col(quoted(self._column))
        cells = [
            record if self._writer.form is not None else sql.to_json(record),
            sql.lit(None) if self._classes is None else sql.col(quoted(self._classes)),
            *(sql.col(quoted(name)) for name in self._keep),
        ]
        table = frame.select(*(cell.alias(f"_{i}") for i, cell in enumerate(cells)))
        if count is not None and count != table.rdd.getNumPartitions():
            numbered = table.withColumn("order", sql.monotonically_increasing_id())
            table = (
                numbered.repartitionByRange(count, "order")
                .sortWithinPartitions("order")
                .drop("order")
            )
        # One that is known to be empty has no partition at all.
        return table.rdd if table.rdd.getNumPartitions() else table.rdd.context.parallelize([], 1)

    def reword(self, message: str) -> str:
        return re.sub(rf"({re.escape(self._writer.name)}):\d+", r"\1", message)


@dataclass(frozen=True)
class _Writer:
    name: str
    kind: str
    form: str | None
    """As `form_of` gives it for strings, or None for arrays, which Spark has made JSON."""
    format: str | None

    @contextmanager
    def open(
        self, portion: bytes, rows: Iterable[Any], side: str, continues: bool, has_classes: bool
    ) -> Iterator[tuple[bytes, Iterator[Row]]]:
        first = _core.records_before(portion) + 1
        classes: list[str] = []
        batches, rows = 0, iter(rows)
        with (
            tempfile.NamedTemporaryFile(
                "w", encoding="utf-8", newline="", prefix="sentei-"
            ) as file,
            tempfile.TemporaryFile() as kept,
        ):
            while batch := list(itertools.islice(rows, _BATCH)):
                try:
                    file.writelines(self._lines([row[0] for row in batch], first))
                    if has_classes:
                        from .._command import class_names

                        classes += class_names((row[1] for row in batch), first)
                except _core.Error as error:
                    raise _core.Error(f"{self.name}: {error}") from None
                pickle.dump([row[2:] for row in batch], kept)
                first, batches = first + len(batch), batches + 1
            file.flush()
            kept.seek(0)
            yield (
                _core.with_file(portion, file.name, self.name, side, continues, classes),
                (row for _ in range(batches) for row in pickle.load(kept)),
            )

    def _lines(self, records: list[Any], first: int) -> Iterable[str]:
        if None in records:
            raise _core.Error(f"record {first + records.index(None)} is null")
        if self.form is None:
            return (record + "\n" for record in records)
        from .._corpus import Data, text_of

        return text_of(Data(records, self.form, first), self.kind, {"format": self.format}).parts


def quoted(column: str) -> str:
    """So that Spark takes no dot in it for a path."""
    return "`" + column.replace("`", "``") + "`"


def _holds_arrays(frame: DataFrame, column: str) -> bool:
    if column not in frame.columns:
        raise _core.UsageError(f"column must say which of {frame.columns} holds the records")
    held = inner = frame.schema[column].dataType
    while isinstance(inner, ArrayType):
        inner = inner.elementType
    if isinstance(inner, StringType) or (inner is not held and isinstance(inner, IntegralType)):
        return inner is not held
    raise _core.UsageError(
        f"column {column!r} holds {held.simpleString()}; it must hold strings, or arrays of "
        "strings or of whole numbers"
    )
