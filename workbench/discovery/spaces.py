"""The vector spaces in which two concepts are compared by cosine."""

from typing import Any, TypeVar

T = TypeVar("T")

BENDS = {"context": 0.15, "phrase": 0.15, "slot": 0.6, "neighbours": 0.3, "source": 1.0}
"""By space. The smaller the bend, the more of the signal's range goes to the small cosines of sparse vectors."""


def spread(space: str, cosine: T) -> T:
    """c (1 + b) / (c + b), which keeps 0 and 1. The cosine may be an array or a column."""
    value: Any = cosine
    spread_out: T = (1 + BENDS[space]) * (1 - BENDS[space] / (value + BENDS[space]))
    return spread_out
