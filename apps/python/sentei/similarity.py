"""Finding similar trees."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from ._command import Command
from .options import Corpus, Path, SimilarityOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _table(name: str, corpora: list[Corpus], options: Mapping[str, Any]) -> pd.DataFrame:
    with Command([name], options) as command:
        for corpus in corpora:
            command.add_corpus(corpus, "trees")
        return command.frame()


def compare(left: Corpus, right: Corpus, **options: "Unpack[SimilarityOptions]") -> pd.DataFrame:
    """Scores each tree of `left` against the same tree of `right`."""
    return _table("compare", [left, right], options)


def nearest(
    corpus: Corpus, queries: Corpus, *, top: int = 10, **options: "Unpack[SimilarityOptions]"
) -> pd.DataFrame:
    """The `top` trees of the corpus for each query. Queries and records are numbered from 1."""
    return _table("nearest", [corpus, queries], {"top": top, **options})


def join(
    corpus: Corpus,
    *,
    within: int | None = None,
    min_score: float | None = None,
    groups: bool = False,
    **options: "Unpack[SimilarityOptions]",
) -> pd.DataFrame:
    """The pairs of trees `within` an edit distance or of `min_score`, or their `groups`."""
    return _table(
        "join", [corpus], {"within": within, "min_score": min_score, "groups": groups, **options}
    )


def grams(corpus: Corpus, **options: "Unpack[SimilarityOptions]") -> pd.DataFrame:
    """Each tree's pq-grams or pairs with their counts, or with `hashes` its sketch."""
    return _table("grams", [corpus], options)


@dataclass(frozen=True)
class Index:
    """A corpus of trees saved for repeated queries, in the file that `sentei index` makes.

    It serves as the corpus of `nearest`, `join` and `grams` too.
    """

    path: Path

    def __post_init__(self) -> None:
        os.stat(self.path)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    @classmethod
    def build(cls, corpus: Corpus, path: Path, **options: "Unpack[SimilarityOptions]") -> "Index":
        """Writes the file, which appears whole or not at all."""
        with Command(["index"], {**options, "output": os.path.abspath(path)}) as command:
            command.add_corpus(corpus, "trees")
            command.output()
        return cls(path)

    def nearest(
        self, queries: Corpus, *, top: int = 10, **options: "Unpack[SimilarityOptions]"
    ) -> pd.DataFrame:
        """As `sentei.nearest`, with the index's reading options and by default its measure."""
        return nearest(self, queries, top=top, **options)
