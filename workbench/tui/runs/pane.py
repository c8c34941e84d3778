"""The runs: how far the present one has come, and what the earlier ones were."""

from typing import Any, ClassVar

from rich.text import Text
from textual.binding import BindingType

from workbench.runs.comparison import Comparison, flat_settings
from workbench.runs.history import Activity
from workbench.settings import described
from workbench.store.changes import Change
from workbench.tui.advice import in_keys
from workbench.tui.forms import confirm
from workbench.tui.journal import local_time
from workbench.tui.keys import key
from workbench.tui.paged_table import Column, PagedTable
from workbench.tui.pane import ListPane, first_step
from workbench.tui.picker import pick
from workbench.tui.reader import Layout, Lines, paragraphs, plain, wrapped
from workbench.tui.runs.forms import SettingsForm
from workbench.tui.screens import ListScreen

Run = dict[str, Any]

_CHANGES_SHOWN = 5000
_COLUMNS: list[Column[Run]] = [
    Column("run", lambda run: str(run["id"]), 4, right=True),
    Column("part", lambda run: run["part"], 8),
    Column("status", lambda run: ("stale" if run["stale"] else "current") if run["current"] else run["status"], 9),
    Column("started", lambda run: local_time(run["started"]), 16),
    Column("took", lambda run: "" if run["seconds"] is None else f"{run['seconds']:,.0f} s", 7, right=True),
    Column("found", lambda run: run["message"] or ""),
]


def _stages(seconds: dict[str, float]) -> list[Text]:
    return [plain(f"✓ {stage:<30}{took:7.1f} s") for stage, took in seconds.items() if took >= 0.05]


def _unusual(run: Run) -> str:
    usual = {row["setting"]: row["default"] for row in described()}
    return ", ".join(f"{name}={value}" for name, value in flat_settings(run).items() if value != usual.get(name))


def _progress(activity: Activity, height: int) -> Lines:
    reached = activity.reached
    filled = 24 * min(reached.done, reached.total) // max(reached.total, 1)
    bar = f"{'█' * filled}{'░' * (24 - filled)} {reached.done:,} of {reached.total:,}" if reached.total else "…"
    state = f"Stopping, as {activity.cancelled_by} asked" if activity.cancelled_by else "Running; x cancels"
    done = _stages({stage: took for stage, took in reached.seconds.items() if stage != reached.stage})
    return [
        plain(f"{state} · {activity.seconds:,.0f} s so far", "bold"),
        *done[-max(height - 2, 1) :],
        plain(f"› {reached.stage:<30} {bar}", "bold cyan"),
    ]


class ChangesScreen(ListScreen[Change]):
    def __init__(self, found: Comparison) -> None:
        columns: list[Column[Change]] = [
            Column("change", lambda row: row.change, 6),
            Column("old", lambda row: row.old),
            Column("new", lambda row: row.new),
            Column("before", lambda row: "" if row.before is None else f"{row.before:.2f}", 6, right=True),
            Column("after", lambda row: "" if row.after is None else f"{row.after:.2f}", 6, right=True),
        ]
        super().__init__(
            f"From run {found.before['id']} to run {found.after['id']}, the largest changes first", columns
        )
        self.found = found
        self.about.styles.height = min(len(found.summary()) + 1, 10)

    def fill(self) -> None:
        self.table.show(self.found.changes)

    def describe(self, row: Change | None) -> Layout:
        return paragraphs(*self.found.summary())


class RunsPane(ListPane[Run]):
    HELP = (
        "A run mines one part. It goes on in the background if you leave, and nothing of it is seen until it is "
        "complete. Each part's newest complete run is current, or stale once the archive has changed. Verdicts "
        "belong to no run, and outlive them all."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("m", "app.ask('runs.forms:ask_settings')", "mine", "Mine the archive, with a choice of settings"),
        key("A", "app.ask('runs.forms:ask_archive')", "add documents", "Add documents to the archive, and mine it"),
        key("x", "cancel", "cancel", "Cancel the run that is under way"),
        key("c", "compare", "compare", "Show what changed between another run and this one"),
        key("d", "delete", "delete", "Delete this run"),
        key("enter", "repeat", "again", "Mine again, starting from this run's settings"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.table = PagedTable(_COLUMNS, self.moved, lambda run: "bold" * run["current"])
        self._runs: list[Run] = []
        self._activity: Activity | None = None
        self._documents = 0

    def action_reload(self) -> None:
        before, self._activity = self.table.current, self.project.activity()
        self._documents, runs = self.project.count_documents(), self.project.runs()
        if runs != self._runs:
            self._runs = runs
            self.table.show(runs, next((at for at, run in enumerate(runs) if before and run["id"] == before["id"]), 0))
        self.show_summary()
        self.show_detail(keep_place=True)

    def tick(self) -> None:
        self.action_reload()

    def facts(self) -> list[str]:
        return [f"{len(self._runs):,} run{'s' * (len(self._runs) != 1)}", f"{self._documents:,} documents"]

    def describe(self, row: Run | None) -> Layout:
        last = self._activity

        def layout(width: int, height: int) -> Lines:
            if last and last.status == "running":
                return _progress(last, height)
            lines: Lines = []
            if last and last.status != "complete" and all(r["id"] < last.id or not r["current"] for r in self._runs):
                outcome = in_keys(f"The last run: {last.status}. {last.message or ''}")
                lines += [*wrapped(plain(outcome, "bold"), width), Text()]
            if row is None:
                return [*lines, plain(f"No runs yet. {first_step(self._documents)}")]
            lines += wrapped(in_keys(f"Run {row['id']}: {row['message'] or row['status']}"), width)
            lines += wrapped(f"Settings: {_unusual(row) or 'the defaults'}", width)
            return [*lines, *_stages(row["stages"])]

        return layout

    def action_cancel(self) -> None:
        self.project.cancel()
        self.tick()

    def action_repeat(self) -> None:
        self.workbench.open(SettingsForm([self.row]))

    def action_delete(self) -> None:
        run_id = self.row["id"]

        def deleted(_: None) -> None:
            self.action_reload()
            self.workbench.say(f"Deleted run {run_id}.")

        def delete() -> None:
            self.workbench.in_background("Deleting", lambda: self.project.delete_run(run_id), deleted)

        question = f"Delete run {run_id}? Verdicts stay. Only mining again brings the run back."
        self.workbench.open(confirm(question, delete))

    def action_compare(self) -> None:
        run = self.row
        others = {
            str(other["id"]): f"{local_time(other['started'])}  {other['message']}"
            for other in self._runs
            if other["part"] == run["part"] and other["status"] == "complete" and other is not run
        }

        def compare(other: str | None) -> None:
            ids = (None, run["id"]) if other is None else sorted((int(other), run["id"]))
            self.workbench.in_background(
                "Comparing",
                lambda: self.project.compare_runs(*ids, limit=_CHANGES_SHOWN),
                lambda found: self.workbench.open(ChangesScreen(found)),
            )

        if len(others) > 1:
            self.workbench.open(pick(f"Compare run {run['id']} with", others, compare))
        else:
            compare(next(iter(others), None))
