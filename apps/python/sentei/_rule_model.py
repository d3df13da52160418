"""What the classifier and the regressor share: a model of weighted patterns."""

import numbers
import os
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted, check_random_state

from ._call import Call, reading_kind
from ._core import Error, UsageError
from ._estimator import CorpusEstimator, plain
from ._forms import OF_DATA, Data, form_of, paths_of
from ._frames import columns_of, values_in
from ._inputs import keys_of, traits_of
from ._model import HeldModel, with_data_options
from ._offsets import move_to_originals, original_texts
from ._strings import format_of_blocks
from ._tables import text_column_of
from .options import Path, Source
from .pattern import Origin, Pattern, pattern_type

# The options that say how data is stored. The model knows the rest.
_STORAGE = ("format", "encoding", "separator", "threads", "quiet")
_UNPACKING = (*OF_DATA, "item_names", "edges")

_Self = TypeVar("_Self", bound="RuleModel")


class RuleModel(CorpusEstimator):
    """After `fit`, `model_` is the text of the model's file, and `kind_` what it learnt from."""

    kind: str | None
    kind_: str
    random_state: Any
    _targets: tuple[str, ...]
    """The values of the option `target` that it can load."""

    def _kind(self) -> str:
        return reading_kind(getattr(self, "kind_", None) or self.kind or "trees")

    def _corpus_to_fit(self, X: Source) -> Source:
        options = self._options()
        names_text = options.get("text_column") is not None
        X = self._texts_in(plain(X))
        is_text = names_text or options.get("format") in ("text", "labelled") or _is_text(X)
        self.kind_ = self.kind or ("text" if is_text else "trees")
        return self._fit_form(X)

    def _batch(self, X: Source) -> Source:
        """What is to be predicted. A model of texts takes strings for files only if they exist."""
        X, column = plain(X), self._model.header["reading"]["text_column"]
        if column and isinstance(X, pd.DataFrame):
            X = text_column_of(X, self._options().get("text_column") or column)
        X = self._texts_in(X)
        is_listed = isinstance(X, list | tuple | pd.Series | np.ndarray) and len(X) > 0
        if self._form or not self._model.reads_texts or not is_listed:
            return self._in_form(X)
        if not all(isinstance(one, str) for one in X):
            return self._in_form(X)
        names_files = isinstance(X, list | tuple) and all(map(os.path.exists, X))
        return X if names_files else Data(X, "words")

    def _train(self, corpus: Source, groups: Any, sample_weight: Any, **own: Any) -> None:
        options = {**self._options("random_state", "threshold"), "seed": self._seed(), **own}
        if groups is not None:
            options["groups"] = groups
        if sample_weight is not None:
            options["sample_weight"] = sample_weight
        if hasattr(self, "n_features_in_") and options.get("classes") is None:
            raise Error("a table requires y to be passed, but the target y is None")
        model = Call("train", options, self.kind_, files=corpus).result().model
        if model is None:
            raise UsageError("folds makes no model; use scikit-learn's cross_val_score")
        columns = list(map(str, self._columns or ()))
        options.update(keys_of(corpus))
        self._adopt(HeldModel(with_data_options(model.to_json(), options, columns)))

    def _seed(self) -> int | None:
        state = self.random_state
        if state is None or isinstance(state, numbers.Integral):
            return None if state is None else int(state)
        if isinstance(state, np.random.Generator):
            return int(state.integers(2**31))
        return int(check_random_state(state).randint(2**31))

    def _adopt(self, model: HeldModel) -> None:
        self._model = model
        self.model_ = model.text

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def save(self, path: Path) -> None:
        """Writes the model for `load` and for the command. It appears whole or not at all."""
        check_is_fitted(self)
        self._model.native.save(os.fsencode(os.path.abspath(path)))

    @classmethod
    def load(cls: type[_Self], path: Path) -> _Self:
        """Opens a model of `save` or of `sentei train`. Its classes are strings."""
        model = HeldModel.open(path)
        header, options = model.header, _matching_options(model.header)
        if header["target"] not in cls._targets:
            raise Error(f"this model's target is {header['target']}, so it is no {cls.__name__}")
        names = [part["name"].split()[-1] for part in header.get("mix", ())]
        kind = "text" if "n-grams" in names else ",".join(names) or model.kind
        label = options.pop("label")
        own = cls().set_params(
            kind=kind,
            max_gap=options.pop("max_gap"),
            # A mix shares its default labels out among its kinds.
            label=None if names and label.startswith("lower") else label,
            edges=options.pop("edges", None),
            no_punct=options.pop("no_punct", False),
            options=options or None,
            **({"learner": header["learner"]} if header["target"] == "class" else {}),
        )
        own.kind_ = kind
        own._adopt(model)
        if columns := header.get("columns"):
            own._form, own._columns, own.n_features_in_ = "one-hot", columns, len(columns)
            if columns != list(map(str, range(len(columns)))):
                own.feature_names_in_ = np.array(columns, dtype=object)
        loaded: _Self = own
        return loaded

    def _pattern_types(self) -> dict[str, type[Pattern]]:
        """By the name of each kind in the mix, or under "" if there is none."""
        header = self._model.header
        types = {}
        for part in header.get("mix") or [{"name": "", **header, **header["reading"]}]:
            options = _matching_options({**header, **part})
            options["label"] = part["label"]
            if part["kind"] in ("itemsets", "sequences"):
                options.pop("edges", None)
            if part["kind"] != "graphs":
                options.pop(header["reading"]["direction"], None)
            layers = tuple(part["label"].split(","))
            only_in_model = part["name"] in ("characters", "openings")
            origin = Origin(part["kind"].split()[-1], layers, options, None, only_in_model)
            types[part["name"]] = pattern_type(origin)
        return types

    def _frame(self, call: Call) -> pd.DataFrame:
        """Its table, with the model's patterns."""
        table, types = call.frame(), self._pattern_types()
        kinds = table["kind"] if "kind" in table else [""] * len(table)
        patterns = [
            text if text in ("bias", "rest") else types[kind](text)
            for text, kind in zip(table["pattern"], kinds, strict=True)
        ]
        table["pattern"] = pd.Series(np.fromiter(patterns, object, len(patterns)), dtype=object)
        return table

    def _threshold(self) -> float | None:
        return None

    def _prediction(self, corpus: Source, **options: Any) -> Call:
        own, model = self._options(), self._model
        options.update({key: own.get(key) for key in _STORAGE}, threshold=self._threshold())
        unpacking = {key: own[key] for key in _UNPACKING if own.get(key) is not None}
        # It may have taken its keys from a `Corpus`.
        keys = {name: model.header["reading"][name] for name in ("vertex_key", "edge_key")}
        unpacking = {name: key for name, key in keys.items() if key} | unpacking
        # Python applies the options of data in memory, which the model then must not.
        traits = traits_of(corpus)
        is_unpacked = traits.is_unpacked if traits else isinstance(corpus, Data)
        native = model.for_unpacked if is_unpacked else model.native
        return Call("predict", options, model.kind, unpacking, model=native, files=corpus)

    def _predicted(self, X: Source, **options: Any) -> dict[str, Any]:
        check_is_fitted(self)
        columns = columns_of(self._prediction(self._batch(X), **options).result().table)
        return {name: values_in(column) for name, column in columns.items()}

    def explain(self, X: Source, top: int | None = 5) -> pd.DataFrame:
        """For each record, rows whose weights sum to its score.

        They are the bias, the `top` weightiest rules that fired (with None, all), and the rest.
        `offsets` has the start and end of each of a rule's words in the text of the bias's row,
        which for a string of words, a Doc or a Span is its own text.
        """
        check_is_fitted(self)
        batch = self._batch(X)
        table = self._frame(
            self._prediction(batch, explain=True, top="all" if top is None else top)
        )
        if isinstance(batch, Data) and self._options().get("format") in (None, "lines"):
            move_to_originals(table, original_texts(batch))
        return table

    def rules(self, sort_by: Literal["weight", "influence"] = "weight") -> pd.DataFrame:
        """Each rule with its weight, support, phrase and an example, as `sentei show` has them."""
        check_is_fitted(self)
        return self._frame(Call("show", {"sort_by": sort_by}, model=self._model.native))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The patterns that the rules use, each once."""
        self._check_input_features(input_features)
        return np.array(list(dict.fromkeys(self.rules()["pattern"])), dtype=object)


def _is_text(X: Source) -> bool:
    """Whether it is strings of words, or spaCy's Docs."""
    if (traits := traits_of(X)) is not None:
        return traits.is_words
    if isinstance(X, np.ndarray) and X.ndim == 2 and X.shape[1] == 1:
        X = X[:, 0]
    if not isinstance(X, list | tuple | pd.Series | np.ndarray) or np.ndim(X[:0]) > 1:
        return hasattr(X, "has_annotation")
    first = next(iter(X), None)
    if not isinstance(first, str) or paths_of(X) is not None:
        return hasattr(first, "vocab")
    has_trees = form_of(X, None) == "trees" or format_of_blocks(list(X[:2]))
    return not has_trees


def _matching_options(header: Mapping[str, Any]) -> dict[str, Any]:
    """Those with which a model's patterns are found."""
    reading = header["reading"]
    names = (
        "label",
        "edges",
        "unit",
        "record",
        "ignore",
        "no_punct",
        "no_subtypes",
        "strip_functions",
    )
    options = {name: reading[name] for name in (*names, *OF_DATA) if reading[name]}
    flags = [*header["kind"].split()[:-1], reading["direction"]]
    flags += [name for name in ("attributes", "text") if reading[f"xml_{name}"]]
    return {**options, **dict.fromkeys(filter(None, flags), True), "max_gap": header["max_gap"]}
