"""What the scikit-learn estimators share."""

import os
from typing import Any

from sklearn.base import BaseEstimator


class CorpusEstimator(BaseEstimator):  # type: ignore[misc]
    """Its X is a corpus, and each of its parameters is an option of the command."""

    def _options(self, *left_out: str) -> dict[str, Any]:
        options: dict[str, Any] = self.get_params(deep=False)
        for name in ("kind", *left_out):
            options.pop(name, None)
        options.update(options.pop("options") or {})
        threads = self._threads(options.pop("n_jobs"))
        return {**threads, **options}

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
