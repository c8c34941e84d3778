"""Commands on runs that others started or that came before."""

from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import say, show, usual_limit


@app.command()
def compare(
    context: typer.Context,
    before: Annotated[int | None, typer.Argument(help="A run. By default, the one before the current pairs.")] = None,
    after: Annotated[int | None, typer.Argument(help="By default, the current run of the same part.")] = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show what changed between two runs: settings, and pairs that came, went, rose or fell."""
    found = open_project(context).compare_runs(before, after, limit=usual_limit(limit, style))
    show([vars(change) for change in found.changes], style, ["change", "old", "new", "before", "after"])
    for line in found.summary():
        say(line)


@app.command()
def cancel(context: typer.Context) -> None:
    """Stop the run that is under way, wherever it was started."""
    open_project(context).cancel()
    say("Asked the run to stop. Earlier runs and all verdicts stay.")
