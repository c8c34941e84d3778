"""Passages as tolerance rough sets (Nagai, section 3.5.4). A row is a passage and a column a term."""

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from workbench.arrays import Floats, Ints


def tolerance_classes(terms: Ints, others: Ints, size: int) -> csr_array:
    """A row for each term: itself, and the terms that are linked to it (eq. 3.6)."""
    cells = (terms.astype(np.int32), others.astype(np.int32))
    linked = csr_array((np.ones(len(terms), bool), cells), shape=(size, size))
    return csr_array(linked + eye_array(size, dtype=bool, format="csr"))


def upper_approximation(keywords: csr_array, classes: csr_array) -> csr_array:
    """Each passage's keywords plus every term tolerant to one of them (eq. 3.11)."""
    # Tolerance is symmetric, so "my class meets the passage" is a single product.
    upper: csr_array = keywords.astype(bool) @ classes
    upper.sort_indices()
    return upper


def lower_approximation(keywords: csr_array, classes: csr_array) -> csr_array:
    """The keywords whose whole class is among the passage's keywords (eq. 3.10)."""
    met = keywords.astype(bool).astype(np.int32) @ classes.astype(np.int32)
    lower = csr_array((met.data == np.diff(classes.indptr)[met.indices], met.indices, met.indptr), shape=met.shape)
    lower.eliminate_zeros()
    return lower


def term_weights(keywords: csr_array, terms: csr_array, idf: Floats) -> csr_array:
    """For the keywords (eq. 3.5), and below theirs for the other `terms` (eq. 3.9), scaled to unit length."""
    own = keywords.astype(np.float64)
    own.data = (1 + np.log(own.data)) * idf[own.indices]
    added = csr_array(terms > keywords.astype(bool)).astype(np.float64)
    least = np.minimum.reduceat(own.data, own.indptr[:-1])
    added.data = np.repeat(least, np.diff(added.indptr)) * (idf / (1 + idf))[added.indices]
    weights = own + added
    lengths = np.sqrt(weights.multiply(weights).sum(axis=1))
    return csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weights)
