"""Has Spark encode the user's own columns for their way through a worker, and decode them after.

PySpark's objects would change them. A `datetime` loses which of the two hours at the end of summer
time it was, and has no year outside 1 to 9999. A `str` holds only valid UTF-8, and a `dict` neither
takes every key nor comes back in order.
"""

from typing import Any

from pyspark import RDD
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import (
    AnsiIntervalType,
    ArrayType,
    BinaryType,
    DataType,
    DateType,
    IntegerType,
    LongType,
    MapType,
    StringType,
    StructField,
    StructType,
    TimestampNTZType,
    TimestampType,
)

from .. import _core


def quoted(column: str) -> str:
    """So that Spark takes no dot in it for a path."""
    return "`" + column.replace("`", "``") + "`"


def sent(field: StructField) -> Column:
    """The column as it travels."""
    return _convert(sql.col(quoted(field.name)), field.dataType, back=False)


def in_transit(field: StructField) -> StructField:
    """The field of `sent`."""
    return StructField(field.name, _carrier(field.dataType), field.nullable, field.metadata)


def received(field: StructField) -> Column:
    """Undoes `sent`."""
    value = _convert(sql.col(quoted(field.name)), field.dataType, back=True)
    return value.alias(field.name, metadata=field.metadata)


def frame_beside(
    spark: SparkSession, rows: "RDD[Any]", kept: list[StructField], added: list[StructField]
) -> DataFrame:
    """Each row has its `kept` cells as they were sent, and then the `added` ones."""
    # Spark ignores case in names, and nodes or classes may differ in nothing else.
    fields = [
        StructField(f"_{place}", field.dataType, field.nullable, field.metadata)
        for place, field in enumerate([*kept, *added])
    ]
    own, rest = fields[: len(kept)], fields[len(kept) :]
    schema = StructType([*map(in_transit, own), *rest])
    table = spark.createDataFrame(rows, schema, verifySchema=False)
    table = table.select(*map(received, own), *(field.name for field in rest))
    return table.toDF(*(field.name for field in [*kept, *added]))


def refuse_taken(kept: list[StructField], added: list[StructField]) -> None:
    names = {field.name.lower() for field in added}
    if taken := [field.name for field in kept if field.name.lower() in names]:
        raise _core.UsageError(f"the DataFrame has a column {taken[0]!r} already; rename it")


def _carrier(own: DataType) -> DataType:
    if isinstance(own, TimestampType):
        return LongType()
    if isinstance(own, DateType):
        return IntegerType()
    if isinstance(own, StringType):
        return BinaryType()
    if isinstance(own, TimestampNTZType | AnsiIntervalType):
        return StringType()
    if isinstance(own, ArrayType):
        return ArrayType(_carrier(own.elementType), own.containsNull)
    if isinstance(own, MapType):
        return _carrier(_entries(own))
    return StructType(list(map(in_transit, own))) if isinstance(own, StructType) else own


def _entries(own: MapType) -> ArrayType:
    key = StructField("key", own.keyType, False)
    value = StructField("value", own.valueType, own.valueContainsNull)
    return ArrayType(StructType([key, value]), False)


def _convert(value: Column, own: DataType, back: bool) -> Column:
    """`own` is the type that the user gave it."""
    if _carrier(own) == own:
        return value
    if isinstance(own, TimestampType):
        return sql.timestamp_micros(value) if back else sql.unix_micros(value)
    if isinstance(own, DateType):
        return sql.date_from_unix_date(value) if back else sql.unix_date(value)
    if isinstance(own, ArrayType):
        return sql.transform(value, lambda one: _convert(one, own.elementType, back))
    if isinstance(own, MapType):
        if back:
            return sql.map_from_entries(_convert(value, _entries(own), back))
        return _convert(sql.map_entries(value), _entries(own), back)
    if isinstance(own, StructType):
        whole = value
        for field in own:
            if in_transit(field) != field:
                inner = _convert(value[field.name], field.dataType, back)
                whole = whole.withField(quoted(field.name), inner)
        return whole
    return value.cast(own if back else _carrier(own))
