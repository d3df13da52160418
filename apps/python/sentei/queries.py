"""Requests in the language of Grew."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from ._call import Call
from ._core import UsageError
from ._keywords import with_keywords
from .options import Path, QueryOptions, Source
from .pattern import Pattern

if TYPE_CHECKING:
    from typing_extensions import Unpack

_INHERITED = ("label", "no_subtypes", "unordered", "complete", "max_gap")
_ONLY_FOR_FIND = ("embedded", "ignore", "strip_functions", "unit")


def options_with(request: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Adds those that a mined pattern brings."""
    if not isinstance(request, str):
        raise TypeError("the request comes first, and then the corpus")
    if isinstance(request, Pattern):
        mined = request.origin.options
        for name in filter(mined.get, _ONLY_FOR_FIND):
            raise UsageError(f"only find takes a pattern that was mined with {name}")
        options = {**{name: mined.get(name) for name in _INHERITED}, **options}
    return dict(options)


def _call(request: str, corpus: Source, options: Mapping[str, Any], **arguments: Any) -> Call:
    own = options_with(request, options)
    return Call("query", own, None, request=str(request), files=corpus, **arguments)


@with_keywords
def query(request: str, corpus: Source, **options: "Unpack[QueryOptions]") -> pd.DataFrame:
    """A row for each match of a Grew request or a mined pattern, or with `group_by` each group."""
    call = _call(request, corpus, options)
    frame = call.frame()
    if (ids := call.traits.ids) is not None and "record" in frame:
        frame["id"] = [ids[record - 1] for record in frame["record"]]
    return frame


@with_keywords
def count_matches(request: str, corpus: Source, **options: "Unpack[QueryOptions]") -> int:
    """The number of rows that `query` would give."""
    return int(_call(request, corpus, options, count=True).result().text)


@with_keywords
def query_to_file(
    request: str,
    corpus: Source,
    path: Path,
    *,
    to: str | None = None,
    **options: "Unpack[QueryOptions]",
) -> str:
    """Writes the results as the command does, and returns its summary.

    The format is `to`, or else the extension, so `hits.conllu` gets the sentences that match.
    """
    return _call(request, corpus, options, output=os.path.abspath(path), to=to).result().summary
