"""What every function does on the driver."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from pyspark.sql import DataFrame
from pyspark.sql.types import (
    DataType,
    DoubleType,
    LongType,
    StringType,
    StructField,
)

from .. import _core
from ..options import Kind
from ._column import Column
from ._files import Files, paths_in
from ._host import Host
from ._parts import Parts
from ._source import Source

_TEXTS = {"pattern", "favours", "class", "id", "text"}
_REALS = {"score", "p", "share", "per-million", "pmi", "logdice", "probability"}


def check(kind: str, options: Mapping[str, Any]) -> None:
    if kind not in get_args(Kind):
        raise _core.UsageError(f"the kind comes first, and is one of {get_args(Kind)}")
    for name, advice in {
        "threads": "Spark runs one task on each core",
        "criterion": "it needs the whole corpus on one machine",
        "explain": "it needs the whole corpus on one machine",
        "count": "call count() on the result",
        "output": "write the result with Spark",
        "to": "write the result with Spark",
        "id_column": "group the table with Spark, and pass the column of arrays",
        "item_column": "group the table with Spark, and pass the column of arrays",
    }.items():
        if options.get(name) not in (None, False):
            raise _core.UsageError(f"{name} does not apply to sentei.spark: {advice}")


def source_of(
    source: Any, column: Any, kind: str, options: dict[str, Any], keep: list[str] | None
) -> Source:
    """Changes the `options` that name more input."""
    if isinstance(source, DataFrame):
        return Column(source, column, kind, options, keep)
    files = Files(paths_in(source))
    if column is not None:
        raise _core.UsageError("column applies to a DataFrame, and the source is files")
    if options.get("against") is not None:
        options["against"] = paths_in(options["against"])
    if not isinstance(options.get("classes"), str | os.PathLike | None):
        raise _core.UsageError("for files, classes must be the path of a file")
    return files


def lead(
    host: Host, parts: Parts, words: list[str], files: Mapping[str, str] | None = None
) -> Host:
    """Runs the command, which has the workers read the corpus, and passes on what it says."""
    from .._command import warn
    from .._words import in_python_terms

    try:
        host.run(words, files)
    except BaseException as error:
        parts.release()
        if isinstance(error, _core.Error):
            raise type(error)(in_python_terms(parts.source.reword(str(error)))) from None
        raise
    if parts.dropped_rows:
        warn(f"skipped the rows that are null or hold no record: {parts.dropped_rows:,}")
    for note in host.notes:
        warn(in_python_terms(parts.source.reword(note)))
    host.summary = in_python_terms(host.summary)
    return host


def fields_of(columns: Iterable[str]) -> list[StructField]:
    """By name, as a table with no rows shows no types."""

    def type_of(name: str) -> DataType:
        if name.removeprefix("left_").removeprefix("right_") in _TEXTS:
            return StringType()
        return DoubleType() if name in _REALS or name.startswith("probability_") else LongType()

    return [StructField(name, type_of(name)) for name in columns]
