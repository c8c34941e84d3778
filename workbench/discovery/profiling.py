"""Reading an index once, for all that the signals need."""

from collections.abc import Iterable
from concurrent.futures import Executor

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Ints
from workbench.discovery.contexts import context_vectors
from workbench.discovery.meetings import meetings
from workbench.discovery.profiles import CATEGORIES, Arrays, strings
from workbench.discovery.sources import source_vectors
from workbench.discovery.wording import synonyms, word_vectors
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.language.parts_of_speech import is_modifier
from workbench.language.word_classes import HONORIFICS, TITLES
from workbench.progress import Progress, silent


def profile(
    index: Index, executor: Executor, *, glossary: Iterable[tuple[str, str]] | None, progress: Progress = silent
) -> Arrays:
    """The arrays behind `Profiles`. A glossary of None turns the lexicon off, WordNet included."""
    labels = [concept.label for concept in index.concepts]
    categories = np.array([CATEGORIES.index(concept.category) for concept in index.concepts], np.uint8)
    counts = index.period_counts
    arrays = strings("labels", labels) | strings("period_starts", index.periods.starts)
    arrays |= strings("period_ends", index.periods.ends)
    arrays |= {"categories": categories, "period_sizes": index.periods.token_counts}
    arrays |= {"counts": counts.astype(np.min_scalar_type(counts.max()))}

    progress("Reading contexts", 0, 0)
    # Plain Python, which can run beside the compiled loops.
    from_labels = executor.submit(lambda: word_vectors(labels) | synonyms(index.concepts, glossary))
    arrays |= context_vectors(index, categories, executor)
    progress("Reading sentences", 0, 0)
    arrays |= meetings(index, categories, executor)
    progress("Reading sources", 0, 0)
    document_counts = index.document_counts
    arrays |= source_vectors(index, document_counts) | _habits(index, labels, document_counts)
    return arrays | from_labels.result()


def _habits(index: Index, labels: list[str], document_counts: csr_array) -> Arrays:
    """How many dated documents mention each concept, how often it modifies a noun, and how often it follows a title."""
    corpus, mentions = index.corpus, index.mentions

    def share(of_words: list[bool], positions: Ints) -> Floats:
        hits = np.array(of_words)[corpus.tokens[positions]]
        return np.asarray(
            np.add.reduceat(hits, mentions.concept_starts[:-1], dtype=np.float32) / mentions.counts, np.float32
        )

    titles = HONORIFICS | TITLES
    titled = share([fold(word) in titles for word in corpus.words], np.maximum(mentions.positions, 1) - 1)
    holds_title = [any(fold(word) in TITLES and word.istitle() for word in label.split()[:-1]) for label in labels]
    return {
        "documents": np.diff(document_counts[:, : index.periods.document_counts.sum()].indptr),
        "modifying": share(
            [word.islower() and is_modifier(word) for word in corpus.words], mentions.positions + mentions.lengths
        ),
        "titled": np.where(holds_title, 1, titled).astype(np.float32),
    }
