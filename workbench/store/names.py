"""From names as people write them to the concepts of an index."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, and_, select

from workbench.errors import UnknownTermError
from workbench.language.folding import finding_key, fold
from workbench.store import bulk, runs
from workbench.store.tables.runs import concepts, forms

_FORMS = forms.join(concepts, and_(concepts.c.run_id == forms.c.run_id, concepts.c.id == forms.c.concept_id))


@dataclass(frozen=True)
class Named:
    id: int
    label: str


def naming_index(connection: Connection) -> int | None:
    """The index by whose labels pairs are shown: the one that the current pairs were mined from, or else the newest."""
    if pairs := runs.current(connection, "pairs"):
        return pairs.index_id
    index = runs.current(connection, runs.INDEX)
    return index.id if index else None


def find(connection: Connection, index_id: int, typed: str) -> Named | None:
    """The concept that was meant, whatever the case, accents, hyphens, spacing or number, and with or without "the"."""
    typed = " ".join(typed.replace("’", "'").split())
    for name in dict.fromkeys([typed, typed[4:] if typed.lower().startswith("the ") else typed]):
        query = select(forms.c.form, concepts.c.id, concepts.c.label, concepts.c.mentions).select_from(_FORMS)
        rows = connection.execute(query.where(forms.c.run_id == index_id, forms.c.finding_key == finding_key(name)))
        folded = fold(name)
        ranked = [
            (row.form == name, fold(row.form) == folded, row.form[0] == name[0], row.mentions, row.id, row.label)
            for row in rows
        ]
        if ranked:
            return Named(*max(ranked)[-2:])
    return None


def require(connection: Connection, index_id: int, typed: str) -> Named:
    """Like `find`, but an unknown term is an error that suggests what may have been meant."""
    if found := find(connection, index_id, typed):
        return found
    from rapidfuzz import fuzz, process, utils

    query = (
        select(concepts.c.label)
        .where(concepts.c.run_id == index_id)
        .order_by(concepts.c.mentions.desc(), concepts.c.id)
    )
    labels = list(connection.scalars(query))
    close = process.extract(typed, labels, scorer=fuzz.ratio, processor=utils.default_process, limit=3, score_cutoff=72)
    raise UnknownTermError(typed, [label for label, score, _ in close if score >= close[0][1] - 8])


def labels_of(connection: Connection, index_id: int | None, names: Iterable[str]) -> dict[str, str]:
    """The label of each name that is a form in the index, and the name itself otherwise."""
    labels = {name: name for name in names}
    for batch in bulk.batches(list(labels)):
        query = select(forms.c.form, concepts.c.label).select_from(_FORMS)
        rows = connection.execute(query.where(forms.c.run_id == index_id, forms.c.form.in_(batch)))
        labels |= {row.form: row.label for row in rows}
    return labels


def forms_of(connection: Connection, index_id: int | None, label: str) -> list[str]:
    """Every way that the name is written, the most frequent first; just itself if the index lacks it."""
    concept = select(forms.c.concept_id).where(forms.c.run_id == index_id, forms.c.form == label).scalar_subquery()
    query = select(forms.c.form).where(forms.c.run_id == index_id, forms.c.concept_id == concept)
    return list(connection.scalars(query.order_by(forms.c.mentions.desc(), forms.c.form))) or [label]
