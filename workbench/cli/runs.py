"""Commands that start, list and delete runs."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import progress_bar, say, show


@app.command()
def mine(
    context: typer.Context,
    parts: Annotated[
        list[str] | None,
        typer.Argument(help="By default, all that the archive allows.", metavar="[pairs|rules|passages]..."),
    ] = None,
    period: Annotated[str | None, typer.Option(help="The length of a period: day, month, year, decade, 5y…")] = None,
    no_lexicon: Annotated[bool, typer.Option("--no-lexicon", help="Use the archive's evidence alone.")] = False,
    queries: Annotated[
        str | None, typer.Option(metavar="FILE", help="For rules: anticipated queries, one a line.")
    ] = None,
    min_support: Annotated[str | None, typer.Option(help="For rules: a count (5) or a share (2%).")] = None,
    min_confidence: Annotated[str | None, typer.Option(help="For rules: a share (0.9).")] = None,
    preset: Annotated[str | None, typer.Option(help="For passages: default, or thesis for Nagai's settings.")] = None,
    file: Annotated[Path | None, typer.Option("--settings", metavar="FILE", help="A TOML file of settings.")] = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="One setting; `sitac settings` lists them.")
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(envvar="SITAC_CLUSTER", metavar="ADDRESS", help="Mine on this Dask scheduler's workers."),
    ] = None,
) -> None:
    """Mine the archive. Verdicts carry over, and reviewing can go on meanwhile."""
    from workbench.settings import read_settings

    given = {"index.period": period, "pairs.lexicon": "false" if no_lexicon else None, "rules.queries": queries}
    given |= {"rules.min_support": min_support, "rules.min_confidence": min_confidence, "passages.preset": preset}
    shortcuts = [f"{name}={value}" for name, value in given.items() if value is not None]
    settings = read_settings(file, [*(assignments or []), *shortcuts])
    project = open_project(context)
    with progress_bar() as progress:
        done = project.mine(*(parts or []), settings=settings, cluster=cluster, progress=progress)
    for run in done:
        say(f"Run {run['id']} ({run['part']}): {run['message']}, in {run['seconds']} s.")
    if not parts and all(run["part"] != "pairs" for run in done):
        say("No pairs were mined: they need dated documents in two periods or more.")


@app.command()
def runs(
    context: typer.Context,
    delete: Annotated[int | None, typer.Option(metavar="ID", help="Delete this run first. Verdicts stay.")] = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the runs, the newest first."""
    project = open_project(context)
    if delete is not None:
        project.delete_run(delete)
    brief = ["id", "part", "status", "current", "stale", "started", "seconds", "message"]
    show(project.runs()[:limit], style, [*brief, "settings", "stages"], brief=brief)


@app.command()
def settings(limit: LimitOption = None, style: FormatOption = Format.TABLE) -> None:
    """List the settings that `mine` takes."""
    from workbench.settings import described

    rows = [
        row | {"default": "preset" if row["default"] is None else str(row["default"]).lower()} for row in described()
    ]
    show(rows[:limit], style, ["setting", "default", "meaning"])
