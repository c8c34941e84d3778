"""Keeping up with other reviewers, with runs, and with a server that goes away and comes back.

A thread asks the database what is new, so that no key waits for the answer. The panes read only when something is.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError
from workbench.runs.history import Activity
from workbench.store.database import IN_DOUBT, LostConnectionError

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

SECONDS = 1.0
_UNSAVED = "The verdict was not saved."


@dataclass(frozen=True)
class _News:
    steps: int
    verdicts: dict[str, int]
    activity: Activity | None
    runs: Hashable


class Watch:
    def __init__(self, app: "Workbench") -> None:
        self._app, self._project = app, app.project
        self._project.database.pauses = (0,)  # A key is answered at once. It is the watch that waits for a server.
        self.steps = self._project.count_steps()
        """Those that the screen shows."""
        self._last: _News | None = None
        self._lost = ""
        self._missed = ""
        """What became of a step that the outage met."""
        self._ended = Event()

    @property
    def outage(self) -> str:
        """What to say for as long as the connection is lost."""
        return self._lost and f"{self._missed} {self._lost} Trying again every second.".lstrip()

    def start(self) -> None:
        Thread(target=self._poll, daemon=True).start()  # A daemon, so that quitting waits for no lock.

    def stop(self) -> None:
        self._ended.set()

    def catch_up(self) -> None:
        """At once, after something that this workbench has done."""
        self._last = None
        self._show(self._read())

    def explain(self, error: WorkbenchError) -> str:
        """The error's message. A lost connection begins an outage."""
        if not isinstance(error, LostConnectionError):
            return str(error)
        self._lost = self._lost or str(error).removesuffix(f" {IN_DOUBT}")
        if error.in_doubt:
            self._missed = IN_DOUBT
        return self.outage

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Around a verdict, whose failure must not pass for a failure to show it."""
        try:
            yield
        except LostConnectionError:
            self._missed = _UNSAVED
            raise
        except WorkbenchError as error:
            raise WorkbenchError(f"{_UNSAVED} {error}") from error
        self._missed = ""

    def _read(self) -> _News:
        project = self._project
        return _News(project.count_steps(), project.count_verdicts(), project.activity(), project.fingerprint())

    def _poll(self) -> None:
        while not self._ended.is_set():
            steps = self.steps
            try:
                self._app.call_later(self._receive, self._read(), steps)
            except Exception as error:
                if not (self._lost or self._ended.is_set()):
                    self._app.call_later(self._app.report, error)
            self._ended.wait(SECONDS)

    def _receive(self, news: _News, steps: int) -> None:
        if steps != self.steps or self._ended.is_set():  # A step of this reviewer's has overtaken the news.
            return
        try:
            if self._lost:
                self._recover()
            if news != self._last:
                self._show(news)
        except Exception as error:
            self._app.report(error)

    def _recover(self) -> None:
        self._lost, self._last = "", None
        self._app.say(f"The connection is back. {self._missed}".rstrip(), error=bool(self._missed))
        for pane in self._app.panes.values():
            pane.recover()
        if not self._lost:
            self._missed = ""

    def _show(self, news: _News) -> None:
        app, activity = self._app, news.activity
        if news.steps != self.steps:
            app.pane.sync(own=False)
            self.steps = news.steps
        is_running = activity is not None and activity.status == "running"
        if app.tab_bar.activity and not is_running:
            watched = activity if activity and activity.id == app.tab_bar.activity.id else None
            outcome = f"The run is {watched.status}. {watched.message or ''}" if watched else "The run has ended."
            app.say(outcome.replace("is failed", "has failed"), error=bool(watched and watched.status == "failed"))
        app.tab_bar.activity = activity if is_running else None
        app.tab_bar.show_counts(self._project, news.verdicts)
        app.pane.tick()
        self._last = news
