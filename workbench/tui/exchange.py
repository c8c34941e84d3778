"""Exporting for other programs, and importing verdicts."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.export.curated import Exported
from workbench.export.listings import LISTINGS
from workbench.project import Project, View
from workbench.project.exports import ACCEPTED, SUFFIXES
from workbench.review.importing import Change, Plan
from workbench.store.engines.address import TARGET_PASSWORD
from workbench.tui.forms import YES_NO, Field, Form, Values
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.pairs.listing import PairList
from workbench.tui.picker import Picker, pick
from workbench.tui.reader import Layout, paragraphs
from workbench.tui.screens import ListScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_FORMATS = {
    "csv": "Pairs, for a spreadsheet or a script",
    "xlsx": "Pairs, as a workbook",
    "jsonl": "Pairs as JSON Lines, with every value exact",
    "solr": "Synonyms for Solr, Elasticsearch or OpenSearch",
    "skos": "A SKOS thesaurus in Turtle",
    "database": "Pairs, into a table of another database",
    "arff": "The transactions behind the concept rules, for Weka",
}
_WHICH = Field("pairs", "", "As listed takes the filter and order of the Pairs tab.", ("accepted", "as listed"))
_FORCE = Field("force", "no", "Replace what is there already.", YES_NO)


def ask_export(app: "Workbench") -> Picker[str]:
    listings = {name: listing.summary.rstrip(".") for name, listing in LISTINGS.items()}
    return pick("Export", _FORMATS | listings, partial(_export_form, app))


def _export_form(app: "Workbench", what: str) -> Form:
    """It starts from what was typed last time, if that export failed."""

    def take(values: Values) -> None:
        if values.get("file") == "":
            raise WorkbenchError("Name a file to write.")
        pane, view = app.panes.get("Pairs"), ACCEPTED
        if values.get("pairs") == "as listed":
            view = pane.view if isinstance(pane, PairList) else View()
        app.failed_exports[what] = values
        write = partial(_export, app.project, what, values, view)
        app.in_background("Exporting", write, done, partial(_export_form, app, what))

    def done(summary: str) -> None:
        app.failed_exports.pop(what, None)
        app.say(summary)

    typed = app.failed_exports.get(what, {})
    fields = [replace(field, value=typed.get(field.name, field.value)) for field in _fields(app.project, what)]
    return Form("Export to a database" if what == "database" else f"Export {what}", fields, take)


def _export(project: Project, what: str, values: Values, view: View) -> str:
    """Returns what to tell the analyst."""
    noun, place, force = "pair", values.get("file", ""), values["force"] == "yes"
    if what == "database":
        place = f"the table {values['table']}"
        done = project.export_table(values["url"], values["table"], view, replace=force)
    elif what == "arff":
        mined = project.export_arff(place, items=values["items"], replace=force)
        noun, done = "transaction", Exported(mined.transaction_count)
    elif what in LISTINGS:
        ending = place.rpartition(".")[2].lower()
        style = ending if ending in ("jsonl", "xlsx") else "csv"
        noun, done = "row", project.export_listing(what, place, style, replace=force)
    else:
        done = project.export(what, place, view, replace=force, base=values.get("base") or None)
    return " ".join([f"Exported {done.count:,} {noun}{'s' * (done.count != 1)} to {place}.", *done.notes])


def _fields(project: Project, what: str) -> list[Field]:
    if what == "database":
        meaning = f"As in postgresql://user@host/name or sqlite:///file.db. {TARGET_PASSWORD} can give the password."
        url = Field("url", "", meaning, is_url=True)
        return [url, Field("table", "sitac_pairs", "NAME or SCHEMA.NAME."), _WHICH, _FORCE]
    name = f"{project.name}-{what}.csv" if what in LISTINGS else project.name + SUFFIXES.get(what, f".{what}")
    more = {
        "arff": [
            Field(
                "items",
                "",
                "Those that reach the run's support, those in its rules, or all.",
                ("frequent", "rules", "all"),
            )
        ],
        "skos": [_WHICH, Field("base", "", "What each concept's IRI starts with.")],
    }.get(what, [] if what in LISTINGS else [_WHICH])
    file = Field("file", name, "On the machine that the workbench runs on.", is_path=True)
    return [file, *more, _FORCE]


class PlanScreen(ListScreen[Change]):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "apply", "import", "Make these changes, as one step")]

    def __init__(self, plan: Plan) -> None:
        columns: list[Column[Change]] = [
            Column("old", lambda change: change.old),
            Column("new", lambda change: change.new or change.subject),
            Column("was", lambda change: change.was or "", 10),
            Column("becomes", lambda change: change.becomes or "", 10),
        ]
        super().__init__(f"Not imported yet: {len(plan.changes):,} to change, {plan.unchanged:,} unchanged", columns)
        self.plan = plan

    def fill(self) -> None:
        self.table.show(self.plan.changes)

    def describe(self, row: Change | None) -> Layout:
        return paragraphs(*filter(None, [row.details if row else "The file changes nothing.", *self.plan.notes]))

    def action_apply(self) -> None:
        summary = self.project.apply_import(self.plan) if self.plan.changes else None
        self.dismiss()
        if summary:
            self.workbench.stepped(summary)


def ask_import(app: "Workbench") -> Form:
    fields = [
        Field("file", "", "An export, a log, or a list of old and new names. Changes are shown first.", is_path=True),
        Field("as", "", "The verdict, for a file that gives none.", ("accepted", "rejected", "unsure")),
        Field("settle", "no", "Set other reviewers' verdicts aside.", YES_NO),
    ]

    def take(values: Values) -> PlanScreen:
        if not values["file"]:
            raise WorkbenchError("Name a file to read.")
        return PlanScreen(
            app.project.plan_import(values["file"], status=values["as"], settle=values["settle"] == "yes")
        )

    return Form("Import verdicts", fields, take)
