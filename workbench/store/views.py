"""Views for people who write SQL: the ranked list, and the three tables of Roychoudhury 2009 under their own names."""

from sqlalchemy import ColumnElement, and_, exists, func, null, or_, select, union_all
from sqlalchemy.schema import CreateView

from workbench.store import scoring
from workbench.store.tables.log import curations, stop_concepts
from workbench.store.tables.pairs import RANKINGS, pairs
from workbench.store.tables.runs import runs

_current = select(func.max(runs.c.id)).where(runs.c.part == "pairs", runs.c.status == "complete").scalar_subquery()
_same = and_(pairs.c.old_name == curations.c.old_name, pairs.c.new_name == curations.c.new_name)
_status = func.coalesce(curations.c.status, "unreviewed")
_score = scoring.score(scoring.merit(pairs))
_MINED = ("old_peak", "new_peak", *RANKINGS)
_unstopped = (name.not_in(select(stop_concepts.c.label)) for name in (pairs.c.old_name, pairs.c.new_name))

_proposed = (
    select(
        pairs.c.old_name,
        pairs.c.new_name,
        func.coalesce(curations.c.kind, pairs.c.kind).label("kind"),
        _status.label("status"),
        _score.label("score"),
        curations.c.importance.label("set_importance"),
        func.coalesce(curations.c.handed_over, pairs.c.handed_over).label("handed_over"),
        *(pairs.c[name] for name in _MINED),
    )
    .outerjoin_from(pairs, curations, _same)
    .where(pairs.c.run_id == _current, or_(_status != "unreviewed", and_(pairs.c.variant_of.is_(None), *_unstopped)))
)
_added = select(
    *(curations.c[name] for name in ("old_name", "new_name", "kind", "status")),
    null(),
    curations.c.importance,
    curations.c.handed_over,
    *(null() for _ in _MINED),
).where(curations.c.status != "unreviewed", ~exists().where(pairs.c.run_id == _current, _same))
_both = union_all(_proposed, _added).subquery("both_parts")
_importance = func.coalesce(_both.c.set_importance, scoring.importance(_both.c.score)).label("importance")

ranked_pairs = CreateView(
    select(*(_importance if column.name == "set_importance" else column for column in _both.c)), "ranked_pairs"
)


def _paper(name: str, *also: ColumnElement[bool], **columns: str) -> CreateView:
    listed = ranked_pairs.table.c
    chosen = select(*(listed[column].label(title) for title, column in columns.items()))
    return CreateView(chosen.where(listed.status.not_in(["rejected", "disputed"]), *also), name)


VIEWS = (
    ranked_pairs,
    _paper("sitacs", name1="old_name", name2="new_name", importance="importance"),
    _paper(
        "sitac_timestamp",
        name1="old_name",
        timestamp1="old_peak",
        name2="new_name",
        timestamp2="new_peak",
        importance="importance",
    ),
    _paper(
        "sitac_cosine",
        ranked_pairs.table.c.paper_cosine.is_not(None),
        name1="old_name",
        name2="new_name",
        cosine="paper_cosine",
    ),
)
