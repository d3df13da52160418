"""Looking up given patterns."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import sparse

from . import _core
from ._call import Call
from ._forms import Data, paths_of
from ._frames import columns_of
from ._graph_patterns import text_of_graph
from ._graphs import is_graph
from ._inputs import keys_of
from ._keywords import with_keywords
from ._running import warn
from .options import FindOptions, Kind, MatchOptions, Source
from .pattern import Pattern

if TYPE_CHECKING:
    from typing_extensions import Unpack

Patterns = str | frozenset[Any] | Iterable[str | frozenset[Any]] | pd.DataFrame

# How a corpus is stored, or which part of it is meant, says nothing about another corpus.
_OF_ONE_CORPUS = {"format", "encoding", "separator", "skip_invalid", "where"}
_OF_TABLES = {"id_column", "item_column", "item_names"}


def texts_of(patterns: Patterns) -> list[str]:
    if isinstance(patterns, pd.DataFrame):
        return list(patterns["pattern"])
    listed: Iterable[Any] = [patterns] if _is_one(patterns) else patterns
    return [_text_of_side(one) if isinstance(one, frozenset) else one for one in listed]


def with_graphs_spelt(kind: Kind, patterns: Any, corpus: Source, options: Mapping[str, Any]) -> Any:
    """NetworkX graphs and RDKit molecules become pattern text."""
    if isinstance(patterns, str | frozenset | pd.DataFrame):
        return patterns
    listed = [patterns] if is_graph(patterns) else list(patterns)
    if kind != "graphs" and any(map(is_graph, listed)):
        raise _core.UsageError(f"a graph is no pattern of {kind}")
    options = {**options, **keys_of(corpus)}
    texts = [text_of_graph(one, options) if is_graph(one) else one for one in listed]
    return texts[0] if is_graph(patterns) else texts


def _is_one(patterns: Patterns) -> bool:
    """A frozenset is the side of a rule, unless it holds the texts of patterns."""
    if isinstance(patterns, frozenset):
        return not all(re.fullmatch(r"[({<].*[)}>]", str(one), re.S) for one in patterns)
    return isinstance(patterns, str)


def _text_of_side(items: frozenset[Any]) -> str:
    labels = (
        label if re.fullmatch(r"[\w=.+-]+", label) else json.dumps(label, ensure_ascii=False)
        for label in sorted(map(str, items))
    )
    return "{" + " ".join(labels) + "}"


def with_origin(texts: list[str], corpus: Source, options: Mapping[str, Any]) -> dict[str, Any]:
    if not texts or not isinstance(texts[0], Pattern):
        return dict(options)
    records = corpus.records if isinstance(corpus, Data) else corpus
    is_table = len(getattr(records, "shape", ())) == 2 or paths_of(corpus) is not None
    return {**inherited(texts[0].origin.options, is_table), **options}


def inherited(options: Mapping[str, Any], is_table: bool) -> dict[str, Any]:
    foreign = _OF_ONE_CORPUS if is_table else _OF_ONE_CORPUS | _OF_TABLES
    return {name: value for name, value in options.items() if name not in foreign}


def pattern_lines(texts: list[str]) -> list[str]:
    lines = [" ".join(text.splitlines()).replace("\t", " ") for text in texts]
    if not all(line.strip() for line in lines):
        raise ValueError("a pattern is empty")
    return lines


def obstacles_warning(obstacles: str, patterns: int) -> str:
    """Where only one pattern was given, the library tells just the cause."""
    start = "the pattern cannot occur: " if patterns == 1 else ""
    return f"{start}{obstacles}; plain strings do not bring the options that they were mined with"


def _look_up(
    job: str, kind: Kind, corpus: Source, texts: list[str], options: Mapping[str, Any]
) -> Call:
    own = with_origin(texts, corpus, options)
    return Call(job, own, kind, files=corpus, patterns=pattern_lines(texts))


def _warn_of_obstacles(result: _core.Result, texts: list[str]) -> None:
    if result.impossible_patterns and not isinstance(texts[0], Pattern):
        warn(obstacles_warning(result.obstacles, len(texts)))


@with_keywords
def find(
    kind: Kind, patterns: Patterns, corpus: Source, **options: "Unpack[FindOptions]"
) -> pd.DataFrame:
    """A row for each record that holds a pattern, with the matched words marked in its text.

    Mined patterns bring the options that they were mined with, such as `label`. A NetworkX
    graph or an RDKit molecule serves as a pattern of graphs.
    """
    patterns = with_graphs_spelt(kind, patterns, corpus, options)
    texts = texts_of(patterns)
    call = _look_up("find", kind, corpus, texts, options)
    frame = call.frame()
    _warn_of_obstacles(call.outcome, texts)
    if (ids := call.traits.ids) is not None and "record" in frame:
        frame["id"] = [ids[record - 1] for record in frame["record"]]
    return frame.drop(columns="pattern") if _is_one(patterns) else frame


@with_keywords
def features(
    kind: Kind, corpus: Source, patterns: Patterns, **options: "Unpack[MatchOptions]"
) -> sparse.csr_matrix:
    """A row for each record and a column for each pattern, with 1.0 where the record holds it."""
    texts = texts_of(with_graphs_spelt(kind, patterns, corpus, options))
    result = _look_up("features", kind, corpus, texts, options).result()
    _warn_of_obstacles(result, texts)
    held = columns_of(result.table)["features"]
    places, starts = (np.frombuffer(own, np.int64) for own in (held.integers(), held.list_starts()))
    shape = len(starts) - 1, len(texts)
    return sparse.csr_matrix((np.ones(len(places)), places, starts), shape=shape)
