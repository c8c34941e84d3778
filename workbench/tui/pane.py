"""What a tab holds. Most are a list above, and what there is to know of the row under the cursor below."""

from typing import ClassVar, Generic

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from workbench.tui.bars import Line
from workbench.tui.forms import Entry
from workbench.tui.keys import key
from workbench.tui.paged_table import PagedTable, Row
from workbench.tui.part import Part
from workbench.tui.reader import Layout, Reader, paragraphs, plain
from workbench.tui.selection import SelectingTable


def first_step(documents: int) -> str:
    return "Press m to mine the archive." if documents else "Press A to add an archive."


class Pane(Part, Vertical):
    HELP = ""
    """What the tab is for, and what its marks mean."""

    def enter(self) -> None:
        """Take the keyboard."""

    def action_reload(self) -> None:
        """Read all afresh."""

    def sync(self, *, own: bool) -> None:
        """Show what reviewers have done, without moving anything."""

    def tick(self) -> None:
        """Show what runs have done, without moving anything."""

    def recover(self) -> None:
        """Show what could not be read while the connection was lost."""

    def show_change(self) -> None:
        """Go to the row that an undo or a redo has just changed, if it is near."""


class ListPane(Pane, Generic[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("g", "reload", "", "Reload the list, in its present order"),
        key("escape", "back", "", "Drop the selection, or else the filter"),
        key("tab", "switch", "", "Move between the list and the lines below it"),
    ]
    table: PagedTable[Row]

    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.summary = Line()
        self.entry = Entry(placeholder=placeholder, submit=self._submit)
        self.entry.display = False
        self.detail = Reader()
        self.changed: list[tuple[int, Row, Row]] = []

    @property
    def row(self) -> Row:
        return self.table.needed_row(self.table.cursor)

    def compose(self) -> ComposeResult:
        yield from (self.summary, self.entry, self.table, self.detail)

    def describe(self, row: Row | None) -> Layout:
        """What stands below the list."""
        raise NotImplementedError

    def facts(self) -> list[str]:
        """What stands above the list."""
        raise NotImplementedError

    def notice(self) -> str:
        """Why the list may be worth reloading."""
        return ""

    def find(self, text: str) -> None:
        """Act on what was typed above the list."""

    def clear_filter(self) -> None:
        pass

    def enter(self) -> None:
        self._show_entry(False)

    def moved(self) -> None:
        self.show_summary()
        self.show_detail()

    def show_detail(self, *, keep_place: bool = False) -> None:
        try:
            self.detail.show(self.describe(self.table.known_row(self.table.cursor)), keep_place=keep_place)
        except Exception as error:
            self.detail.show(paragraphs())  # Never another row's evidence.
            self.workbench.report(error)

    def show_summary(self) -> None:
        selected = self.table.count_selected if isinstance(self.table, SelectingTable) else 0
        parts = [plain(f"{selected:,} selected", "bold cyan")] * bool(selected) + [plain(f) for f in self.facts()]
        if notice := self.notice():
            parts.insert(1, plain(notice, "bold yellow"))
        self.summary.show(Text(" · ").join(parts))

    def sync(self, *, own: bool) -> None:
        self.changed = self.table.reread()
        if not own and any(at == self.table.cursor for at, _, _ in self.changed):
            self.show_detail(keep_place=True)

    def tick(self) -> None:
        self.show_summary()

    def recover(self) -> None:
        self.table.retry()
        self.show_detail()

    def show_change(self) -> None:
        places = [at for at, _, _ in self.changed]
        self.table.place(self.table.cursor if self.table.cursor in places or not places else places[0])

    def finish_step(self, summary: str, *, advance: bool) -> None:
        """After a step on the selected rows, or on the one under the cursor."""
        if isinstance(self.table, SelectingTable) and self.table.count_selected:
            self.table.select_none()
            advance = False
        self.workbench.stepped(summary)
        self.table.action_move(int(advance))

    def action_find(self) -> None:
        self._show_entry(True)

    def action_switch(self) -> None:
        self.screen.set_focus(self.detail if self.table.has_focus else self.table)

    def action_back(self) -> None:
        if self.screen.focused is not self.table:
            self._show_entry(False)
        elif isinstance(self.table, SelectingTable) and self.table.count_selected:
            self.table.select_none()
            self.show_summary()
        else:
            self.entry.clear()
            self.clear_filter()

    def _submit(self) -> None:
        self._show_entry(False)
        self.find(self.entry.value)

    def _show_entry(self, shown: bool) -> None:
        self.entry.display, self.summary.display = shown, not shown
        self.screen.set_focus(self.entry if shown else self.table, scroll_visible=False)
