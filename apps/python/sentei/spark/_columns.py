"""Typed columns as Spark's fields and Python's lists."""

from typing import Any

from pyspark.sql.types import ArrayType, DataType, DoubleType, LongType, StringType, StructField

from .._core import Batch, ColumnType

Table = dict[str, list[Any]]

_TYPES: dict[ColumnType, DataType] = {
    ColumnType.INTEGER: LongType(),
    ColumnType.REAL: DoubleType(),
    ColumnType.TEXT: StringType(),
    ColumnType.PATTERN: StringType(),
    ColumnType.INTEGERS: ArrayType(LongType()),
    ColumnType.TEXTS: ArrayType(StringType()),
}


def fields_of(batch: Batch) -> list[StructField]:
    return [StructField(column.name, _TYPES[column.type]) for column in batch.columns]


def lists_of(batch: Batch) -> Table:
    return {column.name: column.objects(str) for column in batch.columns}
