"""The evidence for the selected pair: in brief under the table, and in full on a screen of its own."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from workbench.review.evidence import Evidence
from workbench.terminal import printable
from workbench.tui.evidence_text import in_full, summary


def _block(rows: list[Text], width: int) -> Text:
    for row in rows:
        row.truncate(width, overflow="ellipsis")
    return Text("\n").join(rows)


class EvidencePanel(Widget):
    DEFAULT_CSS = "EvidencePanel { height: 55%; max-height: 24; border-top: solid $foreground 40%; padding: 0 1; }"

    shown: Evidence | str = ""

    def show(self, shown: Evidence | str) -> None:
        """Evidence, or a message in its place."""
        self.shown = shown
        self.refresh()

    def render(self) -> Text:
        if isinstance(self.shown, str):
            return Text(printable(self.shown))
        return _block(summary(self.shown, *self.size), self.size.width)


class _FullEvidence(Widget):
    def __init__(self, found: Evidence) -> None:
        super().__init__()
        self.found = found

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(in_full(self.found, width))

    def render(self) -> Text:
        return _block(in_full(self.found, self.size.width), self.size.width)


class EvidenceScreen(Screen[None]):
    DEFAULT_CSS = "EvidenceScreen _FullEvidence { height: auto; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q", "dismiss", "back")]

    def __init__(self, found: Evidence) -> None:
        super().__init__()
        self.found = found

    def compose(self) -> ComposeResult:
        yield VerticalScroll(_FullEvidence(self.found))
        yield Footer(compact=True, show_command_palette=False)
