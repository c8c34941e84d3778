"""A table that asks for its rows a page at a time, and draws only those in sight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.errors import WorkbenchError
from workbench.terminal import printable
from workbench.tui.keys import key
from workbench.tui.part import Part

Row = TypeVar("Row")

PAGE = 50


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    cell: Callable[[Row], str]
    width: int = 0
    """0 takes an equal share of what the others leave."""
    right: bool = False
    from_width: int = 0
    """A narrower table leaves the column out."""


def fitted(text: str, width: int, *, right: bool = False) -> str:
    """The text in exactly that many cells."""
    text = printable(text[: width * 4 + 1])
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


class PagedTable(Part, ScrollView, Generic[Row], can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1)", "", "Next row"),
        key("up,k", "move(-1)", "", "Previous row"),
        key("pagedown", "turn(1)", "", "Next page"),
        key("pageup", "turn(-1)", "", "Previous page"),
        key("home", "jump(0)", "", "First row"),
        key("end", "jump(-1)", "", "Last row"),
    ]

    def __init__(
        self,
        columns: Sequence[Column[Row]],
        moved: Callable[[], None] = lambda: None,
        tint: Callable[[Row], str] = lambda row: "",
    ) -> None:
        super().__init__()
        self.columns, self.moved, self.tint = columns, moved, tint
        self.total = 0
        self.cursor = 0
        self._fetch: Callable[[int, int], Sequence[Row]] = lambda offset, limit: []
        self._pages: dict[int, Sequence[Row]] = {}
        self._failures: dict[int, Exception] = {}
        """By page."""

    def load(self, total: int, fetch: Callable[[int, int], Sequence[Row]], cursor: int = 0) -> None:
        """Show that many rows, to be fetched by offset and limit."""
        self.total, self._fetch, self._pages, self._failures = total, fetch, {}, {}
        self.virtual_size = Size(0, total + 1)
        self.refresh()
        self.place(cursor)

    def show(self, rows: Sequence[Row], cursor: int = 0) -> None:
        self.load(len(rows), lambda offset, limit: rows[offset : offset + limit], cursor)

    def row(self, at: int) -> Row | None:
        if not 0 <= at < self.total:
            return None
        number, within = divmod(at, PAGE)
        if number not in self._pages:
            self._pages[number] = []  # A fetch that fails is reported once, and not for every line that is drawn.
            try:
                self._pages[number] = self._fetch(number * PAGE, PAGE)
            except Exception as error:
                self._failures[number] = error
                self.workbench.report(error)
        return self._pages[number][within] if within < len(self._pages[number]) else None

    def known_row(self, at: int) -> Row | None:
        """Like `row`, but a row that could not be fetched is an error, and not taken for the end of the list."""
        row = self.row(at)
        if failure := self._failures.get(at // PAGE):
            raise failure.with_traceback(None)
        return row

    def needed_row(self, at: int) -> Row:
        """For acting on."""
        self.retry()
        if (row := self.known_row(at)) is None:
            raise WorkbenchError("The list is empty.")
        return row

    def retry(self) -> None:
        """Ask again for the pages that could not be fetched."""
        while self._failures:
            del self._pages[self._failures.popitem()[0]]
            self.refresh()

    @property
    def current(self) -> Row | None:
        return self.row(self.cursor)

    def reread(self) -> list[tuple[int, Row, Row]]:
        """Fetch the rows near the cursor again. Returns the place of each that changed, what it was and what it is."""
        self.retry()
        before, self._pages = self._pages, {}
        near = range((self.cursor - PAGE // 2) // PAGE, (self.cursor + PAGE // 2) // PAGE + 1)
        changed = [
            (at, was, now)
            for number in near
            for at, was in enumerate(before.get(number, []), number * PAGE)
            if (now := self.row(at)) is not None and now != was
        ]
        for at in range(self.scroll_offset.y, self.scroll_offset.y + self.size.height):
            if at // PAGE not in near or any(at == place for place, _, _ in changed):
                self.redraw(at)
        return changed

    def place(self, at: int) -> None:
        """Put the cursor on a row, and bring it into sight."""
        self.retry()
        self.redraw(self.cursor)
        self.cursor = max(min(at, self.total - 1), 0)
        self.redraw(self.cursor)
        self._reveal()
        self.moved()

    def redraw(self, at: int) -> None:
        self.refresh(Region(0, at - self.scroll_offset.y + 1, self.size.width, 1))

    def action_move(self, rows: int) -> None:
        self.place(self.cursor + rows)

    def action_turn(self, pages: int) -> None:
        self.place(self.cursor + pages * max(self.size.height - 1, 1))

    def action_jump(self, at: int) -> None:
        self.place(at % max(self.total, 1))

    async def on_click(self, event: events.Click) -> None:
        if event.y > 0:
            self.place(self.scroll_offset.y + event.y - 1)
            if event.chain == 2:
                self.app.simulate_key("enter")

    def on_resize(self) -> None:
        self._reveal()

    def marker(self, at: int) -> str:
        return " "

    def render_line(self, y: int) -> Strip:
        at, width = self.scroll_offset.y + y - 1, self.scrollable_content_region.width
        columns = [column for column in self.columns if column.from_width <= width]
        if y == 0:
            lead, cells, style = "  ", [column.title for column in columns], "bold underline"
        elif (row := self.row(at)) is None:
            return Strip.blank(width, self.rich_style)
        else:
            lead, cells = ("›" if at == self.cursor else " ") + self.marker(at), [c.cell(row) for c in columns]
            style = "bold reverse" if at == self.cursor else self.tint(row)
        spare = width - 2 - sum(column.width + 1 for column in columns)
        share = max(spare // max(sum(not column.width for column in columns), 1), 4)
        fit = (fitted(cell, c.width or share, right=c.right) for cell, c in zip(cells, columns, strict=True))
        text = set_cell_size(lead + " ".join(fit), width)
        return Strip([Segment(text, self.rich_style + Style.parse(style))], width)

    def _reveal(self) -> None:
        top, rows = self.scroll_offset.y, max(self.size.height - 1, 1)
        if self.size.height and not top <= self.cursor < top + rows:
            # Half a screen at a time, so that most moves redraw two lines and not all of them.
            self.scroll_to(y=max(self.cursor - rows // 2, 0), animate=False, immediate=True, force=True)
