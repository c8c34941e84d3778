"""Reading an index once, for all that the signals need."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor

import numpy as np

from workbench.discovery.contexts import context_vectors
from workbench.discovery.meetings import meetings
from workbench.discovery.profiles import CATEGORIES, Arrays, strings
from workbench.discovery.sources import source_vectors
from workbench.discovery.wording import synonyms, word_vectors
from workbench.language.concepts import Concept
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
    from_labels = executor.submit(_read_labels, index.concepts, None if glossary is None else list(glossary))
    arrays |= context_vectors(index, categories, executor)
    progress("Reading sentences", 0, 0)
    arrays |= meetings(index, categories, executor)
    progress("Reading sources", 0, 0)
    arrays |= source_vectors(index) | _habits(index, labels)
    return arrays | from_labels.result()


def _read_labels(concepts: Sequence[Concept], glossary: list[tuple[str, str]] | None) -> Arrays:
    return word_vectors([concept.label for concept in concepts]) | synonyms(concepts, glossary)


def _habits(index: Index, labels: list[str]) -> Arrays:
    """How many dated documents mention each concept, how often it modifies a noun, and how often it follows a title."""
    corpus, mentions, titles = index.corpus, index.mentions, HONORIFICS | TITLES
    is_title = np.array([fold(word) in titles for word in corpus.words])
    is_modified = np.array([word.islower() and is_modifier(word) for word in corpus.words])
    hits, documents = np.zeros((2, len(labels)), np.float32), np.zeros(len(labels), np.int64)
    for run in mentions.runs():
        within = mentions.within(run)
        positions, starts = mentions.positions[within], mentions.concept_starts[run] - within.start
        before, after = corpus.tokens[np.maximum(positions, 1) - 1], corpus.tokens[positions + mentions.lengths[within]]
        hits[:, run] = np.add.reduceat([is_title[before], is_modified[after]], starts, axis=1, dtype=np.float32)
        documents[run] = np.diff(index.document_counts[run, : index.periods.document_counts.sum()].indptr)
    titled, modifying = (hits / mentions.counts).astype(np.float32)
    holds_title = [any(fold(word) in TITLES and word.istitle() for word in label.split()[:-1]) for label in labels]
    return {
        "documents": documents,
        "modifying": modifying,
        "titled": np.where(holds_title, 1, titled).astype(np.float32),
    }
