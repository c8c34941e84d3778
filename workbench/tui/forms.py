"""A dialog of fields. It stays open, with what was typed, until its values have been taken without an error."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from workbench.terminal import printable
from workbench.tui.bars import Foot
from workbench.tui.keys import key
from workbench.tui.part import Part
from workbench.tui.reader import plain

Values = dict[str, str]
YES_NO = ("yes", "no")

_PASSWORDS = re.compile(r"^([^:@]*:/*[^:/@]+:)(.*(?=@)|(?!\d+/).*)|(password=)([^&]*)", re.IGNORECASE)
"""In a URL. Until the @ is typed, all after the user's colon may be one, unless it is a port."""


@dataclass(frozen=True)
class Field:
    name: str
    value: str = ""
    meaning: str = ""
    choices: Sequence[str] = ()
    is_path: bool = False
    is_url: bool = False


class Entry(Input):
    """A line to type in. Enter calls `submit`; without one, it is left to the dialog."""

    def __init__(self, value: str = "", placeholder: str = "", submit: Callable[[], None] | None = None) -> None:
        super().__init__(printable(value), placeholder, compact=True)
        self.cursor_blink = False  # Each blink would be sent down the line.
        self._submit = submit

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Up and down are the dialog's too: one line has nowhere to scroll."""
        return self._submit is not None if action == "submit" else not action.startswith(("scroll_", "page_"))

    async def action_submit(self) -> None:
        if self._submit:
            self._submit()

    def validate_value(self, value: str) -> str:
        return printable(value)


class PathEntry(Entry):
    BINDINGS: ClassVar[list[BindingType]] = [key("tab", "complete", "complete", "Complete the path")]

    def completions(self) -> list[str]:
        """The names in the typed folder that begin as typed; folders end in a slash."""
        folder, slash, start = self.value.rpartition("/")
        with suppress(OSError, ValueError, RuntimeError), os.scandir(Path(folder + slash).expanduser()) as found:
            fitting = (each for each in found if each.name.startswith(start) and (start or each.name[0] != "."))
            return sorted(each.name + "/" * each.is_dir() for each in fitting)
        return []

    def action_complete(self) -> None:
        folder, slash, start = self.value.rpartition("/")
        common = os.path.commonprefix(self.completions())  # noqa: RUF071 (letter by letter is meant)
        if len(common) > len(start):
            self.value = folder + slash + common
            self.action_end()


class _Masking(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = _PASSWORDS.sub(lambda at: (at[1] or at[3]) + "•" * len(at[2] or at[4] or ""), text.plain)


class UrlEntry(Entry):
    def __init__(self, value: str) -> None:
        super().__init__(value)
        self.highlighter = _Masking()


class Choice(Widget, can_focus=True):
    """One of a few values, all in sight where they fit."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("space,right", "step(1)", "change", "The next value"),
        key("left", "step(-1)", "", "The previous value"),
    ]

    class Changed(Message):
        pass

    def __init__(self, value: str, choices: Sequence[str]) -> None:
        super().__init__()
        self.choices = choices
        self.value = value or choices[0]

    def action_step(self, step: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + step) % len(self.choices)]
        self.refresh()
        self.post_message(self.Changed())

    def render(self) -> Text:
        chosen = "bold reverse" if self.has_focus else "bold"
        if sum(len(choice) + 2 for choice in self.choices) > self.size.width:
            place = f" {self.choices.index(self.value) + 1} of {len(self.choices)}"
            return Text.assemble((f"[{self.value}]", chosen), (place, "dim"))
        return Text.assemble(*((f"[{c}]", chosen) if c == self.value else (f" {c} ", "dim") for c in self.choices))


def _input(field: Field) -> Entry | Choice:
    if field.choices:
        return Choice(field.value, field.choices)
    return (PathEntry if field.is_path else UrlEntry if field.is_url else Entry)(field.value)


class Dialog(Part, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "dismiss", "back", "Close without a change")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.box = Vertical(classes="box")
        self.box.border_title = plain(heading, "bold")

    def close_after(self, act: Callable[[], object]) -> None:
        """Act, and close unless that fails. What the act said or opened passes to the screen below."""
        opened = act()
        said = self.query_one(Foot).said
        self.dismiss()
        self.workbench.say(said[0], error=said[1])
        if isinstance(opened, ModalScreen):
            self.workbench.open(opened)


class Form(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", "confirm", "Take these values"),
        key("down", "focus_next", "next field", "Next field"),
        key("up", "focus_previous", "", "Previous field"),
    ]

    def __init__(
        self, heading: str, fields: Sequence[Field], take: Callable[[Values], object], intro: str = ""
    ) -> None:
        """`take` may return a screen, to be opened next."""
        super().__init__(heading)
        self.fields, self.take, self.intro = fields, take, intro
        self.inputs: dict[str, Entry | Choice] = {field.name: _input(field) for field in fields}
        self.labels = {field.name: Static(classes="label") for field in fields}
        self.rows = {name: Horizontal(self.labels[name], field) for name, field in self.inputs.items()}
        self.hint = Static(classes="hint")

    @property
    def values(self) -> Values:
        return {name: field.value.strip() for name, field in self.inputs.items()}

    def compose(self) -> ComposeResult:
        with self.box:
            if self.intro:
                yield Static(Text("\n").join(map(plain, self.intro.split("\n"))), classes="intro")
            with Vertical(classes="fields"):
                for name, row in self.rows.items():
                    self.labels[name].styles.width = max(map(len, self.inputs)) + 3
                    yield row
            if any(field.meaning for field in self.fields):
                yield self.hint
            yield Foot()

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.inputs.values()), None))
        self._explain()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.fields) > 1 or not action.startswith("focus_")

    def meaning(self, field: Field) -> str:
        return field.meaning

    def action_focus_next(self) -> None:
        self.focus_next()

    def action_focus_previous(self) -> None:
        self.focus_previous()

    def action_submit(self) -> None:
        self.close_after(lambda: self.take(self.values))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain()

    def on_input_changed(self) -> None:
        self._explain()

    def on_choice_changed(self) -> None:
        self._explain()

    def _explain(self) -> None:
        for field in self.fields:
            entry = self.inputs[field.name]
            has_focus = entry is self.focused
            label = plain(f"{'›' if has_focus else ' '} {field.name}", "bold cyan" * has_focus)
            if label != self.labels[field.name].content:
                self.labels[field.name].update(label, layout=False)
            if has_focus:
                names = entry.completions()[:40] if isinstance(entry, PathEntry) else []
                lines = [plain(self.meaning(field)), plain("  ".join(names), "dim")]
                self.hint.update(Text("\n").join(lines), layout=False)


def confirm(question: str, act: Callable[[], object]) -> Form:
    return Form("Are you sure?", [], lambda _: act(), question)
