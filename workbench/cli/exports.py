"""Commands that hand data to other programs."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, data_stream, say, show
from workbench.cli.pairs import KindOption

export = typer.Typer(help="Write the curated table for another program.", no_args_is_help=True)
app.add_typer(export, name="export")

OutputOption = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: standard output]")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


@export.command()
def csv(
    context: typer.Context,
    output: OutputOption = None,
    status: Annotated[str, typer.Option(help="accepted, rejected, unsure, unreviewed or all.")] = "accepted",
    kind: KindOption = None,
    force: ForceOption = False,
) -> None:
    """The accepted pairs, for a spreadsheet."""
    from workbench.project import View

    view = View(kind, None if status == "all" else status)
    with data_stream() as stream:
        written = open_project(context).export_csv(output or stream, view, replace=force)
    say(f"Exported {counted(written, 'pair')}" + (f" to {output}." if output else "."))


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
