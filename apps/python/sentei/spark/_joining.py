"""A similarity join. The records are dealt out to shards, and each shard is joined alone."""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from pyspark.sql import DataFrame
from pyspark.sql.types import LongType, StructField, StructType

from .. import _core
from .._jobs import values_of
from .._keywords import with_keywords
from ..options import JoinOptions
from . import _parts
from ._call import check, lead, run_on, source_of
from ._columns import fields_of, lists_of
from ._kept import in_transit, quoted, received
from ._parts import Part, Parts
from ._session import refuse_connect
from ._source import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

_PARTS_A_BLOCK = 8
"""A join's parts are small, as one is held once for each band while it is dealt."""


@with_keywords
def join(
    source: Any,
    *,
    column: str | None = None,
    partitions: int | None = None,
    **options: "Unpack[JoinOptions]",
) -> DataFrame:
    """The pairs of `sentei.join`. With `hashes`, Min-Hash bands pick the candidates, which is far
    quicker on a very large corpus but may miss pairs.

    `left` and `right` number the records from 1. For a DataFrame, `columns` names columns of its
    own, to be shown for both sides.
    """
    own: dict[str, Any] = dict(options)
    check("trees", own)
    refuse_connect(source)
    kept = _kept_fields(source, own.pop("columns", None)) if isinstance(source, DataFrame) else []
    corpus = source_of(source, column, "trees", own, [field.name for field in kept])
    values = values_of("join", own)
    parts = Parts(corpus, partitions, max(_parts.PART_NODES // _PARTS_A_BLOCK, 1))
    schema = StructType(fields_of(lead("join", values, parts).table))

    spark, count = corpus.spark, parts.rdd.getNumPartitions()
    plan = _Bands.of(values, parts) if "hashes" in values else _Blocks.of(values, parts)
    dealt = spark.createDataFrame(
        parts.rdd.flatMap(plan.deal), "shard long, first long, records binary"
    )
    gathered = dealt.repartition(count, "shard").sortWithinPartitions("shard", "first")
    pairs = spark.createDataFrame(gathered.rdd.mapPartitions(partial(_pairs, plan)), schema)
    if not kept:
        return pairs

    rows = parts.rdd.flatMap(
        lambda part: ((i, *row) for i, row in enumerate(part.rows, part.first))
    )
    for side in ("left", "right"):
        fields = [StructField(f"{side}_{field.name}", field.dataType) for field in kept]
        carried = StructType([StructField(side, LongType()), *map(in_transit, fields)])
        table = spark.createDataFrame(rows, carried).select(side, *map(received, fields))
        pairs = pairs.join(table, side)
    shown = [f"{side}_{field.name}" for field in kept for side in ("left", "right")]
    return pairs.select(*schema.names, *map(quoted, shown))


def _kept_fields(frame: DataFrame, columns: Any) -> list[StructField]:
    names = columns.split(",") if isinstance(columns, str) else list(columns or ())
    if not set(names) <= set(frame.columns):
        raise _core.UsageError(f"columns must be among {frame.columns}")
    return [frame.schema[name] for name in names]


def _rows(values: dict[str, Any], records: _core.Data) -> Iterator[Row]:
    return zip(*lists_of(run_on("join", values, records).table).values(), strict=True)


@dataclass
class _Blocks:
    """The exact plan. The corpus is cut into blocks, and each two of them make a shard."""

    values: dict[str, Any]
    starts: list[int]
    """The number of the first record in each block."""

    @classmethod
    def of(cls, values: dict[str, Any], parts: Parts) -> "_Blocks":
        firsts = parts.rdd.map(lambda part: part.first).collect()
        # With n blocks there are about n * n / 2 shards, and each task should get two.
        wanted = 2 * math.isqrt(parts.rdd.getNumPartitions()) + 1
        return cls(values, firsts[:: min(max(len(firsts) // wanted, 1), _PARTS_A_BLOCK)])

    def _block(self, record: int) -> int:
        return bisect.bisect(self.starts, record) - 1

    def _shard(self, one: int, other: int) -> int:
        """The pairs within a block belong to its shard with the next block."""
        if one == other:
            other = (one + 1) % len(self.starts)
        return min(one, other) * len(self.starts) + max(one, other)

    def deal(self, part: Part) -> list[tuple[int, int, bytes]]:
        shards = {self._shard(self._block(part.first), other) for other in range(len(self.starts))}
        return [(shard, part.first, part.packed) for shard in shards]

    def pairs(self, shard: int, packed: list[bytes]) -> Iterator[Row]:
        for row in _rows(self.values, _core.packed_parts(packed, 0, 1)):
            if self._shard(self._block(row[0]), self._block(row[1])) == shard:
                yield row


@dataclass
class _Bands:
    """The plan with `hashes`. A shard gets the records that have some values in their bands."""

    values: dict[str, Any]
    shards: int

    @classmethod
    def of(cls, values: dict[str, Any], parts: Parts) -> "_Bands":
        dealt_nodes = parts.nodes * _core.bands_of_join(values)
        return cls(values, max(parts.rdd.getNumPartitions(), dealt_nodes // _parts.PART_NODES))

    def deal(self, part: Part) -> list[tuple[int, int, bytes]]:
        dealt = _core.deal_for_join(part.packed, {**self.values, "threads": b"1"}, self.shards)
        return [(shard, part.first, records) for shard, records in dealt]

    def pairs(self, shard: int, packed: list[bytes]) -> Iterator[Row]:
        return _rows(self.values, _core.packed_parts(packed, shard, self.shards))


def _pairs(plan: _Blocks | _Bands, dealt: Iterable[Any]) -> Iterator[Row]:
    for shard, rows in itertools.groupby(dealt, lambda row: row.shard):
        yield from plan.pairs(shard, [bytes(row.records) for row in rows])
