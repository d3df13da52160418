"""Mining on Spark."""

import json
import sys
from typing import TYPE_CHECKING, Any

from pyspark.sql import DataFrame
from pyspark.sql.types import StructType

from ..options import Kind, MineOptions
from ._call import check, fields_of, lead, source_of
from ._host import Host
from ._parts import Parts

if TYPE_CHECKING:
    from typing_extensions import Unpack

ORIGIN = "sentei.options"
"""In the metadata of the `pattern` column: the options that give its text a meaning, as JSON."""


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
    each row. The search runs at once, and its summary goes to standard error unless `quiet`.
    """
    import pyarrow as pa

    from .._words import option_words
    from ..pattern import matching_options

    own: dict[str, Any] = dict(options)
    check(kind, own)
    quiet = own.pop("quiet", False)
    corpus = source_of(source, column, kind, own, None)
    with Parts(corpus, partitions) as parts:
        host = _Batches(parts)
        lead(host, parts, ["mine", kind, *corpus.words, *option_words(own)])
    if not quiet:
        print(host.summary, file=sys.stderr)
    table = pa.Table.from_batches(host.batches)
    if not corpus.knows_documents and "documents" in table.column_names:
        table = table.drop_columns("documents")
    schema = StructType(fields_of(table.column_names))
    origin = matching_options(options, host.lost_words)
    schema["pattern"].metadata = {ORIGIN: json.dumps(origin, default=_plain)}
    return corpus.spark.createDataFrame(table, schema)


class _Batches(Host):
    """Keeps the rows in Arrow's form, which takes half the room of Python's."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.batches: list[Any] = []

    def write(self, data: bytes) -> None:
        import pyarrow as pa

        super().write(data)
        table = self.table()
        types = {"string": pa.string(), "long": pa.int64(), "double": pa.float64()}
        arrays = [
            pa.array(table[field.name], types[field.dataType.typeName()], from_pandas=True)
            for field in fields_of(table)
        ]
        self.batches.append(pa.record_batch(arrays, names=list(table)))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)
