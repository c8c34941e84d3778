"""Loops that do not vectorise are compiled by numba."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first call, releasing the GIL so that threads run shards side by side.

    A first run waits for the compiler, so loops take their arrays from the caller: each way of making one, and each
    constant passed to another compiled function, is compiled apart.
    """
    compile_with = partial(numba.njit, function, nogil=True, no_cfunc_wrapper=True)
    try:
        return cast(F, compile_with(cache=True))
    except RuntimeError:  # No cache folder is writable: compile in every process.
        return cast(F, compile_with())
