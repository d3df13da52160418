"""Tells what the strings in a column are from the first of them."""

from .. import _core
from .._molecules import looks_like_smiles
from .._strings import block_of, format_of_blocks

_PLAIN = ("lines", "text", "csv", "table")
_ENDINGS = {
    "brackets": ")",
    "braces": "}",
    "newick": ";",
    "xml": ">",
    "json": "]",
    "json-list": "]",
    "objects": "}",
}
"""A file's format shows in its first line, but a sentence too may open with `(laughs)` or `<b>`."""


def format_of_strings(sample: list[str], kind: str, named: str | None) -> str:
    """As `block_of` takes it. `kind` is one of pattern, "text" for a model that splits raw text, or
    "" for a request."""
    if kind == "text" and not named:
        return format_of_blocks(sample) or "texts"
    is_linked = kind in ("trees", "graphs")
    text = "".join(block_of(one, "conllu") for one in sample)
    if kind == "graphs" and not named:
        _refuse_smiles(sample)
    try:
        format = _core.format_of("sequences" if kind in ("text", "") else kind, text, named or "")
    except _core.Error:
        if named or is_linked:
            raise
        return "texts"
    if named or is_linked:
        return "words" if format == "lines" else format
    closed = sum(one.rstrip().endswith(_ENDINGS.get(format, "")) for one in sample)
    return "texts" if format in _PLAIN or 2 * closed <= len(sample) else format


def _refuse_smiles(sample: list[str]) -> None:
    if sample and all(map(looks_like_smiles, sample)):
        raise _core.UsageError(
            "these strings look like SMILES; make molecules of them with RDKit, save those with "
            "sentei.Corpus, and pass the paths"
        )
