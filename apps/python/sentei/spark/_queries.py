"""Requests on Spark. The driver's job sums what the parts count, and a listing stays with them."""

import itertools
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql.types import BinaryType, LongType, StructField, StructType

from .. import _core
from .._jobs import listed, values_of
from .._keywords import with_keywords
from ..options import QueryOptions
from ._call import check, lead, source_of
from ._columns import fields_of, lists_of
from ._kept import frame_beside, refuse_taken
from ._parts import Part, Parts
from ._session import refuse_connect
from ._source import Row, Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

_METADATA = re.compile(r"\bmeta(\.|::)(?!sent_id\b|text\b)|\bglobal\s*\{")
"""It finds all but the comments that only a sentence has."""
_ORDER = [
    StructField("sort key", BinaryType()),
    StructField("sort part", LongType()),
    StructField("sort row", LongType()),
]
"""Rows with one key stay in the order of the corpus."""


@with_keywords
def query(
    request: str,
    source: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    **options: "Unpack[QueryOptions]",
) -> DataFrame:
    """The rows of `sentei.query`, in the same order.

    The matches are counted at once, and listed on the workers when rows are wanted. For a
    DataFrame, `columns` may also name columns of its own, which then come first.
    """
    own = _checked(request, source, options)
    kept = [] if own.get("group_by") else _take_own_columns(source, own)
    corpus = _source_of(source, column, own, [field.name for field in kept] or None)
    values = values_of("query", own)
    if "group_by" in values:
        return _groups(values, corpus, partitions)

    parts = _Listed(corpus, partitions)
    fields = fields_of(lead("query", values, parts).table)
    refuse_taken(kept, fields)
    order = _ORDER if parts.is_sorted else []
    rows = parts.rdd.flatMap(partial(_rows_of, parts.question, parts.is_sorted))
    table = frame_beside(corpus.spark, rows, kept, [*fields, *order])
    names = [field.name for field in order]
    return table.orderBy(*names).drop(*names) if order else table


@with_keywords
def count_matches(
    request: str,
    source: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    **options: "Unpack[QueryOptions]",
) -> int:
    """The number of rows that `query` would give."""
    own = _checked(request, source, options)
    with Parts(_source_of(source, column, own, None), partitions) as parts:
        return int(lead("query", values_of("query", {**own, "count": True}), parts).text)


def _checked(request: str, source: Any, options: Any) -> dict[str, Any]:
    from ..queries import options_with

    own = options_with(request, options)
    check("trees", own)
    refuse_connect(source)
    return {**own, "request": str(request)}


def _take_own_columns(source: Any, options: dict[str, Any]) -> list[StructField]:
    if not isinstance(source, DataFrame) or options.get("columns") is None:
        return []
    names = [name for one in listed(options["columns"]) for name in str(one).split(",")]
    options["columns"] = [name for name in names if name not in source.columns]
    return [source.schema[name] for name in names if name in source.columns]


def _source_of(source: Any, column: Any, options: dict[str, Any], keep: list[str] | None) -> Source:
    corpus = source_of(source, column, "", options, keep)
    if corpus.knows_documents or options["format"] != "conllu":
        return corpus
    for name in ("request", "columns", "group_by"):
        if _METADATA.search(str(options.get(name))):
            raise _core.UsageError(
                f"the metadata in {name} depend on documents, and Spark mixes the rows of the "
                "files behind this DataFrame; pass the paths, or use its own columns"
            )
    return corpus


def _groups(values: dict[str, Any], corpus: Source, partitions: int | None) -> DataFrame:
    from ._results import DriverRows

    groups = DriverRows(corpus)
    with Parts(corpus, partitions) as parts:
        lead("query", values, parts, groups.add)
    return groups.frame(None)


class _Listed(Parts):
    """It leaves the rows on the workers."""

    question: bytes
    is_sorted: bool

    def list_matches(self, question: bytes, sorts: bool) -> Iterable[bytes]:
        self.question, self.is_sorted = question, sorts
        return ()


class Streamed(Parts):
    """It hands the text of the rows to the driver's job, a partition at a time."""

    def list_matches(self, question: bytes, sorts: bool) -> Iterator[bytes]:
        lines = self.rdd.flatMap(partial(_lines_of, question)).persist(StorageLevel.DISK_ONLY)
        # Otherwise each partition would be listed only when its turn had come.
        lines.count()
        schema = StructType([StructField("text", BinaryType()), *_ORDER])
        table = self.source.spark.createDataFrame(lines, schema, verifySchema=False)
        if sorts:
            table = table.orderBy(*(field.name for field in _ORDER))
        return (bytes(text) for (text,) in table.select("text").toLocalIterator())


# The rest runs on the workers.


def _lines_of(question: bytes, part: Part) -> Iterator[tuple[bytes, bytes, int, int]]:
    listing = _core.PartListing(question, part.packed)
    for number, (key, text) in enumerate(itertools.chain.from_iterable(iter(listing.next, []))):
        yield text, key, part.first, number


def _rows_of(question: bytes, sorts: bool, part: Part) -> Iterator[Row]:
    listing, numbers = _core.PartListing(question, part.packed), itertools.count()
    while pieces := listing.next():
        table = lists_of(listing.batch_of(b"".join(rows for _, rows in pieces)))
        for place, cells in enumerate(zip(*table.values(), strict=True)):
            kept = part.rows[cells[0] - part.first] if part.rows else ()
            order = (pieces[place][0], part.first, next(numbers)) if sorts else ()
            yield (*kept, *cells, *order)
