"""How well the current run finds known changes of name. Verdicts and learned weights play no part."""

from dataclasses import dataclass
from pathlib import Path

from workbench.archive.sheets import read_columns
from workbench.errors import WorkbenchError
from workbench.review.lookup import look_up
from workbench.review.mined import Mined
from workbench.store import names, signals

DEPTH = 10


@dataclass(frozen=True)
class Outcome:
    """For one known change."""

    old: str
    new: str
    in_archive: bool
    lookup_rank: int | None
    """Of the best right name, among the first ten counterparts of the first old name."""
    list_rank: int | None
    """Of the best pair of any old name with any right name, in the unprompted list."""
    first_answer: str | None


def outcomes(mined: Mined, gold: Path, *, top: int) -> list[Outcome]:
    """For a CSV file with the columns `old` and `new`, in which `|` separates equally right names."""
    rows = read_columns(gold, "old", "new")
    for number, cells in rows:
        if not all(cells):
            raise WorkbenchError(f"{gold}, row {number}: it needs both an old and a new name.")
    if not rows:
        raise WorkbenchError(f"{gold} lists no pairs.")
    with mined.database.read() as connection:
        listed = {pair: rank for rank, pair in enumerate(signals.unprompted(connection, mined.run_id, top), 1)}
        known = [
            [
                [names.find(connection, mined.index_id, name) for name in cell.split("|") if name.strip()]
                for cell in cells
            ]
            for _, cells in rows
        ]
    asked = sorted({olds[0].id for olds, _ in known if olds and olds[0]})
    answers = dict(zip(asked, look_up(mined, asked, limit=DEPTH, default=True), strict=True))
    found = []
    for (_, (old, new)), (olds, news) in zip(rows, known, strict=True):
        answered = answers[olds[0].id] if olds and olds[0] else []
        right = {named.label for named in news if named}
        places = (listed.get((one.id, other.id)) for one in olds if one for other in news if other)
        found.append(
            Outcome(
                old=old,
                new=new,
                in_archive=bool(answered and right),
                lookup_rank=next((answer.rank for answer in answered if answer.counterpart in right), None),
                list_rank=min(filter(None, places), default=None),
                first_answer=answered[0].counterpart if answered else None,
            )
        )
    return found


def summary(found: list[Outcome], *, top: int) -> dict[str, float]:
    """A change whose names the archive lacks counts as missed."""
    ranks = [outcome.lookup_rank for outcome in found if outcome.lookup_rank]
    return {
        "pairs": len(found),
        "in_archive": sum(outcome.in_archive for outcome in found),
        "mrr@10": sum(1 / rank for rank in ranks) / len(found),
        "hit@1": ranks.count(1) / len(found),
        "hit@10": len(ranks) / len(found),
        "top": top,
        "found_in_top": sum(outcome.list_rank is not None for outcome in found) / len(found),
    }
