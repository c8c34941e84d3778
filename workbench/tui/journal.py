"""The analyst's work beside verdicts: the history, the weights, stop-concepts, the glossary, and who is reviewing."""

import math
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.tui.forms import Field, Form, Values
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.reader import Layout, paragraphs
from workbench.tui.screens import ListScreen, ReadingScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

Record = dict[str, Any]


def local_time(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"


def number(text: str, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e15:
        raise WorkbenchError(f"“{text}” is no {what}. Write a number, with a point before any decimals.")
    return value


class UndoingScreen(ListScreen[Any]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("u", "undo", "undo", "Undo your last step"),
        key("U", "redo", "redo", "Redo what you undid"),
    ]

    def action_undo(self) -> None:
        self.stepped(self.project.undo())

    def action_redo(self) -> None:
        self.stepped(self.project.redo())


class HistoryScreen(UndoingScreen):
    def fill(self) -> None:
        total, project = self.project.count_steps(), self.project
        # Steps that others take meanwhile come first, and are skipped.
        self.table.load(total, lambda at, n: project.history(offset=at + project.count_steps() - total, limit=n))

    def describe(self, row: Record | None) -> Layout:
        return paragraphs(row["summary"] if row else "No step has been taken yet.")


def show_history(app: "Workbench") -> HistoryScreen:
    columns: list[Column[Record]] = [
        Column("step", lambda step: str(step["step"]), 5, right=True),
        Column("made", lambda step: local_time(step["made"]), 16),
        Column("by", lambda step: step["reviewer"], 10),
        Column("what", lambda step: "(undone) " * step["undone"] + step["summary"]),
    ]
    return HistoryScreen("History, the newest first", columns)


class WeightsScreen(UndoingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,e", "edit", "edit", "Set this weight"),
        key("l", "learn", "learn", "Learn all weights from the accepted and rejected pairs"),
        key("r", "reset", "reset", "Go back to the default weights"),
    ]

    def fill(self) -> None:
        self.table.show(self.project.weights(), self.table.cursor)

    def describe(self, row: Record | None) -> Layout:
        rule = "A score grows with the weighted sum of the signals. The list of pairs keeps its order until you reload."
        return paragraphs(f"{row['signal']}: {row['meaning']}" if row else "", rule)

    def action_edit(self) -> None:
        row = self.row

        def take(values: Values) -> None:
            weight = number(values["weight"], "weight") if values["weight"] else row["default"]
            self.stepped(self.project.set_weight(row["signal"], weight))

        field = Field("weight", f"{row['weight']:g}", f"{row['meaning']}. Empty gives the default, {row['default']:g}.")
        self.workbench.open(Form(f"The weight of {row['signal']}", [field], take))

    def action_learn(self) -> None:
        self.stepped(self.project.learn_weights())

    def action_reset(self) -> None:
        self.stepped(self.project.reset_weights())


def show_weights(app: "Workbench") -> WeightsScreen:
    columns: list[Column[Record]] = [
        Column("signal", lambda row: row["signal"], 14),
        Column("weight", lambda row: f"{row['weight']:.2f}", 7, right=True),
        Column(
            "default", lambda row: "" if row["weight"] == row["default"] else f"{row['default']:.2f}", 7, right=True
        ),
        Column("meaning", lambda row: row["meaning"]),
    ]
    return WeightsScreen("Weights", columns)


class StopConceptsScreen(UndoingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "add", "add", "Stop a concept, or all that a file lists"),
        key("d", "remove", "let back in", "Let this concept back in"),
    ]

    def fill(self) -> None:
        self.table.show(self.project.stop_concepts(), self.table.cursor)

    def describe(self, row: str | None) -> Layout:
        return paragraphs("Stop-concepts stay out of unreviewed pairs, look-ups and rules, in this run and later ones.")

    def action_add(self) -> None:
        fields = [Field("concept", "", "A word or a name."), Field("file", "", "Or a file, one a line.", is_path=True)]
        self.workbench.open(
            Form(
                "Stop",
                fields,
                lambda v: self.stepped(self.project.stop(v["concept"], file=_path(v) if v["file"] else None)),
            )
        )

    def action_remove(self) -> None:
        self.stepped(self.project.stop(self.row, stopped=False))


def show_stop_concepts(app: "Workbench") -> StopConceptsScreen:
    return StopConceptsScreen("Stop-concepts", [Column("concept", str)])


class GlossaryScreen(UndoingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "add", "add a file", "Add a CSV file with terms that mean the same on each row"),
        key("D", "clear", "clear", "Empty the glossary"),
    ]

    def fill(self) -> None:
        self.table.show(self.project.glossary(), self.table.cursor)

    def describe(self, row: object) -> Layout:
        return paragraphs("Terms that mean the same in your field. They count beside WordNet from the next run on.")

    def action_add(self) -> None:
        field = Field("file", "", "A CSV file with terms that mean the same on each row.", is_path=True)
        self.workbench.open(Form("Add", [field], lambda v: self.stepped(self.project.add_glossary(_path(v)))))

    def action_clear(self) -> None:
        self.stepped(self.project.clear_glossary())


def show_glossary(app: "Workbench") -> GlossaryScreen:
    return GlossaryScreen("Glossary", [Column("term", lambda row: row[0]), Column("same as", lambda row: row[1])])


def ask_evaluation(app: "Workbench") -> Form:
    def show(found: tuple[dict[str, float], object]) -> None:
        lines = (f"{name.replace('_', ' ')}: {round(value, 3):g}" for name, value in found[0].items())
        app.open(ReadingScreen("How well the known changes are found", paragraphs(*lines)))

    meaning = "Known changes, in the columns old and new. Verdicts and learned weights are ignored."
    return Form(
        "Evaluate",
        [Field("file", "", meaning, is_path=True)],
        lambda values: app.in_background("Evaluating", lambda: app.project.evaluate(_path(values)), show),
    )


def _path(values: Values) -> Path:
    return Path(values["file"]).expanduser()


def ask_reviewer(app: "Workbench") -> Form:
    def take(values: Values) -> None:
        if not values["name"]:
            raise WorkbenchError("A reviewer needs a name.")
        app.project.reviewer = values["name"][:200]
        app.keeping_up.catch_up()

    meaning = "Verdicts are kept under this name, and undo takes back only its steps."
    return Form("Reviewer", [Field("name", app.project.reviewer, meaning)], take)
