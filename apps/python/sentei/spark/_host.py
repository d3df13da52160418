"""Runs a native command on the calling thread, which is where Spark's own calls belong."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

from .. import _core


class Host:
    """Keeps the command's table, and what it said."""

    criterion = None
    takes_packed_rows = True

    def __init__(self, split: object) -> None:
        """`split` has those methods of `Split` in apps/cli/host.h that the command calls."""
        self.split = split
        self.notes: list[str] = []
        self.summary = ""
        self.lost_words = False
        self._columns = _core.Columns()

    def run(self, words: Iterable[str], files: Mapping[str, str] | None = None) -> None:
        """`files` holds the text of each file that a word names by its key."""
        with tempfile.TemporaryDirectory(prefix="sentei-") as folder:
            paths = {key: os.path.join(folder, key.strip("<>")) for key in files or {}}
            for key, text in (files or {}).items():
                with open(paths[key], "w", encoding="utf-8", newline="") as file:
                    file.write(text)
            try:
                _core.run([os.fsencode(paths.get(word, word)) for word in words], self)
            except _core.Error as error:
                raise type(error)(str(error).replace(folder + os.sep, "")) from None

    def table(self) -> dict[str, list[Any]]:
        """The rows since the last call, by column."""
        columns = {}
        for name, code, values in self._columns.take():
            numbers = memoryview(values).cast("d") if code else None
            columns[name] = (
                values if numbers is None else list(map(int if code == "i8" else float, numbers))
            )
        return columns

    # The command calls the rest.

    def observe(self, layers: list[str], records: int, lost_words: bool) -> None:
        self.lost_words = lost_words

    def write(self, data: bytes) -> None:
        self._columns.feed(data, str)

    def show(self, news: str) -> None:
        """Spark shows its own progress."""

    def note(self, message: str) -> None:
        self.notes.append(message)

    def summarise(self, summary: str) -> None:
        self.summary = summary


class OnRecords:
    """A worker's: the corpus is some packed records."""

    def __init__(self, packed: list[bytes]) -> None:
        self._packed = packed

    def read(self, files: list[bytes], options: bytes) -> tuple[None, list[bytes]]:
        return None, self._packed
