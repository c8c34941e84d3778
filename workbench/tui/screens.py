"""Screens that cover the tabs until escape: a text to read, or a list to work on."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from workbench.tui.bars import Foot, Line
from workbench.tui.keys import key
from workbench.tui.paged_table import Column, PagedTable, Row
from workbench.tui.part import Part
from workbench.tui.reader import Layout, Reader, paragraphs, plain


class Page(Part, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape,q", "dismiss", "back", "Go back"),
        key("question_mark", "app.help", "help", "List the keys"),
    ]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = Line(classes="heading")
        self.heading.text = plain(heading)


class ReadingScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [key("y", "copy", "copy", "Copy the text")]

    def __init__(self, heading: str, layout: Layout, copied: tuple[str, str] | None = None) -> None:
        """`copied` is what to copy in place of all the text, and what to call it."""
        super().__init__(heading)
        self.reader = Reader(layout)
        self.copied = copied

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.reader, Foot())

    def on_mount(self) -> None:
        self.set_focus(self.reader)

    def action_copy(self) -> None:
        self.workbench.copy(*self.copied or (self.reader.plain, "the text"))


class ListScreen(Page, Generic[Row]):
    """A table, and a few lines about the row under the cursor."""

    def __init__(self, heading: str, columns: Sequence[Column[Row]]) -> None:
        super().__init__(heading)
        self.table = PagedTable(columns, lambda: self.about.show(self.describe(self.table.current)))
        self.about = Reader()
        self.about.can_focus = False

    @property
    def row(self) -> Row:
        return self.table.needed_row(self.table.cursor)

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.table, self.about, Foot())

    def on_mount(self) -> None:
        self.set_focus(self.table)
        self.fill()

    def fill(self) -> None:
        raise NotImplementedError

    def describe(self, row: Row | None) -> Layout:
        return paragraphs()

    def stepped(self, summary: str) -> None:
        self.workbench.stepped(summary)
        self.fill()
