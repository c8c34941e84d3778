"""Lines of text laid out for the room that they have. Some of them open something."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.terminal import printable
from workbench.tui.keys import key
from workbench.tui.part import Part

_console = Console()


@dataclass(frozen=True)
class Link:
    """A line that enter opens."""

    text: Text
    open: Callable[[], None] | None
    is_start: bool = False
    """Whether reading starts here."""


Lines = list[Text | Link]
Layout = Callable[[int, int], Iterable[Text | Link]]
"""The lines, given a width and a height."""


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def wrapped(text: Text | str, width: int, indent: int = 0) -> list[Text]:
    lines = (plain(text) if isinstance(text, str) else text).wrap(_console, max(width - indent, 8))
    return [Text(" " * indent) + line for line in lines]


def paragraphs(*texts: str) -> Layout:
    return lambda width, height: [line for text in texts for line in wrapped(text, width)]


class Reader(Part, ScrollView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1)", "", "Next line"),
        key("up,k", "move(-1)", "", "Previous line"),
        key("space,pagedown", "turn(1)", "next page", "Next page"),
        key("pageup", "turn(-1)", "", "Previous page"),
        key("home", "turn(-1000000)", "", "The top"),
        key("end", "turn(1000000)", "", "The bottom"),
        key("enter", "open", "open", "Open the marked line"),
    ]

    def __init__(self, layout: Layout | None = None) -> None:
        super().__init__()
        self.lines: list[Link] = []
        self.cursor: int | None = None
        self._lay_out = layout or paragraphs()
        self._room = Size(0, 0)

    @property
    def plain(self) -> str:
        return "\n".join(line.text.plain.rstrip() for line in self.lines)

    def show(self, layout: Layout, *, keep_place: bool = False) -> None:
        self._lay_out = layout
        self._room = self.size
        if not self.size.width:
            return
        before, top = self.lines, self.scroll_offset.y
        lines = layout(self.size.width - 3, self.size.height)
        self.lines = [line if isinstance(line, Link) else Link(line, None) for line in lines]
        if len(before) > self.size.height or len(self.lines) > self.size.height:
            self.virtual_size = Size(0, len(self.lines))
        if not keep_place:
            start = next((at for at, line in enumerate(self.lines) if line.is_start), 0)
            self.cursor = next((at for at in self._links() if start <= at < start + self.size.height), None)
            if start or top:
                self.call_after_refresh(self._scroll, start - self.size.height // 4)
        # Only the cells that held or now hold text are sent, which over a slow line is what counts.
        for y in range(self.size.height):
            was, now = (each[top + y].text if top + y < len(each) else Text() for each in (before, self.lines))
            if was != now or self.has_focus:
                self.refresh(Region(0, y, min(max(was.cell_len, now.cell_len) + 2, self.size.width), 1))

    def on_resize(self) -> None:
        if self.size != self._room:
            self.show(self._lay_out)
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn" and self.lines and len(self.lines) <= self.size.height:
            return False
        return action != "open" or bool(self._links()) or not self.lines

    def action_move(self, step: int) -> None:
        """To the next line that opens, if that is in sight, and else scroll."""
        top, height = self.scroll_offset.y, self.size.height
        ahead = [at for at in self._links()[::step] if self.cursor is None or (at - self.cursor) * step > 0]
        near = next((at for at in ahead if top - 1 <= at <= top + height), None)
        if near is None:
            self._scroll(top + step)
        else:
            self.cursor = near
            self._scroll(min(max(top, near - height + 1), near))
            self.refresh()

    def action_turn(self, pages: int) -> None:
        self._scroll(self.scroll_offset.y + pages * max(self.size.height - 1, 1))
        top = self.scroll_offset.y
        self.cursor = next((at for at in self._links() if top <= at < top + self.size.height), None)
        self.refresh()

    def action_open(self) -> None:
        if self.cursor in self._links() and (opening := self.lines[self.cursor or 0].open):
            opening()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and self.scroll_offset.y + offset.y in self._links():
            self.cursor = self.scroll_offset.y + offset.y
            self.action_open()

    def render_line(self, y: int) -> Strip:
        at, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        if at >= len(self.lines):
            return Strip.blank(width, self.rich_style)
        is_marked = at == self.cursor and self.has_focus
        text, plain_style = Text("›" if is_marked else " ") + self.lines[at].text, self.rich_style
        text.truncate(width, overflow="ellipsis")
        style = plain_style + Style(reverse=True) if is_marked else plain_style
        return Strip(Segment.apply_style(text.render(_console), style)).adjust_cell_length(width, plain_style)

    def _links(self) -> list[int]:
        return [at for at, line in enumerate(self.lines) if line.open]

    def _scroll(self, top: int) -> None:
        self.scroll_to(y=max(top, 0), animate=False, immediate=True, force=True)
