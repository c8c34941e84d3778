"""Commands on the archive."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.archive.account import HEADINGS, PROBLEMS, Account, Note
from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, progress_bar, say, show

PROBLEMS_SHOWN = 10

Heading = StrEnum("Heading", HEADINGS)  # type: ignore[misc]
NamesArgument = Annotated[
    list[str],
    typer.Argument(help="Documents' names, files, folders, patterns such as '1946/*', or id:N.", metavar="NAME..."),
]


def _column(role: str) -> Any:
    return typer.Option(metavar="NAME", help=f"The column, key or tag that holds the {role}.")


@app.command()
def ingest(
    context: typer.Context,
    paths: Annotated[
        list[Path],
        typer.Argument(
            help="Folders, tars, zips, or files: text, Markdown, CSV, TSV, XLSX, JSON, JSON Lines, HTML, XML or TREC.",
            metavar="PATH...",
            readable=False,
        ),
    ],
    pattern: Annotated[
        str | None, typer.Option(help="How to read file names, such as '{source}_{session}_{year}.txt'.")
    ] = None,
    text_column: Annotated[str | None, _column("text")] = None,
    date_column: Annotated[str | None, _column("date")] = None,
    title_column: Annotated[str | None, _column("title")] = None,
    source_column: Annotated[str | None, _column("speaker or other source")] = None,
    id_column: Annotated[str | None, _column("id, or in metadata the file's name")] = None,
    metadata: Annotated[Path | None, typer.Option(metavar="TABLE", help="A table with a row for each file.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="How to read 03/04/1975.")] = None,
    century: Annotated[
        int | None, typer.Option(metavar="YEAR", help="The first of the hundred years that two-digit years fall in.")
    ] = None,
    split: Annotated[
        bool | None, typer.Option(help="Split text files at dated headings. [default: plain collections only]")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove documents that the paths no longer hold.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be read, and store nothing.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Add documents. Run it again to add what is new and update what changed."""
    project = open_project(context, may_be_new=True)
    with progress_bar() as progress:
        found = project.ingest(
            *paths,
            pattern=pattern,
            text_column=text_column,
            date_column=date_column,
            title_column=title_column,
            source_column=source_column,
            id_column=id_column,
            metadata=metadata,
            date_order=date_order and date_order.lower(),
            century=century,
            split=split,
            prune=prune,
            dry_run=dry_run,
            progress=progress,
        )
    if dry_run:
        _show_notes(found.notes[:limit], style)
        say(f"{_totals(found)} This was a dry run: nothing was stored.")
    else:
        _report(found, project.dates())
    for line in [*found.warnings, *found.barren]:
        say(line)
    if found.barren:
        raise typer.Exit(1)
    if not dry_run and project.current_run() is None and sys.stderr.isatty():
        say("Next: `sitac mine`.")


@app.command()
def account(
    context: typer.Context,
    headings: Annotated[
        list[Heading] | None,
        typer.Argument(help=f"Any of: {', '.join(HEADINGS)}.", metavar="[OUTCOME]...", case_sensitive=False),
    ] = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List what became of each file and row in the last ingest, and why."""
    last = open_project(context).account()
    _show_notes([note for note in last.notes if not headings or any(map(note.is_under, headings))][:limit], style)
    say(_totals(last) if last.notes else "Nothing has been ingested yet.")


@app.command()
def documents(
    context: typer.Context,
    undated: Annotated[bool, typer.Option("--undated", help="Only those without a date.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the documents."""
    rows = open_project(context).documents(undated=undated, limit=limit)
    for row in rows:
        row["title"] = row["fields"].get("title")
    brief = ["name", "date", "source", "passages"]
    show(
        rows,
        style,
        [*brief, "title", "fields", "id", "origin"],
        brief=brief + ["title"] * any(row["title"] for row in rows),
    )
    if not rows and not undated and limit != 0:
        say("The archive is empty. Add documents with `sitac ingest PATH`.")


@app.command()
def remove(
    context: typer.Context,
    names: NamesArgument,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List them, and remove nothing.")] = False,
) -> None:
    """Remove documents from the archive. Their files, and all verdicts, stay."""
    removed = open_project(context).remove_documents(*names, dry_run=dry_run)
    if dry_run:
        show([{"name": name} for name in removed], Format.TABLE, ["name"])
    say(f"{'Would remove' if dry_run else 'Removed'} {counted(len(removed), 'document')}.")


@app.command()
def redate(
    context: typer.Context,
    date: Annotated[str, typer.Argument(help="Such as 1975, 1975-04-03 or 'March 4, 1861'; or 'none'.")],
    names: NamesArgument,
) -> None:
    """Give documents a date, which later ingests leave alone."""
    read, redated = open_project(context).redate_documents(None if date.lower() == "none" else date, *names)
    say(f"{counted(len(redated), 'document')} now {f'dated {read}' if read else 'undated'}.")


def _show_notes(notes: Sequence[Note], style: Format) -> None:
    rows = [note._asdict() | {"row": note.line} for note in notes]
    for row in rows:
        del row["line"]
    columns = ["outcome", "name", "row", "date", "source", "reason"]
    show(rows, style, [*columns, "origin"], brief=[name for name in columns if any(row[name] for row in rows)])


def _totals(found: Account) -> str:
    counts = found.counts()
    always = ("unchanged", "duplicate", "empty", "undated", "unsupported", "failed")
    rest = [f"{counts[name]:,} {name}" for name in (*always, "ignored", "missing") if counts[name] or name in always]
    return f"{counts['read']:,} read ({counts['added']:,} added, {counts['updated']:,} updated), {', '.join(rest)}."


def _report(found: Account, dates: Sequence[str | None]) -> None:
    problems = [note for outcome in PROBLEMS for note in found.notes if note.outcome == outcome]
    for note in problems[:PROBLEMS_SHOWN]:
        say(f"{note.outcome.capitalize()}: {note.place}: {note.reason}.")
    say(f"{_totals(found)} `sitac account` lists them.")
    known = [date for date in dates if date]
    say(f"The archive has {counted(len(dates), 'document')}" + (f", {min(known)} to {max(known)}." if known else "."))
    if undated := len(dates) - len(known):
        say(f"{undated:,} undated: kept, but left out of pairs. `sitac documents --undated` lists them.")
