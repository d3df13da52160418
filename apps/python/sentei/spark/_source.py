"""Where a corpus comes from."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from pyspark import RDD
from pyspark.sql import SparkSession

Row = tuple[Any, ...]


@dataclass
class Opened:
    """A portion that is ready to read."""

    portion: bytes
    kept: Iterator[Row]
    """What goes beside each record, if anything does."""
    dropped_rows: int = 0


Opener = Callable[[int, bytes, Iterable[Any]], AbstractContextManager[Opened]]
"""Runs on a worker, with a partition's index, portion and contents."""


class Source(Protocol):
    files: list[bytes]
    """It has none if it is a DataFrame."""
    has_against: bool
    """Whether it brings both sides of a contrast."""
    knows_documents: bool
    holds_raw_text: bool
    """Whether a column does. Files show that themselves."""

    @property
    def spark(self) -> SparkSession: ...

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        """`size` is that of the files in bytes, and `count` is None for a default."""
