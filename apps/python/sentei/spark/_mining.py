"""Mining on Spark."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from pyspark.sql import DataFrame
from pyspark.sql.types import StructType

from .. import _core
from .._jobs import values_of
from .._keywords import with_keywords
from ..options import Kind, MineOptions
from ._call import batches_of, check, lead, source_of
from ._parts import Parts, quicken_later_tasks

if TYPE_CHECKING:
    from typing_extensions import Unpack

ORIGIN = "sentei.options"
"""In the metadata of the `pattern` column: the options that give its text a meaning, as JSON."""


@with_keywords
def mine(
    kind: Kind,
    source: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    **options: "Unpack[MineOptions]",
) -> DataFrame:
    """The rows of `sentei.mine`, in no fixed order unless they are sorted.

    `source` is paths that every worker can open, or a DataFrame whose `column` holds a record in
    each row. The summary goes to standard error unless `quiet`.
    """
    from ..pattern import matching_options
    from ._results import DriverRows, in_order

    own: dict[str, Any] = dict(options)
    check(kind, own)
    quiet = own.pop("quiet", False)
    corpus = source_of(source, column, kind, own, None)
    values = values_of("mine", {**own, "kind": kind})
    rows = DriverRows(corpus)
    with Parts(corpus, partitions, may_gather=True) as parts:
        result = lead("mine", values, parts, rows.add)
    if not quiet:
        print(result.summary, file=sys.stderr)

    origin = matching_options(options, result.readings[0])
    rows.schema["pattern"].metadata = {ORIGIN: json.dumps(origin, default=_plain)}
    if parts.shares_search:
        table = in_order(_shared_search(values, parts, rows.schema), parts.order)
    else:
        table = rows.frame(parts.order)
    return table if corpus.knows_documents else table.drop("documents")


def _shared_search(values: dict[str, Any], parts: Parts, schema: StructType) -> DataFrame:
    """Each task searches the whole corpus for its own share of the patterns."""
    from ._results import arrow_of

    spark, report, shares = parts.source.spark, parts.report, parts.rdd.getNumPartitions()
    gathered = spark.sparkContext.broadcast(parts.gathered)
    sides = ["files", "against"] if parts.source.has_against or "against" in values else ["files"]
    values = {**values, **dict.fromkeys(sides), "threads": b"1"}

    def search(numbers: Iterable[Any]) -> Iterator[Any]:
        quicken_later_tasks()
        for share in [number for batch in numbers for number in batch["id"].to_pylist()]:
            records = _core.packed_parts(gathered.value, share, shares, report)
            yield from map(arrow_of, batches_of("mine", values | dict.fromkeys(sides, records)))

    return spark.range(shares, numPartitions=shares).mapInArrow(search, schema)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)
