"""The SQL tab: a query that can only read, its rows, and the schema beside them."""

import time
from asyncio import to_thread
from functools import partial
from threading import Event
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import TextArea, Tree

from workbench.errors import WorkbenchError
from workbench.tui.bars import Line
from workbench.tui.keys import key
from workbench.tui.paged_table import Column, PagedTable
from workbench.tui.pane import Pane
from workbench.tui.picker import Picker
from workbench.tui.reader import Lines, plain, wrapped
from workbench.tui.screens import ReadingScreen

MOST_ROWS = 10_000
EXAMPLES = (
    "SELECT old_name, new_name, status, reviewer FROM curations",
    "SELECT old_name, new_name, merit FROM pairs ORDER BY run_id DESC, merit DESC LIMIT 100",
    "SELECT substr(dated, 1, 4) AS year, count(*) AS documents FROM documents GROUP BY 1",
)

Values = tuple[Any, ...]


def _shown(value: Any) -> str:
    if isinstance(value, bytes):
        return f"<{len(value):,} bytes>"
    return "NULL" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def _cell(at: int, row: Values) -> str:
    return _shown(row[at])


class Editor(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "run", "run", "Run the query"),
        key("ctrl+j", "new_line", "new line", "Start a new line"),
    ]

    def action_run(self) -> None:
        self.query_ancestor(ConsolePane).run_query()

    def action_new_line(self) -> None:
        self.insert("\n")


class ConsolePane(Pane):
    HELP = (
        "Any SELECT statement, on this database. Nothing can be changed from here. Enter on a table in the schema "
        "shows its rows; enter on a column puts its name in the query."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e,slash", "edit", "edit", "Edit the query"),
        key("escape,ctrl+c", "back", "stop or leave", "Interrupt the query, or leave the editor"),
        key("tab", "app.focus_next", "next", "Move between the schema, the query and the rows"),
        key("p", "recall", "earlier", "Choose an earlier query, or an example"),
        key("g", "run", "", "Run the query again"),
        key("enter", "open", "row", "Show this row in full"),
        key("right,l", "shift(1)", "columns", "Scroll to later columns"),
        key("left", "shift(-1)", "", "Scroll to earlier columns"),
        key("y", "copy(False)", "copy", "Copy this row"),
        key("Y", "copy(True)", "", "Copy all rows, with their heading"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.schema: Tree[str] = Tree("")
        self.schema.show_root, self.schema.guide_depth, self.schema.auto_expand = False, 2, False
        self.editor = Editor(placeholder="SELECT … (press e to type, p for examples)", compact=True)
        self.editor.cursor_blink = False
        self.summary = Line()
        self.table: PagedTable[Values] = PagedTable([])
        self._columns: list[Column[Values]] = []
        self._rows: list[Values] = []
        self._first_column = 0
        self._earlier = dict.fromkeys(EXAMPLES)
        self._underway: Event | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self.schema, Vertical(self.editor, self.summary, self.table))

    def on_mount(self) -> None:
        for table, columns in self.project.tables().items():
            node = self.schema.root.add(plain(table), table)
            for name, of_type in columns.items():
                node.add_leaf(Text.assemble(name, (f" {of_type}", "dim")), name)

    def on_unmount(self) -> None:
        self._interrupt()

    def enter(self) -> None:
        self.screen.set_focus(self.table)

    def on_tree_node_selected(self, event: Tree.NodeSelected[str]) -> None:
        if event.node.allow_expand:
            event.node.expand()
            self._recall(f"SELECT * FROM {event.node.data} LIMIT 100")
        else:
            self.editor.insert(event.node.data or "")
            self.action_edit()

    def run_query(self) -> None:
        self._interrupt()
        self._underway = Event()
        self.summary.show(plain("Running… escape interrupts", "bold yellow"))
        self.run_worker(self._run(self.editor.text, self._underway))

    def action_run(self) -> None:
        self.run_query()

    def action_edit(self) -> None:
        self.screen.set_focus(self.editor)

    def action_back(self) -> None:
        if not self._interrupt():
            self.enter()

    def action_recall(self) -> None:
        columns: list[Column[str]] = [Column("query", str)]
        self.workbench.open(Picker("Earlier queries and examples", columns, list(self._earlier), self._recall))

    def action_shift(self, step: int) -> None:
        self._first_column = max(min(self._first_column + step, len(self._columns) - 1), 0)
        self.table.columns = self._columns[self._first_column :]
        self.table.refresh()

    def action_open(self) -> None:
        cells = list(zip(self._columns, self._row(), strict=True))

        def layout(width: int, height: int) -> Lines:
            return [
                line
                for c, value in cells
                for line in (plain(c.title, "bold"), *wrapped(_shown(value)[:20_000], width, 2))
            ]

        self.workbench.open(ReadingScreen(f"Row {self.table.cursor + 1:,}", layout))

    def action_copy(self, everything: bool) -> None:
        row = self._row()
        rows = [tuple(column.title for column in self._columns), *self._rows] if everything else [row]
        lines = ("\t".join(" ".join(_shown(value).split()) for value in each) for each in rows)
        self.workbench.copy("\n".join(lines), f"{len(self._rows):,} rows" if everything else "the row")

    def _row(self) -> Values:
        if self.table.current is None:
            raise WorkbenchError("There are no rows. Press e to write a query.")
        return self.table.current

    def _recall(self, statement: str) -> None:
        self.editor.replace(statement, (0, 0), self.editor.document.end, maintain_selection_offset=False)
        self.run_query()

    def _interrupt(self) -> bool:
        if self._underway:
            self._underway.set()
        return self._underway is not None

    async def _run(self, statement: str, interrupted: Event) -> None:
        began = time.perf_counter()
        try:
            names, rows = await to_thread(self.project.sql_until, interrupted.is_set, statement, limit=MOST_ROWS + 1)
        except WorkbenchError:
            if self._underway is interrupted:
                self.summary.show(plain("No result; the rows are those of the last query" * bool(self._rows)))
                raise
            return
        finally:
            is_latest = self._underway is interrupted
            if is_latest:
                self._underway = None
        if is_latest:
            self._earlier = {statement: None} | self._earlier
            self._show(names, rows, time.perf_counter() - began)

    def _show(self, names: list[str], rows: list[Values], seconds: float) -> None:
        self._rows, self._columns = rows[:MOST_ROWS], []
        for at, name in enumerate(names):
            sample = [row[at] for row in rows[:200]]
            width = min(max(1, cell_len(name), *(cell_len(_shown(value)[:60]) for value in sample)), 50)
            right = any(isinstance(value, int | float) for value in sample)
            self._columns.append(Column(name, partial(_cell, at), width, right))
        self.action_shift(-self._first_column)
        self.table.show(self._rows)
        count = (
            f"The first {MOST_ROWS:,} rows" if len(rows) > MOST_ROWS else f"{len(rows):,} row{'s' * (len(rows) != 1)}"
        )
        self.summary.show(plain(f"{count} · {len(names)} column{'s' * (len(names) != 1)} · {seconds:.2f} s"))
        if self.editor.has_focus:
            self.enter()
