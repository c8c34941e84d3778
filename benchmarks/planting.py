"""Plant changes of name in a real archive, which gives any number of labelled pairs.

A real term is replaced by an invented one from some date on, abruptly or gradually. Beside these are decoys: terms
that are struck out before a date or after it, and so arrive or vanish with no partner.
"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from workbench.arrays import ranges
from workbench.dates import first_day
from workbench.language.concepts import Concept
from workbench.language.index import Index
from workbench.language.tokens import token_spans
from workbench.progress import silent
from workbench.project import Project
from workbench.runs.indexing import fresh_index
from workbench.settings.index import IndexSettings
from workbench.store.corpus import load_corpus

RENAMES, DECOYS = 200, 100
FEWEST, MOST = 20, 2_000
RAMP = 0.25
"""The share of the archive's span over which a gradual change goes from none of the mentions to all."""


@dataclass(frozen=True)
class Planted:
    old: str
    new: str
    gradual: bool
    mentions: int
    """On the side that has fewer."""


def plant(project: Project, target: Path, *, seed: int) -> list[Planted]:
    """Write the project's archive to a folder, with changes planted in it."""
    index, _ = fresh_index(project.database, *load_corpus(project.database), IndexSettings(), silent)
    corpus, mentions, chance = index.corpus, index.mentions, np.random.default_rng(seed)
    days = np.array([first_day(date) for date in corpus.dates])
    edits, planted = defaultdict(list), []
    for number, concept in enumerate(_terms(index, chance)):
        within = mentions.within(slice(concept, concept + 1))
        passages = index.mention_passages[within]
        dates = days[corpus.passage_documents[passages]]
        since = dates - np.quantile(dates, chance.uniform(0.3, 0.7))
        gradual = bool(number % 2)
        later = chance.random(len(dates)) < 0.5 + since / (RAMP * np.ptp(days)) if gradual else since > 0
        if number % 3 == 2:
            changed, word = later ^ (chance.random() < 0.5), ""
        else:
            changed, word = later, _invented(chance, index.concepts[concept])
            planted.append(Planted(index.concepts[concept].label, word, gradual, int(min(later.sum(), (~later).sum()))))
        offsets = mentions.positions[within] - corpus.passage_starts[passages]
        for passage, offset, length in np.column_stack([passages, offsets, mentions.lengths[within]])[changed].tolist():
            edits[corpus.passage_ids[passage]].append((offset, length, word))

    texts = defaultdict(list)
    for passage_id, document_id, body in project.sql("SELECT id, document_id, body FROM passages ORDER BY id")[1]:
        spans = token_spans(body) if passage_id in edits else []
        for offset, length, word in sorted(edits.get(passage_id, ()), reverse=True):
            body = body[: spans[offset][0]] + word + body[spans[offset + length - 1][1] :]
        texts[document_id].append(body)
    target.mkdir(parents=True)
    for number, (document_id, date, source) in enumerate(
        zip(corpus.document_ids, corpus.dates, corpus.sources, strict=True)
    ):
        name = f"{source}_{date}_n{number:05}.txt"
        (target / name).write_text("\n\n".join(texts[document_id]), "utf-8")
    return planted


def _terms(index: Index, chance: np.random.Generator) -> list[int]:
    """Names and nouns in equal numbers, spread evenly over the logarithm of their frequency, and never overlapping."""
    counts, mentions = index.mentions.counts, index.mentions
    is_name = np.array([concept.category == "name" for concept in index.concepts])
    is_noun = np.array([concept.category == "noun" for concept in index.concepts])
    # A change needs a before and an after.
    usable = (counts >= FEWEST) & (counts <= MOST) & ((index.period_counts > 0).sum(axis=1) >= 8) & (is_name | is_noun)
    cells = np.log2(np.maximum(counts, 1)).astype(int) * 2 + is_name
    odds = usable / np.maximum(np.bincount(cells[usable], minlength=cells.max() + 1)[cells], 20)
    taken = np.zeros(len(index.corpus.tokens), bool)
    terms = []
    for concept in chance.choice(len(counts), usable.sum(), replace=False, p=odds / odds.sum()):
        within = mentions.within(slice(concept, concept + 1))
        tokens = ranges(mentions.positions[within].astype(np.int64), mentions.lengths[within].astype(np.int64))
        if not taken[tokens].any() and len(np.unique(tokens)) == len(tokens):
            taken[tokens] = True
            terms.append(int(concept))
        if len(terms) == RENAMES + DECOYS:
            break
    return terms


def _invented(chance: np.random.Generator, like: Concept) -> str:
    """Of the same sort, and of two words where the real term has several."""
    syllables = [chance.choice(list("bdgkmnprtvz")) + chance.choice(list("aiou")) for _ in range(6)]
    term = f"{''.join(syllables[:3])} {''.join(syllables[3:])}" if " " in like.label else "".join(syllables[:4])
    return term.title() if like.category == "name" else term
