"""The ranked pairs, and the evidence for the one under the cursor."""

from dataclasses import replace
from functools import lru_cache, partial

from workbench.project import Pair, View
from workbench.store.held_list import HeldList
from workbench.store.usage import Line
from workbench.tui.bars import MARKS
from workbench.tui.documents import open_line
from workbench.tui.paged_table import Column
from workbench.tui.pairs.evidence_text import in_full, summary
from workbench.tui.pane import ListPane, first_step
from workbench.tui.reader import Layout, Lines, paragraphs, plain, wrapped
from workbench.tui.screens import ReadingScreen
from workbench.tui.selection import SelectingTable

_TINTS = {"accepted": "green", "rejected": "red", "unsure": "yellow", "disputed": "bold magenta"}


class PairList(ListPane[Pair]):
    table: SelectingTable[Pair]

    def __init__(self) -> None:
        super().__init__("part of a name, then enter")
        self.view = View()
        self.held: HeldList | None = None
        self.table = SelectingTable([], self.moved, lambda pair: _TINTS.get(pair.status, ""))
        self._stopped: set[str] = set()
        self._notice = ""
        self._is_warm = False
        self._evidence = lru_cache(8)(lambda old, new: self.project.evidence(old, new, lines=5))

    def on_unmount(self) -> None:
        if self.held:
            self.held.close()

    def action_reload(self) -> None:
        self.table.retry()
        self.show_view(self.view, self.table.current, self.table.cursor)

    def show_view(self, view: View, following: Pair | None = None, place: int = 0) -> None:
        """List afresh, with the cursor on that pair or else where it was; without one, in that place."""
        held = self.project.hold_pairs(view)
        if self.held:
            self.held.close()
        self.held, self.view, self._notice = held, view, ""
        self._evidence.cache_clear()
        self._stopped = set(self.project.stop_concepts())
        self.entry.value = view.text
        found = held.find(following.old, following.new, self.table.cursor) if following else place
        self.table.columns = self._columns(held)
        self.table.load(held.total, held.rows, self.table.cursor if found is None else found)

    def find(self, text: str) -> None:
        self.show_view(replace(self.view, text=text))

    def clear_filter(self) -> None:
        if self.view != View(sort=self.view.sort):
            self.show_view(View(sort=self.view.sort), self.table.current)

    def sync(self, *, own: bool) -> None:
        super().sync(own=own)
        moved = [at for at, was, now in self.changed if was.merit != now.merit]
        if own and moved and self.held and self.view.sort == "score":
            self.table.follow(self.held.reorder(moved))
            self.table.reread()
        if (stopped := set(self.project.stop_concepts())) != self._stopped:
            self._stopped = stopped
            self.table.refresh()
        if not (own and self.changed):
            self.tick()

    def tick(self) -> None:
        cause = self.held and self.held.outdated_by()
        if cause or "reloads" in self._notice:
            self._evidence.cache_clear()
        if cause and self.held and self.held.run_id is None and not self.table.total:
            self.action_reload()  # The first run: there is nothing under the cursor to move.
        else:
            self._notice = f"{cause}: g reloads" if cause else "stale: m mines again" * self.project.is_stale()
        super().tick()

    def recover(self) -> None:
        if self.held is None:
            self.action_reload()
        super().recover()

    def notice(self) -> str:
        return self._notice

    def facts(self) -> list[str]:
        view, total = self.view, self.table.total
        facts = [
            f"{total:,} pair{'s' * (total != 1)}",
            view.text and f"“{view.text}”",
            view.kind,
            view.status,
            view.since and f"from {view.since}",
            view.until and f"to {view.until}",
            view.min_score and f"score from {view.min_score:g}",
            view.variants and "with variants",
            f"by {view.sort}",
        ]
        return [fact for fact in facts if isinstance(fact, str) and fact]

    def describe(self, row: Pair | None) -> Layout:
        if row is None:
            if self.view != View(sort=self.view.sort):
                return paragraphs("No pair passes the filter. Escape clears it.")
            if (activity := self.project.activity()) and activity.status == "running":
                return paragraphs("The pairs will appear here as soon as they are mined.")
            if self.project.current_run() is not None:
                return paragraphs(
                    "The run proposes no pair. Press A to add documents, or m to mine with other settings."
                )
            return paragraphs(f"No pairs yet. {first_step(self.project.count_documents())}")
        if not self._is_warm:
            # The first evidence reads the run's arrays, and the rows need not wait for that.
            self._is_warm = True
            self.call_after_refresh(self.show_detail)
            return paragraphs()
        said = self._said(row)
        if self.project.current_run() is None:
            return paragraphs(said, "Mine pairs to see evidence.")
        found = self._evidence(row.old, row.new)
        self.call_after_refresh(self._look_ahead)
        lead: Lines = [plain(said, "bold")] * bool(said)
        return lambda width, height: lead + summary(found, self._open_line, width, height - len(lead))

    def action_evidence(self) -> None:
        self.workbench.open(self.evidence_screen(self.row))

    def evidence_screen(self, pair: Pair) -> ReadingScreen:
        found, said = self.project.evidence(pair.old, pair.new, lines=8), self._said(pair)
        score = "" if found.score is None else f" · score {found.score:.2f}"
        opening = partial(in_full, found, self._open_line, eras=self.project.era_matches(pair.old, pair.new))
        return ReadingScreen(
            f"{pair.old} → {pair.new} · {pair.kind}{score}",
            lambda width, height: [*wrapped(plain(said, "bold"), width) * bool(said), *opening(width)],
        )

    def _look_ahead(self) -> None:
        """While the analyst reads, fetch the evidence that is likely to be wanted next."""
        if following := self.table.row(self.table.cursor + 1):
            self._evidence(following.old, following.new)

    def _open_line(self, line: Line) -> None:
        open_line(self.workbench, line)

    def _said(self, pair: Pair) -> str:
        """What reviewers have said of the pair."""
        verdicts = self.project.verdicts(pair) if pair.status != "unreviewed" else {}
        facts = [
            pair.status == "disputed" and "Disputed (d settles it)",
            *(f"{status} by {reviewer}" for reviewer, status in verdicts.items()),
            pair.note and f"note: {pair.note}",
            (pair.valid_from or pair.valid_to) and f"holds {pair.valid_from or '…'} to {pair.valid_to or '…'}",
            not pair.chains and "does not chain",
            pair.hand_rank and "moved by hand",
            *(f"{name} is stopped" for name in (pair.old, pair.new) if name in self._stopped),
        ]
        return " · ".join(fact for fact in facts if isinstance(fact, str) and fact)

    def _columns(self, held: HeldList) -> list[Column[Pair]]:
        first = held.rows(0, 50)

        def name(label: str) -> str:
            return "⊘ " * (label in self._stopped) + label

        def figure(value: float | None) -> str:
            return "" if value is None else f"{value:.2f}"

        sort = held.view.sort
        measure: Column[Pair] = Column(sort, lambda pair: figure(pair.sorted_by), max(min(len(sort), 9), 6), right=True)
        return [
            Column("", lambda pair: MARKS.get(pair.status, ""), 1),
            Column("#", lambda pair: str(pair.rank), len(str(held.total)), right=True),
            Column("old", lambda pair: name(pair.old)),
            Column("new", lambda pair: name(pair.new)),
            Column("kind", lambda pair: pair.kind, 10),
            Column("when", lambda pair: pair.handed_over or "", max([4, *(len(p.handed_over or "") for p in first)])),
            Column("score", lambda pair: figure(pair.score), 5, right=True),
            *[measure] * any(pair.sorted_by is not None for pair in first),
            Column("imp", lambda pair: str(pair.importance), 3, right=True),
            Column("by", lambda pair: pair.reviewer or "", 10, from_width=110),
            Column("note", lambda pair: pair.note or "", from_width=130),
        ]
