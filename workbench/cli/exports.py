"""Commands that hand data to other programs, and take verdicts back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, data_stream, say, show, usual_limit
from workbench.cli.pairs import KindOption
from workbench.export.listings import LISTINGS

if TYPE_CHECKING:
    from workbench.export.curated import Exported
    from workbench.project import View

export = typer.Typer(help="Write the curated table, or another, for another program.", no_args_is_help=True)
app.add_typer(export, name="export")

OutputOption = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: standard output]")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
StatusOption = Annotated[str, typer.Option(help="accepted, rejected, unsure, unreviewed, disputed or all.")]
TextOption = Annotated[str, typer.Option(help="Part of either name.", show_default=False)]
SinceOption = Annotated[str | None, typer.Option("--from", metavar="DATE", help="Handed over then or later.")]
UntilOption = Annotated[str | None, typer.Option("--to", metavar="DATE", help="Handed over then or earlier.")]
ScoreOption = Annotated[float | None, typer.Option(min=0, max=1, help="Only pairs that score this much.")]


def _view(
    status: str, kind: str | None, text: str, since: str | None, until: str | None, min_score: float | None
) -> "View":
    from workbench.project import View

    return View(kind, None if status == "all" else status, text, since=since, until=until, min_score=min_score)


def _report(exported: "Exported", noun: str, place: object) -> None:
    say(f"Exported {counted(exported.count, noun)}" + (f" to {place}." if place else "."))
    for note in exported.notes:
        say(note)


def _add_format(style: str, summary: str) -> None:
    @export.command(style, help=summary)
    def command(
        context: typer.Context,
        output: OutputOption = None,
        status: StatusOption = "accepted",
        kind: KindOption = None,
        text: TextOption = "",
        since: SinceOption = None,
        until: UntilOption = None,
        min_score: ScoreOption = None,
        base: Annotated[
            str | None, typer.Option(metavar="IRI", help="In skos, what each concept's IRI starts with.")
        ] = None,
        force: ForceOption = False,
    ) -> None:
        view = _view(status, kind, text, since, until, min_score)
        with data_stream() as stream:
            exported = open_project(context).export(style, output or stream, view, replace=force, base=base)
        _report(exported, "pair", output)


_add_format("csv", "The accepted pairs, for a spreadsheet or a script.")
_add_format("xlsx", "The accepted pairs as a workbook.")
_add_format("jsonl", "The accepted pairs as JSON Lines, with every value exact.")
_add_format("solr", "Synonyms for Solr, Elasticsearch or OpenSearch.")
_add_format("skos", "A SKOS thesaurus in Turtle, with a concept for each entity.")


@export.command()
def database(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="As in postgresql://user@host/name or sqlite:///file.db.")],
    table: Annotated[str, typer.Option(metavar="[SCHEMA.]NAME", help="The table to write.")] = "sitac_pairs",
    status: StatusOption = "accepted",
    kind: KindOption = None,
    text: TextOption = "",
    since: SinceOption = None,
    until: UntilOption = None,
    min_score: ScoreOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the table if it exists.")] = False,
) -> None:
    """The accepted pairs, into a table of another database."""
    view = _view(status, kind, text, since, until, min_score)
    _report(open_project(context).export_table(url, table, view, replace=force), "pair", f"the table {table}")


def _add_listing(name: str, summary: str) -> None:
    @export.command(name, help=summary)
    def command(
        context: typer.Context,
        output: OutputOption = None,
        style: Annotated[
            str | None,
            typer.Option("--format", "-f", metavar="csv|jsonl|xlsx", help="[default: as the file's name ends, or csv]"),
        ] = None,
        force: ForceOption = False,
    ) -> None:
        ending = output.suffix[1:].lower() if output else ""
        style = style or (ending if ending in ("jsonl", "xlsx") else "csv")
        with data_stream() as stream:
            exported = open_project(context).export_listing(name, output or stream, style.lower(), replace=force)
        _report(exported, "row", output)


for _name, _listing in LISTINGS.items():
    _add_listing(_name, _listing.summary)


@app.command("import")
def import_verdicts(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export, a log, or a list of old and new names.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")] = False,
    status: Annotated[
        str, typer.Option("--as", metavar="VERDICT", help="For a file without verdicts: accepted, rejected or unsure.")
    ] = "accepted",
    settle: Annotated[bool, typer.Option("--settle", help="Set other reviewers' verdicts aside.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Take verdicts from a file, as one step that `sitac undo` takes back."""
    project = open_project(context)
    plan = project.plan_import(file, status=status, settle=settle)
    shown = [vars(change) for change in plan.changes[: usual_limit(limit, style)]]
    show(shown, style, ["subject", "old", "new", "was", "becomes", "details"])
    for note in plan.notes:
        say(note)
    more = " --limit shows more." * (len(shown) < len(plan.changes))
    say(f"{counted(len(plan.changes), 'change')}; {plan.unchanged:,} unchanged.{more}")
    if dry_run:
        say("Nothing was changed: repeat without --dry-run to import.")
    elif plan.changes:
        say(f"{project.apply_import(plan)}. `sitac undo` takes it back.")


@app.command()
def sql(
    context: typer.Context,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One SELECT statement.")],
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Run a read-only query."""
    columns, rows = open_project(context).sql(query, limit=limit)
    # Two columns of one name would be one key.
    names = [name if name not in columns[:at] else f"{name}_{at + 1}" for at, name in enumerate(columns)]
    show([dict(zip(names, row, strict=True)) for row in rows], style, names)
