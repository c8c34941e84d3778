"""Commands that add to the analyst's log."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project, rules_group
from workbench.cli.output import say, show, usual_limit
from workbench.cli.pairs import KindOption, NewArgument, OldArgument
from workbench.errors import UnknownTermError, WorkbenchError


def _add_pair_command(name: str, status: str | None, summary: str) -> None:
    @app.command(name, help=f"{summary}\n\nAn empty value takes an attribute back to its default.")
    def command(
        context: typer.Context,
        old: OldArgument,
        new: NewArgument,
        kind: KindOption = None,
        importance: Annotated[str | None, typer.Option(metavar="1|2|3", help="In place of the score's band.")] = None,
        note: Annotated[str | None, typer.Option(help="Kept with the pair.")] = None,
        handed_over: Annotated[str | None, typer.Option("--when", metavar="DATE", help="The hand-over date.")] = None,
        valid_from: Annotated[
            str | None, typer.Option("--from", metavar="DATE", help="The old name means the new one only from then.")
        ] = None,
        valid_to: Annotated[str | None, typer.Option("--to", metavar="DATE", help="And only until then.")] = None,
        chains: Annotated[
            bool | None, typer.Option("--chain/--no-chain", help="Whether the pair joins its names into one entity.")
        ] = None,
        settle: Annotated[bool, typer.Option("--settle", help="Set other reviewers' verdicts aside.")] = False,
        as_typed: Annotated[bool, typer.Option("--as-typed", help="Allow a name that the archive lacks.")] = False,
    ) -> None:
        given = {"kind": kind, "importance": importance, "note": note, "chains": chains}
        given |= {"handed_over": handed_over, "valid_from": valid_from, "valid_to": valid_to}
        if status is None and all(value is None for value in given.values()):
            raise WorkbenchError("There is nothing to change. Give an option such as --kind, --note or --when.")
        project = open_project(context)
        try:
            pair = project.find_pair(old, new, as_typed=as_typed)
        except UnknownTermError as error:
            raise WorkbenchError(f"{error} Pass --as-typed to use it anyway.") from error
        say(project.curate([pair], status, settle=settle, **{k: v for k, v in given.items() if v is not None}))
        now = project.pair(pair.old, pair.new)
        if now and (warning := project.chain_warning([now], None)):
            say(warning)
        if now and now.status == "disputed":
            said = ", ".join(f"{reviewer} {verdict} it" for reviewer, verdict in project.verdicts(now).items())
            say(f"Disputed ({said}), so it stays out of exports. Repeat with --settle to decide it.")


_add_pair_command("accept", "accepted", "Accept a pair, proposed or not.")
_add_pair_command("reject", "rejected", "Reject a pair.")
_add_pair_command("unsure", "unsure", "Set a pair aside for later.")
_add_pair_command("edit", None, "Change a pair's attributes, leaving its verdict.")


@app.command()
def stop(
    context: typer.Context,
    terms: Annotated[list[str] | None, typer.Argument(metavar="[TERM]...", help="Concepts to leave out.")] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="More of them, one a line.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Let them back in.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Keep concepts out of pairs, look-ups and rules, and list those that are kept out."""
    project = open_project(context)
    if terms or file:
        say(project.stop(*(terms or []), file=file, stopped=not remove))
    show(
        [{"concept": label} for label in project.stop_concepts()[:limit]],
        style,
        ["concept"],
        empty="No concept is stopped.",
    )


@rules_group.command()
def prune(
    context: typer.Context,
    keys: Annotated[list[str], typer.Argument(metavar="KEY...", help="As the CSV and JSON listings give them.")],
    restore: Annotated[bool, typer.Option("--restore", help="Bring them back.")] = False,
) -> None:
    """Hide rules, in this run and in later ones."""
    project = open_project(context)
    say(project.prune_rules(project.rule_part(keys), keys, pruned=not restore))


@app.command()
def history(context: typer.Context, limit: LimitOption = None, style: FormatOption = Format.TABLE) -> None:
    """List every reviewer's steps, the newest first."""
    rows = open_project(context).history(limit=usual_limit(limit, style))
    show(rows, style, ["step", "made", "reviewer", "summary", "undone"], empty="No step has been taken yet.")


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
    rows = [{"term": one, "same_as": other} for one, other in project.glossary()[:limit]]
    show(rows, style, ["term", "same_as"], empty="The glossary is empty. --add FILE fills it.")
