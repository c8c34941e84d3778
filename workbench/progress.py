"""How long work reports on itself, whoever is watching."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all. It may raise, to cancel the work."""


def silent(stage: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def tracked(items: Iterable[T], stage: str, total: int, progress: Progress) -> Iterator[T]:
    """The items, reporting each one once it has been dealt with."""
    progress(stage, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(stage, done, total)
