"""Candidate pairs, with one column for each signal, and the vectors that their cosines come from."""

from typing import Any

from sqlalchemy import Column, Index, Integer, SmallInteger

from workbench.discovery.spaces import BENDS
from workbench.discovery.weights import BIAS, default_weights
from workbench.store.tables.columns import Code, Date, Line, Name, Real, derived, key, required

SIGNAL_NAMES = tuple(name for name in default_weights() if name != BIAS)
RANKINGS = ("paper_cosine", "ontology", "intersection", "correlation")
"""Of Roychoudhury 2009: the cosine of (time, frequency), O, I and S. They have no weight in the score."""
MEASURES = (*SIGNAL_NAMES, *RANKINGS)
"""The columns that pairs can be sorted by."""
COMPUTED = ("old_peak", "new_peak", *MEASURES)
SPACES = tuple(BENDS)


def vector_columns() -> list[Column[Any]]:
    return [key("concept_id"), key("feature"), required("weight", SmallInteger)]


pairs = derived(
    "pairs",
    key("id"),
    required("old_id"),
    required("new_id"),
    required("old_name", Name),
    required("new_name", Name),
    required("folded_names", Line),
    required("merit", Real),  # The weighted sum, under the run's weights.
    required("kind", Code),
    required("handed_over", Date),
    *(required(name, Date) for name in ("old_from", "old_to", "new_from", "new_to", "old_peak", "new_peak")),
    Column("variant_of", Integer),  # The pair that tells of the same change.
    *(required(name, Integer if name == "intersection" else Real) for name in MEASURES),
    Index(None, "run_id", "old_name", "new_name", unique=True),
    # Every order that the list offers has an index. The first holds all that a filter reads.
    Index("ix_pairs_merit", "run_id", "merit", "variant_of", "kind", "handed_over", "folded_names"),
    *(Index(None, "run_id", name) for name in ("folded_names", "new_name", "handed_over")),
    *(Index(None, "run_id", name, "merit") for name in MEASURES),  # Most pairs tie on most signals.
)

run_weights = derived("run_weights", key("signal", Code), required("weight", Real))

vectors = {space: derived(f"{space}_vectors", *vector_columns()) for space in SPACES}

concept_meanings = derived("concept_meanings", key("concept_id"), key("feature"))  # A feature is a WordNet synset.

concept_topics = derived("concept_topics", key("concept_id"), key("feature"))  # A Document-Concept Transaction.
