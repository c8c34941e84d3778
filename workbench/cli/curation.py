"""Commands that add to the analyst's log."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import say, show
from workbench.cli.pairs import KindOption, NewArgument, OldArgument
from workbench.errors import UnknownTermError, WorkbenchError


def _add_verdict_command(name: str, status: str, summary: str) -> None:
    @app.command(name, help=summary)
    def command(
        context: typer.Context,
        old: OldArgument,
        new: NewArgument,
        kind: KindOption = None,
        importance: Annotated[int | None, typer.Option(min=1, max=3, help="In place of the score's band.")] = None,
        note: Annotated[str | None, typer.Option(help="Kept with the verdict.")] = None,
        as_typed: Annotated[bool, typer.Option("--as-typed", help="Allow a name that the archive lacks.")] = False,
    ) -> None:
        project = open_project(context)
        try:
            say(project.judge(old, new, status, kind=kind, importance=importance, note=note, as_typed=as_typed))
        except UnknownTermError as error:
            raise WorkbenchError(f"{error} Pass --as-typed to use it anyway.") from error


_add_verdict_command("accept", "accepted", "Accept a pair, proposed or not.")
_add_verdict_command("reject", "rejected", "Reject a pair.")
_add_verdict_command("unsure", "unsure", "Set a pair aside for later.")


@app.command()
def undo(context: typer.Context) -> None:
    """Take back your last step."""
    say(open_project(context).undo())


@app.command()
def redo(context: typer.Context) -> None:
    """Take back your last undo."""
    say(open_project(context).redo())


@app.command()
def weights(
    context: typer.Context,
    learn: Annotated[bool, typer.Option("--learn", help="Refit them to the accepted and rejected pairs.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
    assignment: Annotated[str | None, typer.Option("--set", metavar="SIGNAL=WEIGHT", help="Set one by hand.")] = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the signals' weights, or change them. The list is ranked anew without mining."""
    if learn + reset + (assignment is not None) > 1:
        raise WorkbenchError("Give only one of --learn, --reset and --set.")
    project = open_project(context)
    if learn or reset:
        say(project.learn_weights() if learn else project.reset_weights())
    elif assignment is not None:
        signal, _, weight = assignment.partition("=")
        try:
            say(project.set_weight(signal.strip(), float(weight)))
        except ValueError as error:
            raise WorkbenchError(f"“{assignment}” sets no weight. Write it as in spelling=2.5.") from error
    show(project.weights()[:limit], style, ["signal", "weight", "default", "meaning"])


@app.command()
def glossary(
    context: typer.Context,
    add: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file with terms that mean the same on each row.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Empty the glossary first.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List your domain glossary, or change it. It counts from the next run on."""
    project = open_project(context)
    if clear:
        say(project.clear_glossary())
    if add:
        say(project.add_glossary(add))
    show([{"term": one, "same_as": other} for one, other in project.glossary()[:limit]], style, ["term", "same_as"])
