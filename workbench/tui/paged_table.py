"""A table that asks for its rows a page at a time, and draws only those in sight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.terminal import printable

Row = TypeVar("Row")

PAGE = 200


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    cell: Callable[[Row], str]
    width: int = 0
    """0 takes an equal share of what the others leave."""
    right: bool = False


def fitted(text: str, width: int, *, right: bool = False) -> str:
    """The text in exactly that many cells."""
    text = printable(text)
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


class PagedTable(ScrollView, Generic[Row], can_focus=True):
    """Pages once fetched are kept, so the rows stay where they are until `load` is called again."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"paged-table--header", "paged-table--cursor"}
    DEFAULT_CSS = """
    PagedTable { overflow-x: hidden; scrollbar-size-vertical: 1; }
    PagedTable > .paged-table--header { text-style: bold underline; }
    PagedTable > .paged-table--cursor { text-style: bold reverse; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", "next row", show=False),
        Binding("up,k", "move(-1)", "previous row", show=False),
        Binding("pagedown", "turn(1)", "next page", show=False),
        Binding("pageup", "turn(-1)", "previous page", show=False),
        Binding("home", "jump(0)", "first row", show=False),
        Binding("end", "jump(-1)", "last row", show=False),
    ]

    class Moved(Message):
        """The cursor is on another row, or on none."""

    def __init__(self, columns: Sequence[Column[Row]], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.columns = columns
        self.total = 0
        self.cursor = 0
        self._fetch: Callable[[int, int], Sequence[Row]] = lambda offset, limit: []
        self._pages: dict[int, list[Row]] = {}

    def load(self, total: int, fetch: Callable[[int, int], Sequence[Row]], cursor: int = 0) -> None:
        """Show that many rows, to be fetched by offset and limit."""
        self.total, self._fetch, self._pages = total, fetch, {}
        self.virtual_size = Size(0, total + 1)
        self.refresh()
        self.place(cursor)

    def row(self, at: int) -> Row | None:
        if not 0 <= at < self.total:
            return None
        number, within = divmod(at, PAGE)
        if number not in self._pages:
            self._pages[number] = list(self._fetch(number * PAGE, PAGE))
        return self._pages[number][within] if within < len(self._pages[number]) else None

    @property
    def selected(self) -> Row | None:
        return self.row(self.cursor)

    def fetched(self) -> list[tuple[int, Row]]:
        """The rows held so far, with their places."""
        return [(number * PAGE + at, row) for number, rows in self._pages.items() for at, row in enumerate(rows)]

    def replace(self, at: int, row: Row) -> None:
        """Show a fetched row in its new state."""
        self._pages[at // PAGE][at % PAGE] = row
        self._redraw(at)

    def place(self, at: int) -> None:
        """Put the cursor on a row, and bring it into sight."""
        self._redraw(self.cursor)
        self.cursor = max(min(at, self.total - 1), 0)
        self._redraw(self.cursor)
        top, rows = self.scroll_offset.y, max(self.size.height - 1, 1)
        if not top <= self.cursor < top + rows:
            # Half a screen at a time, so that most moves redraw two lines and not all of them.
            self.scroll_to(y=max(self.cursor - rows // 2, 0), animate=False, immediate=True, force=True)
        self.post_message(self.Moved())

    def action_move(self, rows: int) -> None:
        self.place(self.cursor + rows)

    def action_turn(self, pages: int) -> None:
        self.place(self.cursor + pages * max(self.size.height - 1, 1))

    def action_jump(self, at: int) -> None:
        self.place(at % max(self.total, 1))

    def on_click(self, event: events.Click) -> None:
        if event.y > 0:
            self.place(self.scroll_offset.y + event.y - 1)

    def render_line(self, y: int) -> Strip:
        at, style = self.scroll_offset.y + y - 1, self.rich_style
        row = self.row(at) if y else None
        if y == 0:
            cells, style = (
                [column.title for column in self.columns],
                self.get_component_rich_style("paged-table--header"),
            )
        elif row is None:
            return Strip.blank(self.size.width, style)
        else:
            cells = [column.cell(row) for column in self.columns]
            style = self.get_component_rich_style("paged-table--cursor") if at == self.cursor else style
        width = self.scrollable_content_region.width
        spare = width - 1 - sum(column.width + 1 for column in self.columns)
        share = spare // max(sum(not column.width for column in self.columns), 1)
        fit = (fitted(cell, c.width or share, right=c.right) for cell, c in zip(cells, self.columns, strict=True))
        marker = "›" if y and at == self.cursor else " "
        return Strip([Segment(fitted(marker + " ".join(fit), width), style)], width)

    def _redraw(self, at: int) -> None:
        self.refresh(Region(0, at - self.scroll_offset.y + 1, self.size.width, 1))
