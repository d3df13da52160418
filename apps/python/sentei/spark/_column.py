"""A corpus in a column of a DataFrame."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from pyspark import RDD
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, IntegralType, StringType

from .. import _core
from .._strings import block_of
from ._kept import quoted, sent
from ._rows import RowWriter
from ._source import Opened, Opener
from ._string_format import format_of_strings

_SAMPLE_ROWS = 1000
_HEAD_CHARACTERS = 128 << 10
_WRITTEN_AS = {"words": "json", "texts": "json", "cells": "objects"}


class Column:
    def __init__(
        self,
        frame: DataFrame,
        column: Any,
        kind: str,
        options: dict[str, Any],
        keep: list[str] | None,
    ) -> None:
        """Takes its own from `options`. With `keep`, a row must hold one record, which then has
        those columns beside it. `kind` is as `format_of_strings` takes it."""
        self.spark = frame.sparkSession
        self.files: list[bytes] = []
        if column is None and options.get("text_column") in frame.columns:
            column = options["text_column"]
        if column is None and len(frame.columns) > 1:
            raise _core.UsageError(f"column must say which of {frame.columns} holds the records")
        self._column = frame.columns[0] if column is None else column
        self._keep = keep or []
        self._classes = options.pop("classes", None)
        self._frames = {"the source": frame}
        if (against := options.pop("against", None)) is not None:
            if not isinstance(against, DataFrame):
                raise _core.UsageError("against must be a DataFrame, as the source is one")
            self._frames["against"] = against
        self.has_against = against is not None
        if self._classes is not None:
            _require(frame, "the source", "classes", self._classes)
            options["classes"] = []
        if options.get("class_from"):
            raise _core.UsageError("class_from applies to files; name a column with classes")

        self._name = f"column {self._column!r}"
        arrays = {_holds_arrays(own, role, self._column) for role, own in self._frames.items()}
        if len(arrays) > 1:
            raise _core.UsageError(f"{self._name} must have one type in the source and in against")
        self._holds_arrays = arrays.pop()
        format, head = self._settle_format(kind, options.get("format"))
        if format == "texts" and options.get("text_column"):
            # The words of a table's text are split as those of prose are.
            format, head, options["text_column"] = "cells", block_of("", "cells"), "text"
        options["format"] = _WRITTEN_AS.get(format, format)
        self.holds_raw_text = format == "texts" or bool(options.get("text_column"))
        skips = bool(options.get("skip_invalid"))
        self._writer = RowWriter(
            self._name, format, head, self._classes is not None, keep is not None, skips
        )
        self.knows_documents = all(len(own.inputFiles()) < 2 for own in self._frames.values())
        if not self.knows_documents:
            _refuse_documents(options)

    def _settle_format(self, kind: str, named: str | None) -> tuple[str, str]:
        """And the head. The first rows settle them for all, so that partitions cannot differ."""
        if self._holds_arrays:
            if named not in (None, "json"):
                raise _core.UsageError(f"format applies to strings, and {self._name} holds arrays")
            return "json", ""
        start = sql.substring(quoted(self._column), 1, _HEAD_CHARACTERS)
        rows = [
            row for own in self._frames.values() for row in own.select(start).take(_SAMPLE_ROWS)
        ]
        sample = [text for (text,) in rows if text and text.strip()]
        try:
            format = format_of_strings(sample, kind, named)
        except _core.Error as error:
            raise type(error)(f"{self._name}: {error}") from None
        if format in ("xml", "graphml"):
            raise _core.UsageError(f"{self._name} holds {format}, which is read only from files")
        if format in ("words", "texts"):
            return format, block_of("", format)
        return format, "".join(block_of(text, format) for text in sample)[:_HEAD_CHARACTERS] + "\n"

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        rdds = [self._rows(frame, count) for frame in self._frames.values()]
        inputs, writer, is_contrast = rdds[0].getNumPartitions(), self._writer, len(rdds) > 1

        def open_rows(
            index: int, portion: bytes, rows: Iterable[Any]
        ) -> AbstractContextManager[Opened]:
            side = ("input" if index < inputs else "against") if is_contrast else ""
            return writer.open(portion, rows, side, index not in (0, inputs))

        return self.spark.sparkContext.union(rdds), open_rows

    def _rows(self, frame: DataFrame, count: int | None) -> "RDD[Any]":
        """As `RowWriter` takes them, in the frame's order."""
        record = sql.col(quoted(self._column))
        cells = [
            sql.to_json(record) if self._holds_arrays else sql.try_validate_utf8(record),
            sql.lit(None) if self._classes is None else sql.col(quoted(self._classes)),
            *(sent(frame.schema[name]) for name in self._keep),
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


def _require(frame: DataFrame, role: str, option: str, name: Any) -> None:
    if not isinstance(name, str) or name not in frame.columns:
        raise _core.UsageError(
            f"{option} must be one of the columns of {role}, {frame.columns}, not {name!r:.60}"
        )


def _holds_arrays(frame: DataFrame, role: str, column: str) -> bool:
    _require(frame, role, "column", column)
    held = inner = frame.schema[column].dataType
    while isinstance(inner, ArrayType):
        inner = inner.elementType
    if isinstance(inner, StringType) or (inner is not held and isinstance(inner, IntegralType)):
        return inner is not held
    raise _core.UsageError(
        f"column {column!r} holds {held.simpleString()}; it must hold strings, or arrays of "
        "strings or of whole numbers"
    )


def _refuse_documents(options: dict[str, Any]) -> None:
    names = [name for name in ("columns", "sort_by") if "documents" in str(options.get(name))]
    names += ["min_documents", *(("where", "class_key") if options["format"] == "conllu" else ())]
    for name in names:
        if options.get(name):
            raise _core.UsageError(
                f"{name} depends on documents, and Spark mixes the rows of the files behind this "
                "DataFrame; pass the paths, or use its columns to filter and as classes"
            )
