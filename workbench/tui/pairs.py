"""The review screen: the ranked pairs, and the evidence for the selected one."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from workbench.project import Pair, Project, View
from workbench.terminal import printable
from workbench.tui.evidence import EvidencePanel, EvidenceScreen
from workbench.tui.messages import reporting
from workbench.tui.paged_table import Column, PagedTable

_MARKS = {"accepted": "✓", "rejected": "✗", "unsure": "?"}


def _columns(date_width: int) -> list[Column[Pair]]:
    return [
        Column("", lambda pair: _MARKS.get(pair.status, ""), 1),
        Column("#", lambda pair: str(pair.rank), 5, right=True),
        Column("old", lambda pair: pair.old),
        Column("new", lambda pair: pair.new),
        Column("kind", lambda pair: pair.kind, 10),
        Column("when", lambda pair: pair.handed_over or "", date_width),
        Column("score", lambda pair: "" if pair.score is None else f"{pair.score:.2f}", 5, right=True),
        Column("imp", lambda pair: str(pair.importance), 3, right=True),
    ]


class PairsPane(Vertical):
    DEFAULT_CSS = """
    PairsPane > #totals { height: 1; padding: 0 1; text-style: bold; }
    PairsPane > PagedTable { height: 1fr; }
    PairsPane > Input { display: none; }
    PairsPane > Input.open { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "judge('accepted')", "accept"),
        Binding("r", "judge('rejected')", "reject"),
        Binding("s", "judge('unsure')", "unsure"),
        Binding("u", "undo", "undo"),
        Binding("U", "redo", "redo", show=False),
        Binding("slash", "filter", "filter"),
        Binding("enter", "evidence", "evidence", key_display="enter"),
        Binding("g", "reload", "reload the list", show=False),
        Binding("escape", "clear_filter", "clear the filter", show=False),
    ]

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.view = View()
        self.table = PagedTable(_columns(4))
        self.panel = EvidencePanel()
        self.filter = Input(placeholder="part of a name, then enter", compact=True)
        self._run: int | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="totals")
        yield self.filter
        yield self.table
        yield self.panel

    def on_mount(self) -> None:
        self.action_reload()
        self.table.focus()
        self.set_interval(2, self._show_totals)

    @reporting
    def action_reload(self) -> None:
        view, self._run = self.view, self.project.current_run()
        self.table.load(
            self.project.count_pairs(view), lambda offset, limit: self.project.pairs(view, offset=offset, limit=limit)
        )
        self.table.columns = _columns(max([4, *(len(pair.handed_over or "") for pair in [self.table.row(0)] if pair)]))
        self._show_totals()

    @reporting
    def on_paged_table_moved(self) -> None:
        if pair := self.table.selected:
            self.panel.show("")
            self.panel.show(
                self.project.evidence(pair.old, pair.new, lines=5) if self._run else "Mine pairs to see evidence."
            )
        elif self.view.text:
            self.panel.show(f"No pair has “{self.view.text}” in a name. Escape clears the filter.")
        else:
            self.panel.show("No pairs yet. Run `sitac ingest PATH`, then `sitac mine`; or try `sitac demo`.")

    @reporting
    def action_judge(self, status: str) -> None:
        if pair := self.table.selected:
            self.project.judge(pair.old, pair.new, status)
            self._update_row(self.table.cursor, pair)
            self._show_totals()
            self.table.action_move(1)

    @reporting
    def action_undo(self) -> None:
        self._after_step(self.project.undo())

    @reporting
    def action_redo(self) -> None:
        self._after_step(self.project.redo())

    @reporting
    def action_evidence(self) -> None:
        if pair := self.table.selected:
            self.app.push_screen(EvidenceScreen(self.project.evidence(pair.old, pair.new, lines=12)))

    def action_filter(self) -> None:
        self.filter.add_class("open")
        self.filter.focus()

    def action_clear_filter(self) -> None:
        self.filter.clear()
        self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self.filter.set_class(bool(self.filter.value), "open")
        self.table.focus()
        if self.filter.value != self.view.text:
            self.view = replace(self.view, text=self.filter.value)
            self.action_reload()

    def _after_step(self, summary: str) -> None:
        """Show the rows whose verdicts an undo or a redo changed, and go to the first."""
        statuses = {
            (pair.old, pair.new): status for status in _MARKS for pair in self.project.pairs(View(status=status))
        }
        changed = [
            (at, pair)
            for at, pair in self.table.fetched()
            if statuses.get((pair.old, pair.new), "unreviewed") != pair.status
        ]
        for at, pair in changed:
            self._update_row(at, pair)
        if changed:
            self.table.place(changed[0][0])
        self._show_totals()
        self.notify(printable(summary), markup=False, timeout=2)

    def _update_row(self, at: int, pair: Pair) -> None:
        now = self.project.pair(pair.old, pair.new) or replace(pair, status="unreviewed")
        self.table.replace(at, replace(now, rank=pair.rank))

    @reporting
    def _show_totals(self) -> None:
        counts = self.project.count_verdicts()
        parts = [
            self.project.name,
            f"{self.table.total:,} pairs",
            *(f"{counts[status]:,} {status}" for status in _MARKS if status in counts),
        ]
        if self.project.current_run() != self._run:
            parts.append("new run: g reloads")
        elif self.project.is_stale():
            parts.append("stale: mine again")
        totals, text = self.query_one("#totals", Static), Text(printable(" · ".join(parts)))
        if totals.content != text:
            totals.update(text, layout=False)
