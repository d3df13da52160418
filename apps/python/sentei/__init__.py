"""Exact mining of itemsets, sequences, trees and graphs, with classifiers and tree similarity.

Functions take the options of the `sentei` command, with `_` for `-`, and return DataFrames.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import spark as spark
    from ._core import Error as Error
    from ._core import UsageError as UsageError
    from .association import rules as rules
    from .association import rules_to_file as rules_to_file
    from .association import suggest as suggest
    from .classifier import PatternBoostClassifier as PatternBoostClassifier
    from .corpus import Corpus as Corpus
    from .corpus import Record as Record
    from .criteria import Candidate as Candidate
    from .criteria import Verdict as Verdict
    from .exploring import Explorer as Explorer
    from .exploring import explore as explore
    from .matching import features as features
    from .matching import find as find
    from .mining import count as count
    from .mining import iter_mine as iter_mine
    from .mining import mine as mine
    from .mining import mine_to_file as mine_to_file
    from .neighbors import TreeNeighborsTransformer as TreeNeighborsTransformer
    from .parsing import parse as parse
    from .pattern import Pattern as Pattern
    from .pattern import draw as draw
    from .queries import count_matches as count_matches
    from .queries import query as query
    from .queries import query_to_file as query_to_file
    from .regressor import PatternBoostRegressor as PatternBoostRegressor
    from .similarity import Index as Index
    from .similarity import compare as compare
    from .similarity import dedup as dedup
    from .similarity import distances as distances
    from .similarity import grams as grams
    from .similarity import join as join
    from .similarity import nearest as nearest
    from .sketches import Sketch as Sketch
    from .sketches import sketch as sketch
    from .summaries import summary as summary
    from .summaries import summary_to_file as summary_to_file
    from .vectorizers import PatternVectorizer as PatternVectorizer
    from .vectorizers import PqGramVectorizer as PqGramVectorizer

# Modules load on first use, so the command starts at once and scikit-learn is needed only by those
# who ask for an estimator.
_NAMES = {
    "_core": ["Error", "UsageError"],
    "association": ["rules", "rules_to_file", "suggest"],
    "corpus": ["Corpus", "Record"],
    "criteria": ["Candidate", "Verdict"],
    "exploring": ["Explorer", "explore"],
    "matching": ["features", "find"],
    "mining": ["count", "iter_mine", "mine", "mine_to_file"],
    "summaries": ["summary", "summary_to_file"],
    "parsing": ["parse"],
    "pattern": ["Pattern", "draw"],
    "queries": ["count_matches", "query", "query_to_file"],
    "similarity": ["Index", "compare", "dedup", "distances", "grams", "join", "nearest"],
    "neighbors": ["TreeNeighborsTransformer"],
    "sketches": ["Sketch", "sketch"],
    "classifier": ["PatternBoostClassifier"],
    "regressor": ["PatternBoostRegressor"],
    "vectorizers": ["PatternVectorizer", "PqGramVectorizer"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}


if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("._core", __name__).version
        if name in ("options", "spark"):
            return import_module(f".{name}", __name__)
        if name not in _MODULES:
            raise AttributeError(f"module 'sentei' has no attribute {name!r}")
        try:
            return getattr(import_module(f".{_MODULES[name]}", __name__), name)
        except ModuleNotFoundError as error:
            if error.name != "sklearn":
                raise
            advice = f"sentei.{name} needs scikit-learn; install that with pip or conda"
            raise ModuleNotFoundError(advice, name=error.name) from None


def __dir__() -> list[str]:
    return sorted(_MODULES)
