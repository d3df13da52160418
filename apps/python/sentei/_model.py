"""A model that stays loaded, with what Python knows of its data beyond the library."""

import json
import os
from collections.abc import Mapping
from typing import Any

from . import _core
from ._forms import OF_DATA
from ._jobs import listed
from ._types import Path


class HeldModel:
    """`text` is that of its file."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.native = _core.Classifier.from_json(text)
        model = json.loads(text)
        self.header = {key: value for key, value in model.items() if key != "scorers"}
        self.kind = model["kind"].split()[-1]
        self.reads_texts = model["reading"]["tokens"] in ("words", "sentences")
        self.for_unpacked = self.native
        """For records that are no longer in the table or graphs which its options describe."""
        if any(model["reading"][name] for name in OF_DATA):
            model["reading"] = {**model["reading"], **dict.fromkeys(OF_DATA, "")}
            self.for_unpacked = _core.Classifier.from_json(json.dumps(model))

    @classmethod
    def open(cls, path: Path) -> "HeldModel":
        os.stat(path)
        return cls(_core.Classifier.open(os.fsencode(os.path.abspath(path))).to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return HeldModel, (self.text,)


def with_data_options(text: str, options: Mapping[str, Any], columns: list[str]) -> str:
    """Has the model remember them, and the columns of the table that it was fitted on."""
    used = {
        name: ",".join(map(str, listed(options[name])))
        for name in OF_DATA
        if options.get(name) is not None
    }
    if not used and not columns:
        return text
    model = json.loads(text)
    model["reading"].update(used)
    return json.dumps({**model, "columns": columns})


def with_labels(text: str, labels: list[str]) -> str:
    """Puts the model's labels in this order. One that no record had is never given."""
    model = json.loads(text)
    scorers = {scorer["class"]: scorer for scorer in model["scorers"]}
    ordered = [scorers.get(label, {"bias": -100, "rules": []}) for label in labels]
    whole = json.dumps({**model, "classes": labels, "scorers": ordered})
    return _core.Classifier.from_json(whole).to_json()
