"""What every function does."""

import os
from collections.abc import Callable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any, get_args

from pyspark.sql import DataFrame

from .. import _core
from .._running import Run, warn
from ..options import Kind
from ._column import Column
from ._files import Files, paths_in
from ._parts import Parts
from ._session import refuse_connect
from ._source import Source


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
    refuse_connect(source, options.get("against"))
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
    job: str,
    values: Mapping[str, Any],
    parts: Parts,
    on_batch: Callable[[_core.Batch], None] | None = None,
) -> _core.Result:
    """Runs the job, which has the workers read the corpus, and passes on what it says.

    It runs on the calling thread, which is where Spark's own calls belong.
    """
    notes: list[str] = []
    listener = SimpleNamespace(on_note=notes.append, **({"on_batch": on_batch} if on_batch else {}))
    data = _core.in_parts(parts, parts.source.files)
    sides = {"files": data, **({"against": data} if parts.source.has_against else {})}
    try:
        result = _core.run(job, {**values, **sides}, listener)
    except BaseException:
        parts.release()
        raise
    if parts.dropped_rows:
        warn(f"skipped the rows that are null or hold no record: {parts.dropped_rows:,}")
    for note in notes:
        warn(note)
    return result


def run_on(
    job: str, values: Mapping[str, Any], records: _core.Data, listener: object = None
) -> _core.Result:
    """A worker's run of the job."""
    return _core.run(job, {**values, "files": records, "threads": b"1"}, listener)


def batches_of(job: str, values: dict[str, Any]) -> Iterator[_core.Batch]:
    """A worker's run of the job, which waits while its rows are not taken. The driver has given its
    notes already."""

    def run(listener: Any, stop: _core.Stop) -> _core.Result:
        return _core.run(job, values, SimpleNamespace(on_batch=listener.on_batch), stop)

    return Run(run, lambda reading: None).batches()
