"""Candidate pairs, with one column for each signal, and the vectors that their cosines come from."""

from typing import Any

from sqlalchemy import Column, Index, Integer, SmallInteger

from workbench.discovery.weights import BIAS, default_weights
from workbench.store.tables.columns import Code, Date, Name, Real, derived, key, required

SIGNAL_NAMES = tuple(name for name in default_weights() if name != BIAS)
SPACES = ("context", "neighbours", "slot", "source")


def vector_columns() -> list[Column[Any]]:
    return [key("concept_id"), key("feature"), required("weight", SmallInteger)]


pairs = derived(
    "pairs",
    key("id"),
    required("old_id"),
    required("new_id"),
    required("old_name", Name),
    required("new_name", Name),
    required("kind", Code),
    required("handed_over", Date),
    *(required(name, Date) for name in ("old_from", "old_to", "new_from", "new_to")),
    Column("variant_of", Integer),  # The pair that tells of the same change.
    *(required(name, Real) for name in SIGNAL_NAMES),
    Index(None, "run_id", "old_name", "new_name", unique=True),
)

vectors = {space: derived(f"{space}_vectors", *vector_columns()) for space in SPACES}
