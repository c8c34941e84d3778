"""Loops that do not vectorise are compiled by numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first call, releasing the GIL so that threads run shards side by side."""
    try:
        return cast(F, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # No cache folder is writable: compile in every process.
        return cast(F, numba.njit(function, nogil=True))
