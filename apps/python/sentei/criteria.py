"""What a Python criterion sees, and what it may answer."""

import enum
from collections.abc import Callable
from dataclasses import dataclass

from .pattern import Pattern


class Verdict(enum.Enum):
    """Whether to list a pattern, and whether to go on to those grown from it."""

    PRUNE = 0
    """Neither. Say so only if no pattern that holds this one could qualify."""
    SKIP = 1
    """Only go on; the same as False."""
    KEEP_AND_STOP = 2
    KEEP = 3
    """Both; the same as True."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pattern that has passed the other limits."""

    pattern: Pattern
    support: int
    size: int
    records: list[int]
    """Their numbers, from 1."""


Criterion = Callable[[Candidate], bool | Verdict]
