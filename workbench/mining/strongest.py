"""The few heaviest entries of a sparse matrix's rows, without sorting them all."""

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Ints
from workbench.compiled import compiled


def strongest(groups: Ints, members: Ints, weights: Floats, size: int, keep: int) -> Ints:
    """A row for each of `size` groups: its `keep` members of greatest positive weight, padded with -1.

    The heaviest comes first, and among equals the lowest.
    """
    best, heaviest = np.full((size, keep), -1, np.int32), np.zeros((size, keep), np.float32)
    if keep:
        groups, members = (array.astype(np.int32, copy=False) for array in (groups, members))
        _insert(groups, members, weights.astype(np.float32, copy=False), best, heaviest)
    return best


def entry_rows(matrix: csr_array) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def marked(best: Ints, width: int) -> csr_array:
    """A matrix that is true at the columns that each row of `best` names."""
    rows, places = np.nonzero(best >= 0)
    return csr_array((np.ones(len(rows), bool), (rows, best[rows, places])), shape=(len(best), width))


@compiled
def _insert(groups: Ints, members: Ints, weights: Floats, best: Ints, heaviest: Floats) -> None:
    keep = best.shape[1]
    for at in range(len(groups)):
        group, member, weight, place = groups[at], members[at], weights[at], keep
        while place and (
            weight > heaviest[group, place - 1]
            or (weight == heaviest[group, place - 1] and member < best[group, place - 1])
        ):
            place -= 1
            if place + 1 < keep:
                best[group, place + 1], heaviest[group, place + 1] = best[group, place], heaviest[group, place]
        if place < keep:
            best[group, place], heaviest[group, place] = member, weight
