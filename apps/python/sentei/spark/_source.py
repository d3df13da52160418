"""Where a corpus comes from."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol

from pyspark import RDD
from pyspark.sql import SparkSession

Row = tuple[Any, ...]
Opened = AbstractContextManager[tuple[bytes, Iterator[Row]]]
"""A portion that is ready to read, and what to keep beside each of its records."""
Opener = Callable[[int, bytes, Iterable[Any]], Opened]
"""Runs on a worker, with a partition's index, portion and contents."""


class Source(Protocol):
    words: list[str]
    """What a command is given as its files."""
    has_rows: bool

    @property
    def spark(self) -> SparkSession: ...

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        """`size` is that of the files in bytes, and `count` is None for a default."""

    def reword(self, message: str) -> str: ...
