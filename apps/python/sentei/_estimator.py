"""What the scikit-learn estimators share."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ._corpus import Data, form_of, paths_of
from .options import Corpus


class CorpusEstimator(BaseEstimator):  # type: ignore[misc]
    """Its X is a corpus, and each of its parameters is an option of the command."""

    _form = ""
    _item_names: list[str] | None = None

    def _options(self, *left_out: str) -> dict[str, Any]:
        options: dict[str, Any] = self.get_params(deep=False)
        for name in ("kind", *left_out):
            options.pop(name, None)
        options.update(options.pop("options") or {})
        threads = self._threads(options.pop("n_jobs"))
        return {**threads, **options}

    def _fit_form(self, X: Corpus, kind: str) -> Corpus:
        """Settles how to read X and later batches, so that no row depends on its neighbours."""
        X = list(X) if isinstance(X, Iterator) else X
        self._form = "" if paths_of(X) is not None else form_of(X, kind)
        self._item_names = list(X.columns) if isinstance(X, pd.DataFrame) else None
        return self._in_form(X)

    def _in_form(self, X: Corpus) -> Corpus:
        if self._item_names is not None and isinstance(X, np.ndarray):
            return pd.DataFrame(X, columns=self._item_names)
        names_files = isinstance(X, str | os.PathLike) or (
            not self._form and paths_of(X) is not None
        )
        return X if names_files else Data(X, self._form)

    @staticmethod
    def _threads(n_jobs: int | None) -> dict[str, Any]:
        if n_jobs is not None and n_jobs < 0:
            n_jobs = max((os.cpu_count() or 1) + 1 + n_jobs, 1)
        return {"threads": n_jobs}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
