"""All of a passage's matches, recomputed from a run's keywords, since only the strongest are stored."""

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import offsets, unpack
from workbench.mining.approximation import tolerance_classes
from workbench.mining.keywords import inverse_frequency
from workbench.mining.matching import Matcher
from workbench.settings.passages import Recipe
from workbench.store import passage_spans, passage_statistics
from workbench.store.arrays import load_array
from workbench.store.database import Database


def load_matcher(database: Database, run_id: int) -> Matcher:
    """The run's own, with a node for every passage."""
    with database.read() as connection:
        facts = passage_statistics.facts(connection, run_id)
        frequencies = np.array(passage_spans.frequencies(connection, run_id))
        terms, others = np.array(list(map(tuple, passage_spans.links(connection, run_id))), int).reshape(-1, 2).T
    sizes, held, occurrences = (
        unpack(load_array(database, run_id, name).tobytes()).astype(np.int32)
        for name in ("keyword_counts", "keywords", "occurrences")
    )
    keywords = csr_array((occurrences, held, offsets(sizes).astype(np.int32)), shape=(len(sizes), len(frequencies)))
    classes = tolerance_classes(terms, others, len(frequencies))
    idf = inverse_frequency(frequencies, facts["totals"]["passages"])
    return Matcher.of(keywords, classes, idf, Recipe(**facts["settings"]))


def matches(matcher: Matcher, passage: int) -> list[tuple[int, float]]:
    """Each passage that supports this one, with its similarity, the closest first."""
    row = matcher.matches(np.array([passage]))
    order = np.lexsort((row.indices, -row.data))
    return list(zip(row.indices[order].tolist(), row.data[order].astype(float).round(3).tolist(), strict=True))
