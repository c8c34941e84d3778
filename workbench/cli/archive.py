"""Commands on the archive."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, progress_bar, say, show

SKIPPED_SHOWN = 20


@app.command()
def ingest(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(help="Folders, tar or zip archives, or text files.", metavar="PATH...")
    ],
    pattern: Annotated[
        str | None, typer.Option(help="How to read file names, such as '{source}_{session}_{year}.txt'.")
    ] = None,
) -> None:
    """Add documents. Run it again to add what is new and update what changed."""
    project = open_project(context)
    with progress_bar() as progress:
        account = project.ingest(*paths, pattern=pattern, progress=progress)
    for name, reason in account.skipped[:SKIPPED_SHOWN]:
        say(f"Skipped {name}: {reason}.")
    say(
        f"{account.added:,} added, {account.updated:,} updated, {account.unchanged:,} unchanged, "
        f"{len(account.skipped):,} skipped."
    )
    dates = project.dates()
    known = [date for date in dates if date]
    say(f"The archive has {counted(len(dates), 'document')}" + (f", {min(known)} to {max(known)}." if known else "."))
    if undated := len(dates) - len(known):
        say(f"{undated:,} undated: kept, but left out of pairs. `sitac documents --undated` lists them.")


@app.command()
def documents(
    context: typer.Context,
    undated: Annotated[bool, typer.Option("--undated", help="Only those without a date.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the documents."""
    rows = open_project(context).documents(undated=undated, limit=limit)
    brief = ["name", "date", "source", "passages"]
    show(rows, style, [*brief, "fields"], brief=brief)
    if not rows and not undated and limit != 0:
        say("The archive is empty. Add documents with `sitac ingest PATH`.")
