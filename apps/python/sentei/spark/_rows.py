"""A worker's side of a DataFrame: it spools its rows to disk, so that it need not hold them."""

import bisect
import pickle
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from .. import _core
from .._strings import block_of
from ._source import Opened, Row


@dataclass(frozen=True)
class RowWriter:
    """Takes rows of a string, its class, and any values to keep beside its record."""

    name: str
    format: str
    """As `block_of` takes it."""
    head: str
    """The first rows of the DataFrame, which may name columns or show a separator for all."""
    has_classes: bool
    one_record_a_row: bool
    skips_invalid: bool

    @contextmanager
    def open(
        self, portion: bytes, rows: Iterable[Any], side: str, continues: bool
    ) -> Iterator[Opened]:
        """`side` is the class of all the rows, or empty."""
        with (
            tempfile.NamedTemporaryFile(prefix="sentei-") as file,
            tempfile.TemporaryFile() as kept,
        ):
            begin = file.write(self.head.encode())
            starts, nulls, classes = array("q"), set(), []
            line = 1
            for row in rows:
                if row[0] is None:
                    nulls.add(len(starts))
                block = "" if row[0] is None else block_of(row[0], self.format)
                starts.append(line)
                line += block.count("\n")
                file.write(block.encode())
                if self.has_classes:
                    classes.append(row[1])
                if self.one_record_a_row:
                    pickle.dump(row[2:], kept)
            file.flush()
            kept.seek(0)

            def with_classes(names: list[str]) -> bytes:
                return _core.with_rows(portion, file.name, begin, self.name, side, continues, names)

            counts = array("q", [0]) * len(starts)
            is_json = self.format in ("json", "words", "texts", "cells") and not nulls
            for start in starts if is_json else _core.record_lines(with_classes([])):
                counts[bisect.bisect(starts, start) - 1] += 1
            first = _core.records_before(portion) + 1
            dropped = self._check(counts, nulls, first)
            names = self._class_names(classes, counts, first)
            yield Opened(with_classes(names), self._kept(kept, counts), dropped)

    def _check(self, counts: Iterable[int], nulls: set[int], record: int) -> int:
        """Returns how many rows are left out as invalid."""
        dropped = 0
        for row, count in enumerate(counts):
            if count > 1 and self.one_record_a_row:
                raise _core.Error(
                    f"{self.name}: record {record}: its row holds {count} records, not one"
                )
            if row in nulls or (count == 0 and self.one_record_a_row):
                if not self.skips_invalid:
                    fault = "is null, or is not UTF-8 text" if row in nulls else "holds no record"
                    raise _core.Error(f"{self.name}: record {record}: its row {fault}")
                dropped += 1
            record += count
        return dropped

    def _class_names(self, classes: list[Any], counts: Iterable[int], first: int) -> list[str]:
        if not classes:
            return []
        from .._classes import class_names

        return class_names(
            (own for own, count in zip(classes, counts, strict=True) for _ in range(count)), first
        )

    def _kept(self, kept: IO[bytes], counts: Iterable[int]) -> Iterator[Row]:
        for count in counts if self.one_record_a_row else ():
            yield from [pickle.load(kept)] * count
