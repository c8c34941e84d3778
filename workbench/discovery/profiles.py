"""All that the signals know about an archive's concepts. It is kept with the run, so that any term can be looked up."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Ints, offsets, ranges

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Arrays = dict[str, NDArray[Any]]
T = TypeVar("T")

NAME, NOUN, ADJECTIVE = range(3)
CATEGORIES = ("name", "noun", "adjective")


class Rows:
    """A sparse matrix with a row for each concept, and columns in ascending order."""

    def __init__(self, starts: Ints, columns: Ints, values: NDArray[Any]) -> None:
        self.starts, self.columns, self.values = starts, columns, values

    @classmethod
    def of(cls, rows: Ints, columns: Ints, values: NDArray[Any], size: int) -> "Rows":
        """From cells in any order, none of them twice."""
        order = np.argsort(rows.astype(np.int64) << 32 | columns)
        return cls(offsets(np.bincount(rows, minlength=size)), columns[order].astype(np.int32), values[order])

    @classmethod
    def stacked(cls, parts: Sequence["Rows"]) -> "Rows":
        """The rows of each part after those of the one before."""
        sizes, columns, values = zip(*((np.diff(p.starts), p.columns, p.values) for p in parts), strict=True)
        return cls(offsets(np.concatenate(sizes)), np.concatenate(columns), np.concatenate(values))

    def arrays(self, name: str) -> Arrays:
        return {f"{name}.starts": self.starts, f"{name}.columns": self.columns, f"{name}.values": self.values}

    def row(self, concept: int) -> dict[int, Any]:
        within = slice(self.starts[concept], self.starts[concept + 1])
        return dict(zip(self.columns[within].tolist(), self.values[within].tolist(), strict=True))

    def cells(self, concepts: Ints) -> tuple[Ints, Ints]:
        """For each cell in those rows: its row's place among them, and its own place in `columns` and `values`."""
        sizes = self.starts[concepts + 1] - self.starts[concepts]
        return np.repeat(np.arange(len(concepts)), sizes), ranges(self.starts[concepts], sizes)

    def at(self, rows: Ints, columns: Ints) -> NDArray[Any]:
        """The value of each cell, or zero."""
        distinct, which = np.unique(rows, return_inverse=True)
        owners, places = self.cells(distinct)
        if not len(places):
            return np.zeros(len(rows), self.values.dtype)
        keys, wanted = owners << 32 | self.columns[places], which << 32 | columns
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, self.values[places[found]], 0)

    def only(self, concepts: Ints) -> "Rows":
        sizes = self.starts[concepts + 1] - self.starts[concepts]
        places = ranges(self.starts[concepts], sizes)
        return Rows(offsets(sizes), self.columns[places], self.values[places])

    @cached_property
    def lengths(self) -> Floats:
        lengths, filled = np.zeros(len(self.starts) - 1, np.float32), np.diff(self.starts) > 0
        lengths[filled] = np.add.reduceat(np.square(self.values, dtype=np.float32), self.starts[:-1][filled])
        return np.sqrt(lengths)

    @cached_property
    def width(self) -> int:
        return int(self.columns.max(initial=0)) + 1

    def unit(self, concepts: Ints) -> "csr_array":
        """Those rows, each scaled to length 1."""
        from scipy.sparse import csr_array

        distinct, which = np.unique(concepts, return_inverse=True)
        own = self.only(distinct)
        values = own.values.astype(np.float32) / np.repeat(own.lengths, np.diff(own.starts))
        return csr_array((values, own.columns, own.starts.astype(np.int32)), shape=(len(distinct), self.width))[which]

    def cosines(self, one: Ints, other: Ints) -> Floats:
        """Between two rows each; 0 where either is empty."""
        return np.asarray(self.unit(one).multiply(self.unit(other)).sum(axis=1), np.float32)


def strings(name: str, values: Sequence[str]) -> Arrays:
    return {name: np.frombuffer("\0".join(values).encode(), np.uint8)}


class Profiles:
    """Named arrays, each read when it is first needed, and what is derived from them."""

    def __init__(self, read: Callable[[str], NDArray[Any]]) -> None:
        self._read = read
        self._kept: dict[Any, Any] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._keep(name, lambda: self._read(name))

    def rows(self, name: str) -> Rows:
        parts = ("starts", "columns", "values")
        return self._keep((Rows, name), lambda: Rows(*(self[f"{name}.{part}"] for part in parts)))

    def strings(self, name: str) -> list[str]:
        return self._keep((list, name), lambda: self[name].tobytes().decode().split("\0"))

    def derived(self, derive: Callable[["Profiles"], T]) -> T:
        """What the function makes of the profiles, computed once."""
        return self._keep(derive, lambda: derive(self))

    def _keep(self, key: Any, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    @property
    def labels(self) -> list[str]:
        return self.strings("labels")

    @cached_property
    def mentions(self) -> Ints:
        """In dated documents."""
        return np.asarray(self["counts"].sum(axis=1, dtype=np.int64))
