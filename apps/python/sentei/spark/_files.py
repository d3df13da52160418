"""A corpus in files that every worker can open."""

import glob
import os
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from pyspark import RDD
from pyspark.sql import SparkSession

from .. import _core
from ._session import session
from ._source import Opened, Opener

_PORTION_BYTES = 128 << 20


class Files:
    has_against = False
    knows_documents = True
    holds_raw_text = False

    def __init__(self, paths: list[str]) -> None:
        self.files = list(map(os.fsencode, paths))

    @property
    def spark(self) -> SparkSession:
        return session()

    def partition(self, size: int, count: int | None) -> tuple["RDD[Any]", Opener]:
        context = self.spark.sparkContext
        count = count or max(context.defaultParallelism, size // _PORTION_BYTES + 1)
        return context.parallelize([], count), _open


def _open(index: int, portion: bytes, nothing: Iterable[Any]) -> AbstractContextManager[Opened]:
    # Spark keeps a Python worker for the next task only if it has run through its input.
    return nullcontext(Opened(portion, iter(list(nothing))))


def paths_in(source: Any) -> list[str]:
    named = source if isinstance(source, list | tuple) and source else [source]
    paths: list[str] = []
    for one in named:
        if not isinstance(one, str | os.PathLike):
            raise TypeError(f"a source is paths or a Spark DataFrame, not {type(one)}")
        path = os.fspath(one)
        if re.match(r"\w+://", path):
            raise _core.UsageError(f"{path} is no path; read it with Spark, and pass the DataFrame")
        paths += [path] if os.path.exists(path) else sorted(glob.glob(path)) or [path]
        os.stat(paths[-1])
    return [os.path.join(".", path) if path == "-" else path for path in paths]
