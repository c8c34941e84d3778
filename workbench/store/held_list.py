"""A list of pairs that holds still while it is reviewed.

Which pairs are listed, and where, is settled when the list is opened: it is paged from the run of that moment and from
temporary copies of the analyst's state. What a row says is always up to date. No transaction stays open.
A server drops the copies with a lost connection, so their rows are also kept here, to be put back.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Table, func, insert, literal, select

from workbench.discovery.weights import BIAS
from workbench.errors import WorkbenchError
from workbench.store import bulk, log, runs
from workbench.store.database import Database, retried
from workbench.store.pairs import UNSCORED, Basis, Listing, Pair, View
from workbench.store.scratch import filled
from workbench.store.tables.log import curations, stop_concepts
from workbench.store.tables.pairs import SIGNAL_NAMES, pairs
from workbench.store.tables.scratch import copies, matches

BLOCK = 100
"""Rows whose places are read at once; twenty times as many where each reading has to rank the whole run."""
FEW = 3000
"""Up to so many matches are set aside, so that a narrow filter reads the run once, whatever the order."""
_SCRATCH = (matches, *copies.values())


def _columns(connection: Connection, table: Table) -> dict[str, Any]:
    rows = connection.execute(select(table)).all()
    return {column.name: [row[at] for row in rows] for at, column in enumerate(table.c)}


class HeldList:
    def __init__(self, database: Database, view: View, counted: dict[Hashable, int]) -> None:
        """`counted` remembers how many of a run's pairs pass a filter, so that another order need not count again."""
        self.view, self._database = view, database
        self._blocks: dict[int, list[Pair]] = {}
        self._holding = ExitStack()
        with self._connecting() as connection:
            run = runs.current(connection, "pairs")
            self.run_id = run.id if run else None
            self._weights, self._stopped = log.current_weights(connection), log.stopped(connection)
            for table, copy in copies.items():
                connection.execute(insert(copy).from_select(table.c.keys(), select(table)))
            filled(connection, *copies.values())

            basis = Basis.present(connection, self.run_id)
            self._size = BLOCK if basis.merit is pairs.c.merit else 20 * BLOCK
            if basis.merit is not pairs.c.merit:
                terms = (self._weights[name] * pairs.c[name] for name in SIGNAL_NAMES)
                basis = replace(basis, merit=sum(terms, literal(self._weights[BIAS])))
            self._present = Listing(replace(basis, has_stops=False), View(sort=view.sort, variants=True))
            basis = replace(basis, curations=copies[curations], stop_concepts=copies[stop_concepts])
            first = Listing(basis, view).of_mined(pairs.c.id).limit(FEW + 1)
            connection.execute(insert(matches).from_select(["id"], first))
            filled(connection, matches)
            are_few = connection.execute(select(func.count()).select_from(matches)).scalar_one() <= FEW
            self._listing = Listing(replace(basis, matches=matches if are_few else None), view)
            unsorted = replace(view, sort="score", status=None if view.status == "unreviewed" else view.status)
            question = (self.run_id, unsorted, *self._stopped, *self._weights.values())
            if question not in counted:
                counted[question] = self._listing.count_mined(connection)
            self.total = counted[question] + self._listing.count_added(connection)
            self._kept = {} if database.path else {table: _columns(connection, table) for table in _SCRATCH}

    def close(self) -> None:
        self._holding.close()

    def rows(self, offset: int, limit: int) -> list[Pair]:
        """The pairs in these places, as they are now."""
        if offset == 0 and limit >= self.total > self._size:
            self._read_all()
        places = range(offset, min(offset + limit, self.total))
        held = [self._block(at // self._size)[at % self._size] for at in places]
        return [
            pair if pair.rank == at + 1 else replace(pair, rank=at + 1)
            for at, pair in zip(places, self.now(held), strict=True)
        ]

    def now(self, held: Sequence[Pair]) -> list[Pair]:
        """The same pairs, with all that has been said of them since. Their ranks are lost."""
        with self._database.read() as connection:
            curated = {
                (pair.old, pair.new): pair
                for batch in bulk.batches(sorted({pair.old for pair in held}))
                for pair in self._present.curated_among(connection, batch)
            }
            return [curated.get((pair.old, pair.new)) or self._uncurated(connection, pair) for pair in held]

    def reorder(self, places: Sequence[int]) -> dict[int, int]:
        """Let the pairs in these places change places, as they were moved by hand. Returns where each has gone."""
        moved = [pair for at in places for pair in self.rows(at, 1)]
        moved.sort(key=lambda pair: (-pair.merit, pair.old, pair.new))
        for at, pair in zip(sorted(places), moved, strict=True):
            self._block(at // self._size)[at % self._size] = pair
        return {pair.rank - 1: at for at, pair in zip(sorted(places), moved, strict=True)}

    def find(self, old: str, new: str, near: int) -> int | None:
        """A pair's place, if that is near the one given, or near either end."""
        last = (self.total - 1) // self._size
        for number in (near // self._size, near // self._size - 1, near // self._size + 1, *range(5), last):
            for at, pair in enumerate(self._block(number) if 0 <= number <= last else []):
                if (pair.old, pair.new) == (old, new):
                    return number * self._size + at
        return None

    def outdated_by(self) -> str | None:
        """What would put a list opened now in another order, apart from verdicts."""
        with self._database.read() as connection:
            run = runs.current(connection, "pairs")
            if (run.id if run else None) != self.run_id:
                return "another run"
            if log.current_weights(connection) != self._weights:
                return "new weights"
            return "stop-concepts" if log.stopped(connection) != self._stopped else None

    @contextmanager
    def _connecting(self) -> Iterator[Connection]:
        """A connection whose scratch tables are to be filled. If that works, the list is paged from it."""
        with ExitStack() as opening:
            connection = opening.enter_context(self._database.read())
            connection.detach()  # Its temporary tables end with it.
            for table in _SCRATCH:
                self._database.engine.open_scratch(connection, table)
            yield connection
            connection.commit()
            self.close()
            self._connection, self._holding = connection, opening.pop_all()

    @retried
    def _page(self, offset: int, limit: int | None, *, backwards: bool = False) -> list[Pair]:
        if self._connection.invalidated:
            with self._connecting() as connection:
                for table, columns in self._kept.items():
                    bulk.insert(connection, table, columns)
                filled(connection, *_SCRATCH)
        with self._database.explained():
            return self._listing.page(self._connection, offset, limit, backwards=backwards)

    def _uncurated(self, connection: Connection, pair: Pair) -> Pair:
        if pair.reviewer is None:
            return pair
        mined = self._present.as_mined(connection, pair.old, pair.new)
        return mined or Pair(0, pair.old, pair.new, pair.kind, merit=UNSCORED)

    def _read_all(self) -> None:
        """In one query, since each block would skip all those before it."""
        rows = self._page(0, None)
        for start in range(0, len(rows) if len(rows) == self.total else 0, self._size):
            self._blocks.setdefault(start // self._size, rows[start : start + self._size])

    def _block(self, number: int) -> list[Pair]:
        if number not in self._blocks:
            start = number * self._size
            size = min(self._size, self.total - start)
            after = self.total - start - size
            backwards = after < start
            rows = self._page(min(start, after), size, backwards=backwards)
            if len(rows) < size:
                raise WorkbenchError(f"Run {self.run_id} has been deleted. Reload the list.")
            self._blocks[number] = rows[::-1] if backwards else rows
        return self._blocks[number]
