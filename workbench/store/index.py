"""Storing an index of concepts, and reading it back whole."""

import numpy as np
from sqlalchemy import select

from workbench.arrays import Ints, offsets, shards
from workbench.language.concepts import Concept
from workbench.language.corpus import Corpus
from workbench.language.folding import finding_key
from workbench.language.index import Index
from workbench.language.mentions import Mentions
from workbench.parallel import in_order, threads
from workbench.progress import Progress, tracked
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.postings import Postings
from workbench.store.tables import runs as tables


def save_index(database: Database, run_id: int, index: Index, progress: Progress) -> None:
    corpus, mentions, periods = index.corpus, index.mentions, index.periods
    bulk.load(
        database,
        tables.periods,
        {
            "run_id": run_id,
            "period": range(len(periods.starts)),
            "starts": periods.starts,
            "ends": periods.ends,
            "document_count": periods.document_counts,
            "token_count": periods.token_counts,
        },
    )
    bulk.load(
        database,
        tables.concepts,
        {
            "run_id": run_id,
            "id": range(len(index.concepts)),
            "label": [concept.label for concept in index.concepts],
            "category": [concept.category for concept in index.concepts],
            "mentions": mentions.counts,
        },
    )
    forms = {form: (at, count) for at, concept in enumerate(index.concepts) for form, count in concept.forms.items()}
    written = sorted(forms)
    bulk.load(
        database,
        tables.forms,
        {
            "run_id": run_id,
            "form": written,
            "concept_id": [forms[form][0] for form in written],
            "finding_key": [finding_key(form) for form in written],
            "mentions": [forms[form][1] for form in written],
        },
    )

    def blobs(run: slice) -> list[bytes]:
        within = mentions.within(run)
        passages = index.mention_passages[within]
        found = Postings(
            corpus.passage_ids[passages],
            mentions.positions[within] - corpus.passage_starts[passages],
            mentions.lengths[within],
        )
        return found.blobs(mentions.concept_starts[run.start : run.stop + 1] - within.start)

    runs = shards(mentions.concept_starts, 500_000)
    counts = index.period_counts
    with threads() as executor:
        for run, packed in tracked(
            zip(runs, in_order(executor, blobs, runs), strict=True), "Storing the index", len(runs), progress
        ):
            ids = range(run.start, run.stop)
            bulk.load(database, tables.postings, {"run_id": run_id, "concept_id": ids, "mentions": packed})
            concept, period = np.nonzero(counts[run])
            rows = {"concept_id": concept + run.start, "period": period, "mentions": counts[run][concept, period]}
            bulk.load(database, tables.concept_counts, {"run_id": run_id, **rows})


def load_concepts(database: Database, run_id: int, corpus: Corpus) -> tuple[list[Concept], Mentions]:
    """What `save_index` stored, for the same revision of the archive."""
    concepts, forms, postings = tables.concepts, tables.forms, tables.postings
    passage_starts = np.zeros(corpus.passage_ids.max() + 1, np.int64)
    passage_starts[corpus.passage_ids] = corpus.passage_starts[:-1]
    with database.read() as connection:
        rows = connection.execute(select(concepts).where(concepts.c.run_id == run_id).order_by(concepts.c.id)).all()
        written: list[dict[str, int]] = [{row.label: 0} for row in rows]
        for form in connection.execute(select(forms).where(forms.c.run_id == run_id).order_by(forms.c.mentions.desc())):
            written[form.concept_id][form.form] = form.mentions
        starts: Ints = offsets([row.mentions for row in rows])
        mentions = Mentions(starts, np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.uint8))
        for row in connection.execute(select(postings).where(postings.c.run_id == run_id)):
            found, within = Postings.read(row.mentions), slice(starts[row.concept_id], starts[row.concept_id + 1])
            mentions.positions[within] = passage_starts[found.passage_ids] + found.offsets
            mentions.lengths[within] = found.lengths
    return [Concept(counts, row.category) for counts, row in zip(written, rows, strict=True)], mentions
