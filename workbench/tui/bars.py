"""The lines that frame a screen: tabs and totals above, a message and the keys below."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.widget import Widget

from workbench.terminal import printable
from workbench.tui.keys import key_name

if TYPE_CHECKING:
    from workbench.project import Project
    from workbench.runs.history import Activity

MARKS = {"accepted": "✓", "rejected": "✗", "unsure": "?", "disputed": "!"}
_LAST = {"back": 1, "help": 2}


class Line(Widget):
    """One line of text, which is sent to the terminal only when it changes."""

    text = Text()

    def show(self, text: Text) -> None:
        if text != self.text:
            self.text = text
            self.refresh()

    def render(self) -> Text:
        return self.text


class TabBar(Widget):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names
        self.chosen = names[0]
        self.activity: Activity | None = None
        self._wordings: list[str] = []

    def choose(self, name: str) -> None:
        self.chosen = name
        self.refresh()

    async def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("tab"):
            await self.app.run_action(f"tab('{name}')")

    def show_counts(self, project: "Project", counts: dict[str, int]) -> None:
        words = [f"{counts[status]:,} {status}" for status in MARKS if status in counts]
        marks = [" ".join(f"{mark}{counts[status]:,}" for status, mark in MARKS.items() if status in counts)]
        run = []
        if self.activity:
            reached = self.activity.reached
            run = [reached.stage + (f" {reached.done / reached.total:.0%}" if reached.total else "…")]
        who = [f"{project.reviewer} on {project.name}"]
        choices = ([*run, *words, *who], [*run, *marks, *who], [*run, *marks], run or marks)
        wordings = [printable(" · ".join(filter(None, parts))) for parts in choices]
        if wordings != self._wordings:
            self._wordings = wordings
            self.refresh()

    def render(self) -> Text:
        text = Text(no_wrap=True, overflow="ellipsis")
        for number, name in enumerate(self.names, 1):
            style = Style(bold=True, reverse=True, color="cyan") if name == self.chosen else Style()
            text.append(f" {number} {name} ", style + Style(meta={"tab": name}))
        room = self.size.width - text.cell_len - 1
        fitting = (wording for wording in self._wordings if cell_len(wording) < room)
        wording = next(fitting, "".join(self._wordings[-1:]))
        return text.append(" " * max(room - cell_len(wording), 1) + wording)


class Foot(Widget):
    """A message, on as many lines as it needs, and as many of the keys as fit. The key for help always does."""

    message = Text()
    said = ("", False)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def say(self, message: str, *, error: bool = False) -> None:
        self.said = message, error
        text = Text(printable(f"Error: {message}" if error else message), "bold red" if error else "green")
        if text.plain != self.message.plain:
            longest, self.message = max(text.cell_len, self.message.cell_len), text
            if longest > self.size.width or not self.size.width:
                self.refresh(layout=True)
            else:
                self.refresh(Region(0, 0, longest, 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._message_lines(width)) + 1

    def render(self) -> Text:
        shown = {a.binding.action: a.binding for a in self.screen.active_bindings.values() if a.binding.key_display}
        keys = [
            Text.assemble((key_name(binding).split()[0], "bold cyan"), f" {binding.description}")
            for binding in sorted(shown.values(), key=lambda binding: _LAST.get(binding.description, 0))
            if binding.show and self.screen.is_active
        ]
        while len(keys) > 1 and sum(key.cell_len + 2 for key in keys) - 2 > self.size.width:
            del keys[-2]
        return Text("\n").join([*self._message_lines(self.size.width), Text("  ").join(keys)])

    def _message_lines(self, width: int) -> list[Text]:
        return list(self.message.wrap(self.app.console, max(width, 1)))[:5]
