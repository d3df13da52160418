"""NetworkX graphs and RDKit molecules as the text of a corpus."""

import html
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ._core import Error
from ._molecules import ATOM_KEYS, BOND_KEYS, is_molecule, properties_of

Keys = str | Iterable[str] | None
"""The attributes that make a label. None asks for the default, and "" for no label."""
Elements = tuple[list[tuple[int, str]], list[tuple[int, int, str]]]
"""The labelled vertices and edges of one graph."""


def is_graph(record: object) -> bool:
    return hasattr(record, "is_multigraph") or is_molecule(record)


def is_directed(graph: Any) -> bool:
    return not is_molecule(graph) and bool(graph.is_directed())


def keys_in(wanted: str | Iterable[str], names: Iterable[str]) -> list[str]:
    """A string is the name of one attribute, or else several with commas between them."""
    if not isinstance(wanted, str):
        return list(wanted)
    return [wanted] if wanted in names else [key.strip() for key in wanted.split(",") if key]


def _keys(names: Iterable[str], wanted: Keys, option: str) -> list[str]:
    """As in GraphML: those asked for, or `label`, or the only one."""
    names = set(names)
    if wanted is None and ("label" in names or len(names) <= 1):
        return ["label"] if "label" in names else list(names)
    if wanted is not None and set(keys := keys_in(wanted, names)) <= names:
        return keys
    raise Error(f"name the attribute that holds the label with {option}: {sorted(names)}")


def _label(data: Mapping[str, Any], keys: list[str], missing: str) -> str:
    if len(keys) <= 1:
        return str(data.get(keys[0], missing)) if keys else missing
    values = (str(data.get(key, "")) for key in keys)
    return ",".join(value.replace("\\", "\\\\").replace(",", "\\,") for value in values)


def settled_keys(graphs: Sequence[Any], vertex_key: Keys, edge_key: Keys) -> list[list[str]]:
    """The attributes that label vertices, and those that label edges."""
    if is_molecule(graphs[0]):
        return [
            _keys(ATOM_KEYS, "element" if vertex_key is None else vertex_key, "vertex_key"),
            _keys(BOND_KEYS, "type" if edge_key is None else edge_key, "edge_key"),
        ]
    vertex_names = {name for graph in graphs for data in graph.nodes.values() for name in data}
    edge_names = {name for graph in graphs for data in graph.edges.values() for name in data}
    return [_keys(vertex_names, vertex_key, "vertex_key"), _keys(edge_names, edge_key, "edge_key")]


def _of_networks(
    graphs: Sequence[Any], vertex_keys: list[str], edge_keys: list[str]
) -> Iterator[Elements]:
    for graph in graphs:
        numbered = all(isinstance(vertex, int) and vertex >= 0 for vertex in graph)
        ids = {vertex: vertex if numbered else i for i, vertex in enumerate(graph, 1)}
        yield (
            [(ids[v], _label(data, vertex_keys, "_")) for v, data in graph.nodes(data=True)],
            [
                (ids[a], ids[b], _label(data, edge_keys, ""))
                for a, b, data in graph.edges(data=True)
            ],
        )


def _labeller(table: Mapping[str, Callable[[Any], str]], keys: list[str]) -> Callable[[Any], str]:
    getters = [table[key] for key in keys]
    return lambda part: ",".join([get(part) for get in getters])


def _of_molecules(
    molecules: Sequence[Any], vertex_keys: list[str], edge_keys: list[str]
) -> Iterator[Elements]:
    of_atom, of_bond = _labeller(ATOM_KEYS, vertex_keys), _labeller(BOND_KEYS, edge_keys)
    for molecule in molecules:
        atoms = map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms()))
        bonds = map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
        yield (
            list(enumerate(map(of_atom, atoms))),
            [(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), of_bond(bond)) for bond in bonds],
        )


def elements_of(graphs: Sequence[Any], vertex_key: Keys, edge_key: Keys) -> Iterator[Elements]:
    convert = _of_molecules if is_molecule(graphs[0]) else _of_networks
    return convert(graphs, *settled_keys(graphs, vertex_key, edge_key))


def gspan_of_graph(graphs: Sequence[Any], *keys: Keys) -> Iterator[str]:
    for number, (vertices, edges) in enumerate(elements_of(graphs, *keys), 1):
        yield f"t # {number}\n"
        yield from (f"v {id} {json.dumps(label)}\n" for id, label in vertices)
        yield from (f"e {a} {b} {json.dumps(label)}\n" for a, b, label in edges)


def _data(label: str, keys: Sequence[str]) -> str:
    """The label whole, or that of an atom or bond under the keys that made it."""
    pairs = zip(keys, label.split(","), strict=True) if keys else [("label", label)]
    return "".join(f'<data key="{key}">{html.escape(value)}</data>' for key, value in pairs)


def graphml_of_graph(
    graphs: Sequence[Any], keys: Sequence[Keys], apart: Mapping[str, list[str]]
) -> Iterator[str]:
    """It tells what gSpan cannot: directions, properties, molecules that are None, and the
    `vertex_key` and `edge_key` of molecules, if they are in `apart`."""
    of_nodes, of_edges = apart.get("vertex_key", []), apart.get("edge_key", [])
    present = [graph for graph in graphs if graph is not None]
    properties = [properties_of(graph) if is_molecule(graph) else {} for graph in graphs]
    names = dict.fromkeys(name for own in properties for name in own if name != "_Name")
    numbers = {name: number for number, name in enumerate(names)}
    yield "<graphml>"
    for element, own_keys in (("node", of_nodes), ("edge", of_edges)):
        yield from (
            f'<key id="{key}" for="{element}"/>' for key in dict.fromkeys(own_keys or ["label"])
        )
    for name, number in numbers.items():
        yield f'<key id="{number}" for="graph" attr.name="{html.escape(name)}"/>'
    elements = elements_of(present, *keys)
    for number, (graph, own) in enumerate(zip(graphs, properties, strict=True), 1):
        if graph is None:
            yield "<graph><desc>RDKit gave None</desc><locator/></graph>"
            continue
        name = html.escape(own.pop("_Name", str(number)))
        yield f'<graph id="{name}" edgedefault="{"" if is_directed(graph) else "un"}directed">'
        for name, value in own.items():
            yield f'<data key="{numbers[name]}">{html.escape(value)}</data>'
        vertices, edges = next(elements)
        for id, label in vertices:
            yield f'<node id="{id}">{_data(label, of_nodes)}</node>'
        for a, b, label in edges:
            yield f'<edge source="{a}" target="{b}">{_data(label, of_edges)}</edge>'
        yield "</graph>"
    yield "</graphml>"
