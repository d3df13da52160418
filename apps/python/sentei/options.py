"""The keyword options. Each means what the command's option of that name does."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

Kind = Literal["itemsets", "sequences", "trees", "graphs"]
Path = str | PathLike[str]
Corpus = Any
"""A path, paths, or data in memory; docs/python.md lists the forms."""
Names = str | Sequence[str]
Conditions = Names | Mapping[str, Names]


class ReadOptions(TypedDict, total=False):
    format: str
    encoding: str
    separator: str
    skip_invalid: bool
    where: Conditions
    label: Names
    edges: Literal["both", "deprel", "side", "particle", "none"]
    no_subtypes: bool
    ignore: Conditions
    no_punct: bool
    unit: Literal["bunsetsu", "morpheme"]
    strip_functions: bool
    record: Names
    attributes: bool
    text: bool
    id_column: str
    item_column: str
    item_names: Sequence[str]
    threads: int
    quiet: bool


class MatchOptions(ReadOptions, total=False):
    max_gap: int
    embedded: bool
    unordered: bool
    directed: bool
    undirected: bool
    vertex_key: str
    edge_key: str


class MineOptions(MatchOptions, total=False):
    min_support: int | float | str
    min_size: int
    max_size: int
    min_documents: int
    top: int
    closed: bool
    maximal: bool
    contains: Names
    exclude: Names
    root: Names
    keep_punct: bool
    by: Literal["support", "chi2", "g2", "info-gain", "wracc"]
    per: Literal["records", "words", "documents"]
    min_score: float
    significant: float
    against: Corpus
    classes: Any
    class_key: str
    class_from: Literal["file", "folder"]
    sort: bool
    sort_by: str
    columns: Names


class RuleOptions(ReadOptions, total=False):
    min_support: int | float | str
    min_confidence: float
    min_lift: float
    min_size: int
    max_size: int
    max_consequent: int
    top: int
    sort: bool
    sort_by: str


class SimilarityOptions(ReadOptions, total=False):
    measure: Literal["grams", "pairs", "spaced-pairs", "edit"]
    p: int
    q: int
    set: bool
    hashes: int
    sketch: Literal["min-hash", "two-smallest"]
    seed: int
    min_size: int
    columns: Names
