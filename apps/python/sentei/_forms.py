"""Decides what data in memory is, and writes it in a format that the readers are then told.

Objects of optional libraries are known by what they have, so none of those is imported.
"""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ._core import Error, UsageError
from ._elements import ElementNames, is_element, xml_of_elements
from ._graphs import graphml_of_graph, gspan_of_graph, is_directed, is_graph, keys_in, settled_keys
from ._items import items_in
from ._molecules import is_molecule, looks_like_smiles, properties_of
from ._parsed import (
    conllu_of_doc,
    faults_of_docs,
    nested_tree,
    penn_of_tree,
)
from ._strings import block_of, format_of_blocks
from ._tables import (
    cells_present,
    column_named,
    contradicting_times,
    is_one_hot,
    items_by_id,
    labels_of_cell,
    missing_value,
    values_by_id,
)

_OF_TABLES = ("text_column", "class_column", "time_column")
OF_DATA = ("vertex_key", "edge_key", "id_column", "item_column")
"""The options that Python applies to data in memory before a job reads it."""

_LINKED = ("trees", "graphs")
_UNPARSED = "need parsed text, such as spaCy Docs or bracket strings"
_SMILES = "these strings look like SMILES; make molecules of them with RDKit's Chem.MolFromSmiles"


@dataclass
class Traits:
    """What Python knows of data in memory that its text does not tell."""

    is_unpacked: bool = False
    """Whether it came from memory at all."""
    is_words: bool = False
    ids: list[object] | None = None
    items: Iterable[Any] = ()
    """The user's own objects that its labels spell. They are found only when asked for."""
    settings: dict[str, list[str]] = field(default_factory=dict)
    """The options of `OF_DATA` that made its records and labels, with their defaults spelt out."""
    given_keys: dict[str, list[str]] = field(default_factory=dict)
    """Those of `vertex_key` and `edge_key` that the user chose."""
    refusals: dict[str, tuple[type[Exception], str]] = field(default_factory=dict)
    """The kinds of pattern that it cannot serve, each with its error."""

    def check(self, kind: str | None) -> None:
        if kind in self.refusals:
            error, message = self.refusals[kind]
            raise error(message)

    def take_settings(self, options: dict[str, Any]) -> None:
        """Takes the options that a `Corpus` has applied already. They cannot be changed."""
        options.pop("item_names", None)
        for name in OF_DATA:
            wanted, own = options.pop(name, None), self.settings.get(name)
            if wanted is None or own is None:
                continue
            keys = keys_in(wanted, own) if isinstance(wanted, Iterable) else [wanted]
            if list(map(str, keys)) != list(map(str, own)):
                raise UsageError(
                    f"this Corpus was made with {name}={own}; for {wanted!r}, give that option "
                    "to sentei.Corpus"
                )


class Text:
    """A corpus as the lines of a file, with the number of records that it must come to."""

    def __init__(
        self, format: str, parts: Iterable[str], records: int | None, **traits: Any
    ) -> None:
        self.format, self.parts, self.records = format, parts, records
        self.traits = Traits(is_unpacked=True, **traits)
        self.options: dict[str, Any] = {}

    def refusing(
        self, kinds: Iterable[str], message: str, error: type[Exception] = Error
    ) -> "Text":
        """The kind stands in the message as KIND."""
        self.traits.refusals |= {kind: (error, message.replace("KIND", kind)) for kind in kinds}
        return self


@dataclass(frozen=True)
class Data:
    """Records in memory, whatever they look like, in a form that `form_of` gave."""

    records: Any
    form: str = ""
    columns: list[Any] | None = None
    """The items of a one-hot table, whatever it calls them itself."""


def paths_of(corpus: Any) -> list[str] | None:
    """The files that `corpus` names, or None if it is data."""

    def is_path(one: object) -> bool:
        if not isinstance(one, str):
            return isinstance(one, os.PathLike)
        return (
            os.path.exists(one)
            or re.fullmatch(r"[^\s({]\S*\.[A-Za-z]\w*|\.{0,2}/\S+", one) is not None
        )

    if isinstance(corpus, str):
        is_data = re.match(r"\s*[({<]|.*\n", corpus) and not os.path.exists(corpus)
        return None if is_data else [corpus]
    if isinstance(corpus, os.PathLike):
        return [os.fspath(corpus)]
    if isinstance(corpus, list | tuple) and corpus and all(map(is_path, corpus)):
        return [os.fspath(one) for one in corpus]
    return None


def form_of(corpus: Any, kind: str | None) -> str:
    """Settles what data could be taken for: "one-hot" or "items", "trees" or "words"; else ""."""
    if isinstance(corpus, np.ndarray) and corpus.ndim == 2 and corpus.dtype.kind in "biufO":
        if kind in ("itemsets", None) and is_one_hot(corpus):
            return "one-hot"
        return "" if corpus.dtype.kind == "O" else "items"
    is_listed = isinstance(corpus, list | tuple | pd.Series | np.ndarray) and len(corpus) > 0
    if is_listed and all(isinstance(one, str) for one in corpus):
        if kind in _LINKED:
            return "trees"
        # Where words are expected, a remark in brackets is not enough to make a tree.
        shape = r"\s*(\(.*\(.*\)|\{.*\})\s*" if kind else r"\s*(\(.*\)|\{.*\})\s*"
        return "trees" if all(re.fullmatch(shape, one, re.S) for one in corpus) else "words"
    return ""


def text_of(corpus: Any, kind: str | None, options: dict[str, Any]) -> Text:
    """Takes from `options` those that describe the data. Without a `kind`, it is for any."""
    form = ""
    if isinstance(corpus, Data):
        if corpus.columns is not None:
            options.pop("item_names", None)
            return _one_hot(corpus.records, corpus.columns)
        corpus, form = corpus.records, corpus.form
    if isinstance(corpus, str):
        return Text("", [corpus], None)
    if isinstance(corpus, pd.DataFrame):
        keeps_order = options.get("time_column") == "none" and "none" not in corpus.columns
        if keeps_order:
            del options["time_column"]
        joins_ids = isinstance(options.get("id_column"), list)
        if any(map(options.get, _OF_TABLES)) or joins_ids or options.get("format") == "table":
            options.update({"time_column": "none"} if keeps_order else {})
            return _as_csv(corpus, options)
        return _table(corpus, options, keeps_order)
    if (
        isinstance(corpus, np.ndarray)
        and corpus.ndim == 2
        and corpus.dtype.kind in "OU"
        and corpus.shape[1] == 1
        and not is_one_hot(corpus)
    ):
        corpus = corpus[:, 0]
    if sparse.issparse(corpus) or (
        isinstance(corpus, np.ndarray)
        and ("item_names" in options or (form or form_of(corpus, kind)) == "one-hot")
    ):
        return _one_hot(corpus, options.pop("item_names", range(corpus.shape[1])))
    if hasattr(corpus, "has_annotation"):
        corpus = corpus.sents
    elif is_graph(corpus) or _is_tree(corpus) or is_element(corpus):
        corpus = [corpus]
    elif (
        isinstance(corpus, Mapping | bytes | io.IOBase)
        or hasattr(corpus, "ngroups")
        or not isinstance(corpus, Iterable)
    ):
        raise TypeError(f"a {type(corpus).__name__} is no corpus; give a path or a list of records")
    records = [list(one) if isinstance(one, Iterator) else one for one in corpus]
    if records and is_element(records[0]):
        xml, names = xml_of_elements(records)
        given = options.get("record") or []
        # An earlier corpus of the same call may have put its own names there.
        is_users = bool(given) and not isinstance(given, ElementNames)
        text = Text("xml", [xml], None if is_users else len(records))
        if not is_users:
            text.options["record"] = ElementNames(sorted({*given, *names}))
        return text
    return _records(records, kind, form or form_of(records, kind), options)


def _as_csv(frame: pd.DataFrame, options: dict[str, Any]) -> Text:
    """The library reads its columns as it does a file's."""
    options.update(separator=",", header=True)
    return Text(options.pop("format", None) or "csv", [frame.to_csv(index=False)], None)


def _is_tree(record: object) -> bool:
    return hasattr(record, "treepositions")


def _records(records: list[Any], kind: str | None, form: str, options: dict[str, Any]) -> Text:
    if is_molecule(next((one for one in records if one is not None), None)):
        return _molecules(records, kind, options)
    for number, record in enumerate(records, 1):
        if (
            not isinstance(record, Iterable)
            or isinstance(record, bytes)
            or (isinstance(record, Mapping) and not is_graph(record))
        ):
            raise TypeError(f"record {number} is {record!r:.60}, which is no record")
        if isinstance(record, str) != isinstance(records[0], str):
            raise TypeError(f"records 1 and {number} are of different types")
    size = len(records)
    first = records[0] if records else []
    if is_graph(first):
        return _graphs(records, kind, options)
    if isinstance(first, str):
        return _strings(records, kind, form, options)
    if hasattr(first, "vocab"):
        text = Text("conllu", conllu_of_doc(records, "lemma" in str(options.get("label"))), size)
        fault = faults_of_docs(records)
        return text.refusing(_LINKED, fault) if fault else text
    if _is_tree(first):
        if (trees := penn_of_tree(records)) is not None:
            return Text("brackets", trees, size)
        if kind not in ("itemsets", "sequences"):
            return _lists(list(map(nested_tree, records))).refusing(
                ("itemsets", "sequences"),
                "these trees have spaces or brackets in labels; for KIND, hold their leaves()",
            )
        records = [tree.leaves() for tree in records]
    if any(isinstance(one, set | frozenset) for one in records):
        return _lists(records).refusing(
            ["sequences"], "a set has no order, so it is no sequence", TypeError
        )
    return _lists(records)


def _lists(records: list[Any]) -> Text:
    lines = _json_lines(records)
    return Text("json", lines, len(records), items=items_in(records))


def _molecules(records: list[Any], kind: str | None, options: dict[str, Any]) -> Text:
    for number, record in enumerate(records, 1):
        if record is None and not options.get("skip_invalid"):
            raise Error(
                f"record {number} is None, which RDKit gives for what it cannot parse; "
                "skip_invalid leaves such records out"
            )
        if record is not None and not is_molecule(record):
            raise TypeError(f"record {number} is {record!r:.60}, which is no molecule")
    return _graphs(records, kind, options)


def _graphs(graphs: list[Any], kind: str | None, options: dict[str, Any]) -> Text:
    present = [graph for graph in graphs if graph is not None]
    directions = set(map(is_directed, present))
    if len(directions) > 1:
        raise Error("some of the graphs are directed and some are not")
    given = {name: options.pop(name, None) for name in ("vertex_key", "edge_key")}
    edge_key = "" if options.get("edges") == "none" else given["edge_key"]
    keys = settled_keys(present, given["vertex_key"], edge_key)
    settings = dict(zip(given, keys, strict=True))
    given_keys = {name: own for name, own in settings.items() if given[name] is not None}
    # A corpus that may be saved must tell its direction itself, and the keys of its molecules.
    apart = given_keys if kind is None and is_molecule(present[0]) else {}
    needs_graphml = (kind is None and True in directions) or any(
        one is None or (is_molecule(one) and properties_of(one)) for one in graphs
    )
    if needs_graphml or apart:
        text = Text("graphml", graphml_of_graph(graphs, keys, apart), len(graphs))
    else:
        text = Text("gspan", gspan_of_graph(graphs, *keys), len(graphs))
    text.traits.settings, text.traits.given_keys = settings, given_keys
    text.options.update(apart)
    if kind == "graphs" and not (options.get("directed") or options.get("undirected")):
        text.options["directed"] = directions.pop()
    return text


def _strings(strings: list[str], kind: str | None, form: str, options: dict[str, Any]) -> Text:
    is_unnamed = not options.get("format")
    are_smiles = is_unnamed and kind in ("graphs", None) and all(map(looks_like_smiles, strings))
    if are_smiles and kind:
        raise Error(_SMILES)
    are_xml = is_unnamed and all(
        re.fullmatch(r"\s*<.*(</[^<>]+|/)>\s*", one, re.S) for one in strings
    )
    if are_xml and kind in _LINKED:
        return Text("xml", strings, None if options.get("record") else len(strings))
    if form == "trees":
        for number, one in enumerate(strings, 1):
            if not one.strip():
                raise Error(f"record {number} is empty, and so is no tree")
    # The first string may hold only comments.
    format = options.get("format") or format_of_blocks(strings[:2])
    if not format and form == "trees":
        if not re.search(r"[({]", strings[0]):
            raise Error(f"{kind} {_UNPARSED}")
        format = "braces" if strings[0].rstrip().endswith("}") else "brackets"
    if format in ("", "lines"):
        options.pop("format", None)
        words = [re.findall(r"\S+", one, re.ASCII) for one in strings]
        # Unless "lines" keeps their tokens, strings stay whole for a classifier to split.
        lines = _json_lines(words if format else strings)
        text = Text("json", lines, len(strings), items=items_in(words), is_words=True)
        hint = "; for XML, make the Corpus with format='xml'" if are_xml else ""
        text.refusing(_LINKED, f"KIND {_UNPARSED}{hint}")
        return text.refusing(["graphs"], _SMILES) if are_smiles else text
    records = None if format == "text" else len(strings)
    return Text(format, (block_of(one, format) for one in strings), records)


def _json_lines(records: Iterable[Any]) -> Iterator[str]:
    def plain(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, set | frozenset):
            return sorted(value, key=str)
        if isinstance(value, Iterable) and not isinstance(value, bytes):
            return list(value)
        if value is pd.NA or value is pd.NaT:
            return None
        return str(value)

    encode = json.JSONEncoder(default=plain, ensure_ascii=False, allow_nan=False).encode
    for number, record in enumerate(records, 1):
        try:
            yield encode(record) + "\n"
        except ValueError:
            raise missing_value(number) from None


def _one_hot(table: Any, names: Iterable[object]) -> Text:
    rows = cells_present(table)
    names = list(names)
    labels = np.array([json.dumps(str(name)) for name in names], dtype=object)
    if len(labels) != table.shape[1]:
        raise Error(f"item_names has {len(labels)} names for {table.shape[1]} columns")
    items = labels[rows.indices].tolist()
    starts = rows.indptr.tolist()
    lines = (f"[{','.join(items[a:b])}]\n" for a, b in zip(starts, starts[1:], strict=False))
    return Text("json", lines, table.shape[0], items=names).refusing(
        ("sequences", *_LINKED), "a one-hot table holds itemsets, not KIND"
    )


def _table(table: pd.DataFrame, options: dict[str, Any], keeps_order: bool) -> Text:
    id_column, item_column = options.pop("id_column", None), options.pop("item_column", None)
    if id_column is None and item_column is None:
        return _one_hot(table, table.columns)
    given = {
        name: [str(column)]
        for name, column in (("id_column", id_column), ("item_column", item_column))
        if column is not None
    }
    id_column, item_column = column_named(table, id_column), column_named(table, item_column)
    records = items_by_id(table, id_column, item_column)
    ids = list(records)
    for option in ("classes", "groups", "sample_weight"):
        if not isinstance(options.get(option), bool | None):
            options[option] = values_by_id(option, options[option], table, id_column, ids)
    lines = _json_lines(list(map(labels_of_cell, cells)) for cells in records.values())
    text = Text("json", lines, len(ids), ids=ids, items=items_in(records.values(), True))
    text.traits.settings = given
    times = None if keeps_order else contradicting_times(table, id_column, item_column)
    if times is not None:
        text.refusing(
            ["sequences"],
            f"the rows of an id are not in the order of {times!r}; give that as time_column, or "
            'give "none" to keep the order of the rows',
        )
    return text.refusing(_LINKED, "a table of ids and items holds no KIND")
