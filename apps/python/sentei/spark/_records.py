"""Results with a row for each record, which every part works out alone."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from pyspark.sql import DataFrame
from pyspark.sql.types import StructField

from .. import _core
from .._jobs import values_of
from .._keywords import with_keywords
from .._running import warn
from ..options import Kind, MatchOptions, PredictOptions
from ._call import check, lead, run_on, source_of
from ._columns import Table, fields_of, lists_of
from ._kept import frame_beside, refuse_taken
from ._mining import ORIGIN
from ._parts import Part, Parts
from ._session import refuse_connect
from ._source import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

_OF_FILES = ("class_column", "time_column", "header", "no_header")
"""These find the records in a table's file, so a column has no use for them."""


@with_keywords
def features(
    kind: Kind,
    source: Any,
    patterns: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    class_key: str | None = None,
    **options: "Unpack[MatchOptions]",
) -> DataFrame:
    """Adds `features`, a sparse vector for MLlib with 1.0 for each pattern that the record holds.

    `patterns` is a result of `mine`, or whatever `sentei.features` takes, such as a vectorizer's
    `patterns_` or a model's `rules()`. All but plain strings bring the options that they need.
    Files give the columns `record`, `id` and `class` before it, and a DataFrame its own.
    """
    from pyspark.ml.linalg import SparseVector, VectorUDT

    from .._forms import OF_DATA
    from ..matching import inherited, obstacles_warning, pattern_lines, texts_of, with_graphs_spelt
    from ..pattern import Pattern

    check(kind, options)
    refuse_connect(source, patterns)
    has_rows = isinstance(source, DataFrame)
    if isinstance(patterns, DataFrame):
        texts = [text for (text,) in patterns.select("pattern").collect()]
        has_origin = ORIGIN in (metadata := patterns.schema["pattern"].metadata)
        origin = json.loads(metadata.get(ORIGIN, "{}"))
    else:
        texts = texts_of(with_graphs_spelt(kind, patterns, None, options))
        has_origin = any(isinstance(text, Pattern) for text in texts[:1])
        origin = cast(Pattern, texts[0]).origin.options if has_origin else {}
    own = inherited(origin, is_table=not has_rows)
    for name in (*_OF_FILES, *OF_DATA) if has_rows else ():
        own.pop(name, None)
    own.update(options)
    size = len(texts)
    names = ["record", "id", "class"]
    if has_rows:
        names = ["class"] if class_key else []

    def finish(table: Table) -> Table:
        table["class"] = [name or None for name in table["class"]]
        vectors = [SparseVector(size, held, [1.0] * len(held)) for held in table["features"]]
        return {**{name: table[name] for name in names}, "features": vectors}

    own = {**own, "kind": kind, "patterns": pattern_lines(texts), "class_key": class_key}
    run = _PerRecord("features", own, kind, source, column, partitions)
    if not has_origin:
        impossible, obstacles, _ = run.try_first_part()
        # One part may well lack a few labels.
        if 2 * impossible > size:
            warn(f"in the first part of the corpus, {obstacles_warning(obstacles, size)}")
    fields = [field for field in run.fields if field.name in names]
    return run.frame([*fields, StructField("features", VectorUDT())], finish)


@with_keywords
def predict(
    model: Any,
    source: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    **options: "Unpack[PredictOptions]",
) -> DataFrame:
    """Adds `class` and `probability`, or else `value`, and `columns` as `sentei predict` has them.

    `model` is a model's file, or a fitted `PatternBoostClassifier` or `PatternBoostRegressor`,
    which brings its `threshold`. Classes come as strings, and labels with commas between them.
    Files give the column `record` before these, and a DataFrame its own.
    """
    from .._model import HeldModel

    held = (
        HeldModel.open(model)
        if isinstance(model, str | os.PathLike)
        else getattr(model, "_model", None)
    )
    if not isinstance(held, HeldModel):
        raise TypeError("the model must be a path or a fitted PatternBoost estimator")
    check(held.kind, options)
    refuse_connect(source)
    has_rows = isinstance(source, DataFrame)
    own = {**_options_of(model, has_rows), **options}
    own["model"] = held.for_unpacked if has_rows else held.native
    kind = "text" if held.reads_texts else held.kind
    run = _PerRecord("predict", own, kind, source, column, partitions)
    for note in run.try_first_part()[2]:
        warn(f"in the first part of the corpus, {note}")
    fields = run.fields[1:] if has_rows else run.fields
    names = [field.name for field in fields]
    return run.frame(fields, lambda table: {name: table[name] for name in names})


def _options_of(model: Any, has_rows: bool) -> dict[str, Any]:
    """Those with which an estimator predicts on one machine."""
    if isinstance(model, str | os.PathLike):
        return {}
    storage = ("format",) if has_rows else ("format", "encoding", "separator")
    given = model._options()
    return {**{name: given.get(name) for name in storage}, "threshold": model._threshold()}


class _PerRecord:
    """Reads and checks the corpus at once. The job runs on each part when rows are wanted."""

    def __init__(
        self,
        job: str,
        options: dict[str, Any],
        kind: str,
        source: Any,
        column: str | None,
        partitions: int | None,
    ) -> None:
        self._kept = list(source.schema) if isinstance(source, DataFrame) else []
        corpus = source_of(source, column, kind, options, [field.name for field in self._kept])
        self._parts = Parts(corpus, partitions)
        self._job = job, values_of(job, options)
        self.fields = fields_of(lead(*self._job, self._parts).table)

    def try_first_part(self) -> tuple[int, str, list[str]]:
        """What shows input that does not suit the job: how many patterns cannot occur, why not,
        and its notes."""
        return (self._parts.rdd.map(partial(_remarks_on, *self._job)).take(1) or [(0, "", [])])[0]

    def frame(self, fields: list[StructField], finish: Callable[[Table], Table]) -> DataFrame:
        refuse_taken(self._kept, fields)
        rows = self._parts.rdd.flatMap(partial(_rows_of, *self._job, finish))
        return frame_beside(self._parts.source.spark, rows, self._kept, fields)


def _remarks_on(job: str, values: dict[str, Any], part: Part) -> tuple[int, str, list[str]]:
    notes: list[str] = []
    records = _core.packed_parts([part.packed], 0, 1)
    result = run_on(job, values, records, SimpleNamespace(on_note=notes.append))
    return result.impossible_patterns, result.obstacles, notes


def _rows_of(
    job: str, values: dict[str, Any], finish: Callable[[Table], Table], part: Part
) -> Iterator[Row]:
    table = lists_of(run_on(job, values, _core.packed_parts([part.packed], 0, 1)).table)
    for record, *cells in zip(table["record"], *finish(table).values(), strict=True):
        yield (*(part.rows[record - part.first] if part.rows else ()), *cells)
