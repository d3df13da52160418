"""Makes and compares the tables of the Spark tests."""

import math


def rows_of(table, ordered=False):
    """With the header first. A missing number is None."""
    if hasattr(table, "collect"):
        rows = [tuple(row) for row in table.collect()]
    else:
        rows = [
            tuple(None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row)
            for row in table.itertuples(index=False)
        ]
    return [tuple(table.columns), *(rows if ordered else sorted(rows, key=repr))]


def assert_same(on_spark, alone, ordered=False):
    assert len(alone) > 0
    assert rows_of(on_spark, ordered) == rows_of(alone, ordered)


def frame_of(spark, strings, partitions=3):
    rdd = spark.sparkContext.parallelize([(one,) for one in strings], partitions)
    return spark.createDataFrame(rdd, "text string")
