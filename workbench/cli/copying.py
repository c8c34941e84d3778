"""The command that copies a project into another database."""

from typing import Annotated

import typer

from workbench.cli.app import app, open_project
from workbench.cli.output import counted, progress_bar, say
from workbench.errors import WorkbenchError


@app.command()
def copy(
    context: typer.Context,
    target: Annotated[
        str, typer.Argument(metavar="FILE_OR_URL", help="A new SQLite file, or an empty PostgreSQL or Oracle schema.")
    ],
) -> None:
    """Copy the whole project into another database. Its password can be in SITAC_TARGET_PASSWORD."""
    if context.obj.is_new:
        raise WorkbenchError(f"There is no {context.obj.location} to copy. Name the project with --db.")
    project = open_project(context)
    with progress_bar() as progress:
        rows = project.copy(target, progress=progress)
    say(
        f"Copied {counted(rows['documents'], 'document')} and {counted(rows['steps'], 'step')} of the log, with every "
        "complete run. The original is unchanged: give the copy to --db or SITAC_DB from now on."
    )
