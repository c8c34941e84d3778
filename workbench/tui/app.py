"""The workbench: a row of tabs, one pane, and a foot with messages and keys.

It paints before it opens the database, reads its stylesheet or imports a pane, and builds each pane on first use.
"""

import asyncio
import gc
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.driver import Driver
from textual.screen import Screen
from textual.widget import AwaitMount

from workbench.errors import WorkbenchError
from workbench.tui.advice import in_keys
from workbench.tui.bars import Foot, TabBar
from workbench.tui.escaping import read_escape_alone
from workbench.tui.keys import key, key_name
from workbench.tui.squeezing import squeezed
from workbench.tui.theme import TERMINAL

if TYPE_CHECKING:
    from workbench.project import Project
    from workbench.tui.pane import Pane
    from workbench.tui.watching import Watch

TABS = {
    "Pairs": "pairs.pane:PairsPane",
    "Rules": "rules.concepts:RulesPane",
    "Passages": "rules.passages:PassagesPane",
    "Search": "search:SearchPane",
    "Runs": "runs.pane:RunsPane",
    "SQL": "console:ConsolePane",
}
_STARTING_SECONDS = 0.5

T = TypeVar("T")


def _imported(name: str) -> Any:
    module, attribute = name.split(":")
    return getattr(import_module(f"workbench.tui.{module}"), attribute)


def _keep_pauses_short() -> None:
    """Each frame leaves garbage. Collect it often, and never again look through what the start has loaded."""
    gc.freeze()
    gc.set_threshold(1000, 3, 5)


class Workbench(App[WorkbenchError]):
    """Returns the error that kept the database from opening, if any."""

    TITLE = "SITAC Workbench"
    CSS = "TabBar { height: 1; } Foot { dock: bottom; height: auto; padding: 0 1; }"
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key(str(at), f"tab('{name}')", "", f"Go to {name}") for at, name in enumerate(TABS, 1)),
        key("u", "undo", "undo", "Undo your last step"),
        key("U", "redo", "", "Redo what you undid"),
        key("h", "ask('journal:show_history')", "history", "Browse the history of all reviewers"),
        key("m", "ask('runs.forms:ask_settings')", "mine", "Mine the archive, with a choice of settings"),
        key("E", "ask('exchange:ask_export')", "export", "Export pairs, or another table"),
        key("I", "ask('exchange:ask_import')", "", "Import verdicts from a file"),
        key("A", "ask('runs.forms:ask_archive')", "", "Add documents to the archive, and mine it"),
        key("D", "ask('archive:show_documents')", "", "Browse the documents, and the last ingest's account"),
        key("V", "ask('journal:ask_evaluation')", "", "Evaluate the ranking against a file of known changes"),
        key("W", "ask('journal:show_weights')", "weights", "Edit or learn the weights of the signals"),
        key("Z", "ask('journal:show_stop_concepts')", "", "List the stop-concepts, and let them back in"),
        key("G", "ask('journal:show_glossary')", "", "List or change your glossary"),
        key("R", "ask('journal:ask_reviewer')", "", "Review under another name"),
        key("colon,ctrl+p", "command_palette", "commands", "Find a command by its name"),
        key("q", "quit", "quit", "Quit. All is saved, and a run goes on"),
        key("question_mark", "help", "help", "List the keys"),
    ]
    project: "Project"
    keeping_up: "Watch"

    def __init__(self, opening: Callable[[], "Project"]) -> None:
        super().__init__(ansi_color=True)  # Said this early, or NO_COLOR would give black on black.
        read_escape_alone()
        self.register_theme(TERMINAL)
        self.theme = TERMINAL.name
        self.animation_level = "none"
        self.tab_bar = TabBar(list(TABS))
        self.panes: dict[str, Pane] = {}
        self.faults: list[Exception] = []
        """Errors that are the program's and not the user's."""
        self.last_archive: dict[str, str] = {}
        """As it was typed, for a second try."""
        self.failed_exports: dict[str, dict[str, str]] = {}
        """Likewise, by format."""
        self._opening = opening
        self._keys_pressed = 0
        self._mounting: AwaitMount | None = None
        self._early_keys: list[events.Key] | None = []

    @property
    def pane(self) -> "Pane":
        return self.panes[self.tab_bar.chosen]

    def get_driver_class(self) -> type[Driver]:
        class Squeezing(super().get_driver_class()):  # type: ignore[misc]
            def write(self, data: str) -> None:
                super().write(squeezed(data))

        return Squeezing

    def compose(self) -> ComposeResult:
        yield self.tab_bar
        yield Foot()

    def on_mount(self) -> None:
        self.call_after_refresh(self.call_later, self._open)

    async def _open(self) -> None:
        try:
            self.project = self._opening()
            self.keeping_up = _imported("watching:Watch")(self)
        except Exception as error:
            self.exit(error if isinstance(error, WorkbenchError) else WorkbenchError(f"Cannot start: {error!r}"))
            return
        self.stylesheet.read(Path(__file__).with_name("workbench.tcss"))
        early, self._early_keys = self._early_keys or [], None
        activity = self.project.activity()
        is_running = activity is not None and activity.status == "running"
        is_new = self.project.current_run() is None
        await self.run_action("tab('Runs')" if is_new and (activity or self.project.runs()) else "tab('Pairs')")
        if is_new and not is_running and not self.project.count_documents():
            await self.run_action("ask('runs.forms:ask_archive')")
        self.call_after_refresh(self.keeping_up.start)
        if not self.is_headless:
            self.set_timer(_STARTING_SECONDS, _keep_pauses_short)
        for event in early:
            await self.on_event(event)

    def on_unmount(self) -> None:
        if self.panes:
            self.keeping_up.stop()

    async def on_event(self, event: events.Event) -> None:
        """Act on a key before the next is read.

        Over a slow line keys arrive in bursts. Left to bubble, the letters after `/` would be taken for verdicts.
        """
        if isinstance(event, events.Key) and not event.is_forwarded:
            if self._early_keys is not None:
                self._early_keys.append(event)
                return
            await self._mounted()
            self._keys_pressed += 1
            self.say("")
            is_typed = self.focused and self.focused.check_consume_key(event.key, event.character)
            if not is_typed and (active := self.screen.active_bindings.get(event.key)):
                while (
                    self.focused and self.focused.is_running and self.focused.message_queue_size
                ):  # Letters that are still being typed in.
                    await asyncio.sleep(0)
                if await self.run_action(active.binding.action, active.node):
                    return
        await super().on_event(event)

    def open(self, screen: Screen[Any]) -> None:
        self.screen.query(Foot).refresh()
        self._mounting = self.push_screen(screen)

    async def _mounted(self) -> None:
        if mounting := self._mounting:
            await mounting
            if self._mounting is mounting:
                self._mounting = None

    def in_background(
        self,
        doing: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        again: Callable[[], Screen[Any]] | None = None,
    ) -> None:
        """For work that may take seconds. Keys go on working meanwhile.

        If it fails, `again` gives the dialog for a second try. That opens unless the analyst has gone on to other keys.
        """
        pressed = self._keys_pressed

        async def run() -> None:
            self.say(f"{doing}…")
            try:
                result = await asyncio.to_thread(work)
            except Exception as error:
                if again and pressed == self._keys_pressed:
                    self.say("")
                    self.open(again())
                    await self._mounted()
                self.report(error)
            else:
                self.say("")
                done(result)

        self.run_worker(run())

    def say(self, message: str, *, error: bool = False) -> None:
        """Show a message until the next key. Without one, an outage shows."""
        if not message and self.keeping_up.outage:
            message, error = self.keeping_up.outage, True
        for foot in self.screen.query(Foot):
            foot.say(in_keys(message), error=error)

    def report(self, error: Exception) -> None:
        if isinstance(error, OSError):
            error = WorkbenchError(f"{error.filename or 'The system says'}: {error.strerror or error}.")
        if not isinstance(error, WorkbenchError):
            self.faults = [*self.faults[-9:], error]
            error = WorkbenchError(f"That failed, through a fault of the program. Your work is saved. {error!r:.300}")
        if self.screen_stack:
            self.say(self.keeping_up.explain(error), error=True)

    async def run_action(self, action: Any, default_namespace: Any = None, namespaces: Any = None) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except Exception as error:
            self.report(error)
            return True

    def _handle_exception(self, error: Exception) -> None:
        """Textual's one hook for what fails in timers, workers and drawing; its own ends the program."""
        if self.panes:
            self.report(getattr(error, "error", error))
        else:
            super()._handle_exception(error)

    def stepped(self, summary: str) -> None:
        """After one of this reviewer's steps, which is on disk by now."""
        self.keeping_up.steps += 1
        self.pane.sync(own=True)
        self.tab_bar.show_counts(self.project, self.project.count_verdicts())
        self.say(summary)

    async def action_tab(self, name: str) -> None:
        is_new = name not in self.panes
        if is_new:
            self.panes[name] = _imported(TABS[name])()
        self.tab_bar.choose(name)
        for title, pane in self.panes.items():
            pane.display = title == name
        if is_new:
            await self.screen_stack[0].mount(self.pane, after=self.tab_bar)
        self.pane.enter()
        if is_new:
            self.pane.action_reload()
        else:
            self.pane.sync(own=False)
            self.pane.tick()

    def action_ask(self, dialog: str) -> None:
        self.open(_imported(dialog)(self))

    def action_undo(self) -> None:
        self.stepped(self.project.undo())
        self.pane.show_change()

    def action_redo(self) -> None:
        self.stepped(self.project.redo())
        self.pane.show_change()

    def action_help(self) -> None:
        self.action_ask("help:show_help")

    def copy(self, text: str, what: str) -> None:
        """Through the terminal (OSC 52), so that it reaches the analyst's own machine."""
        from workbench.terminal import printable

        self.copy_to_clipboard("\n".join("\t".join(map(printable, line.split("\t"))) for line in text.split("\n")))
        self.say(f"Copied {what}.")

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        offered = {(a.node, a.binding.action): a.binding for a in reversed(screen.active_bindings.values())}
        for (node, action), binding in reversed(offered.items()):
            if binding.tooltip and action != "command_palette":
                yield SystemCommand(
                    binding.tooltip, f"Key: {key_name(binding)}", partial(self.run_action, action, node)
                )
        yield SystemCommand("Change the colours", "Choose a theme", self.action_change_theme)
