"""Where a corpus comes from: files that every worker can open, or a column of a DataFrame."""

import glob
import itertools
import os
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from pyspark import RDD
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, StringType

from .. import _core
from ._session import session

_BATCH = 1000
_PORTION_BYTES = 128 << 20

Row = tuple[Any, ...]
Opener = Callable[[int, bytes, Iterable[Any]], AbstractContextManager[tuple[bytes, Iterator[Row]]]]
"""On a worker, makes a partition's portion ready to read, and gives the rows to keep beside it."""


class Files:
    frame = None

    def __init__(self, paths: list[str]) -> None:
        self.words = paths

    @property
    def spark(self) -> SparkSession:
        return session()

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        context = self.spark.sparkContext
        count = count or max(context.defaultParallelism, size // _PORTION_BYTES + 1)
        # Spark keeps a Python worker for the next task only if it has run through its input.
        return context.parallelize([], count), lambda _, own, none: nullcontext(
            (own, iter([*none]))
        )

    def reword(self, message: str) -> str:
        return message


class Column:
    """Its first rows settle the format of all. The command is shown an empty file in its place."""

    def __init__(
        self,
        frame: DataFrame,
        column: str | None,
        kind: str,
        options: dict[str, Any],
        keep: list[str],
    ) -> None:
        """Changes `options` to suit that. Each part has the columns in `keep` beside it."""
        self.frame = frame
        self.spark = frame.sparkSession
        self.words = [os.devnull]
        self._column = _column_of(frame, column)
        self._frames = [frame]
        self._keep = keep
        self._classes = options.get("classes")
        if (against := options.get("against")) is not None:
            if not isinstance(against, DataFrame):
                raise _core.UsageError("against must be a DataFrame, as the source is one")
            _column_of(against, self._column)
            self._frames.append(against)
            options["against"] = os.devnull
        if self._classes is not None:
            if not isinstance(self._classes, str) or self._classes not in frame.columns:
                raise _core.UsageError(f"classes must be one of the columns {frame.columns}")
            options["classes"] = os.devnull
        self._settle_form(kind, options)

    def _settle_form(self, kind: str, options: dict[str, Any]) -> None:
        from .._corpus import Data, form_of, text_of

        sample = [
            record
            for frame in self._frames
            for (record,) in frame.select(quoted(self._column)).take(_BATCH)
            if record
        ]
        form = form_of(sample, kind)
        text = text_of(Data(sample[:1], form), kind, options)
        options["format"] = options.get("format") or text.format
        hint = None if options["format"] == "json" == text.format else options["format"]
        self._writer = _Writer(kind, form, hint, f"column {self._column!r}")

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        names = [self._column, self._classes or self._column, *self._keep]
        rdds = [_in_order(frame, names, count) for frame in self._frames]
        inputs = rdds[0].getNumPartitions()
        writer, is_contrast, has_classes = self._writer, len(rdds) > 1, self._classes is not None

        def open_rows(
            index: int, portion: bytes, rows: Iterable[Any]
        ) -> AbstractContextManager[tuple[bytes, Iterator[Row]]]:
            side = ("input" if index < inputs else "against") if is_contrast else ""
            return writer.open(portion, rows, side, index not in (0, inputs), has_classes)

        # A DataFrame that is known to be empty has no partition at all.
        context = self.spark.sparkContext
        return context.union([*rdds, context.parallelize([], 1)]), open_rows

    def reword(self, message: str) -> str:
        return re.sub(rf"({re.escape(self._writer.name)}):\d+", r"\1", message)


Source = Files | Column


@dataclass(frozen=True)
class _Writer:
    """Turns rows of a record, its class and any more values into a file that the readers take."""

    kind: str
    form: str
    format: str | None
    name: str

    @contextmanager
    def open(
        self, portion: bytes, rows: Iterable[Any], side: str, continues: bool, has_classes: bool
    ) -> Iterator[tuple[bytes, Iterator[Row]]]:
        from .._command import class_names
        from .._corpus import Data, text_of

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
                records = [row[0] for row in batch]
                try:
                    if None in records:
                        raise _core.Error(f"record {first + records.index(None)} is null")
                    data = Data(records, self.form, first)
                    file.writelines(text_of(data, self.kind, {"format": self.format}).parts)
                    if has_classes:
                        classes += class_names((row[1] for row in batch), first)
                except _core.Error as error:
                    raise _core.Error(f"{self.name}: {error}") from None
                pickle.dump([tuple(row)[2:] for row in batch], kept)
                first, batches = first + len(batch), batches + 1
            file.flush()
            kept.seek(0)
            yield (
                _core.with_file(portion, file.name, self.name, side, continues, classes),
                (row for _ in range(batches) for row in pickle.load(kept)),
            )


def source_of(
    source: Any, column: str | None, kind: str, options: dict[str, Any], keep: list[str]
) -> Source:
    if isinstance(source, DataFrame):
        return Column(source, column, kind, options, keep)
    if column is not None:
        raise _core.UsageError("column applies to a DataFrame, and the source is files")
    if options.get("against") is not None:
        options["against"] = _paths(options["against"])
    if not isinstance(options.get("classes"), str | os.PathLike | None):
        raise _core.UsageError("for files, classes must be the path of a file")
    return Files(_paths(source))


def _paths(source: Any) -> list[str]:
    named = source if isinstance(source, list | tuple) and source else [source]
    paths = []
    for one in named:
        if not isinstance(one, str | os.PathLike):
            raise TypeError(f"a {type(one).__name__} is no source; give paths or a Spark DataFrame")
        path = os.fspath(one)
        if re.match(r"\w+://", path):
            raise _core.UsageError(f"{path} is no path; read it with Spark, and pass the DataFrame")
        paths += [path] if os.path.exists(path) else sorted(glob.glob(path)) or [path]
        os.stat(paths[-1])
    return [os.path.join(".", path) if path.startswith(("-", "<")) else path for path in paths]


def quoted(column: str) -> str:
    return "`" + column.replace("`", "``") + "`"


def _column_of(frame: DataFrame, column: str | None) -> str:
    if column is None and len(frame.columns) == 1:
        column = frame.columns[0]
    if column is None or column not in frame.columns:
        raise _core.UsageError(f"column must say which of {frame.columns} holds the records")
    held = frame.schema[column].dataType
    if not isinstance(held, StringType | ArrayType):
        raise _core.UsageError(
            f"column {column!r} holds {held.simpleString()}, not strings or arrays"
        )
    return column


def _in_order(frame: DataFrame, names: list[str], count: int | None) -> "RDD[Any]":
    chosen = frame.select(*(sql.col(quoted(name)).alias(f"_{i}") for i, name in enumerate(names)))
    if count is None or count == chosen.rdd.getNumPartitions():
        return chosen.rdd
    numbered = chosen.withColumn("order", sql.monotonically_increasing_id())
    return (
        numbered.repartitionByRange(count, "order").sortWithinPartitions("order").drop("order").rdd
    )
