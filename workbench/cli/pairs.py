"""Commands that read pairs."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, say, show, usual_limit
from workbench.terminal import printable

if TYPE_CHECKING:
    from workbench.project import Project, View

KindOption = Annotated[str | None, typer.Option(help="rename, respelling, wording, succession, merger or split.")]
OldArgument = Annotated[str, typer.Argument(metavar="OLD", help="The earlier name. Quote one of several words.")]
NewArgument = Annotated[str, typer.Argument(metavar="NEW", help="The later name.")]


@app.command()
def pairs(
    context: typer.Context,
    kind: KindOption = None,
    status: Annotated[str | None, typer.Option(help="unreviewed, accepted, rejected, unsure or disputed.")] = None,
    text: Annotated[str, typer.Option(help="Part of either name.", show_default=False)] = "",
    since: Annotated[str | None, typer.Option("--from", metavar="DATE", help="Handed over then or later.")] = None,
    until: Annotated[str | None, typer.Option("--to", metavar="DATE", help="Handed over then or earlier.")] = None,
    min_score: Annotated[float | None, typer.Option(min=0, max=1, help="Only pairs that score this much.")] = None,
    sort: Annotated[
        str,
        typer.Option(
            help="score, old, new, when, importance, paper_cosine, ontology, intersection, correlation or a signal."
        ),
    ] = "score",
    variants: Annotated[bool, typer.Option("--variants", help="Also pairs that repeat a better one.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the pairs, the likeliest first."""
    from workbench.project import View

    print_pairs(open_project(context), View(kind, status, text, sort, variants, since, until, min_score), style, limit)


def print_pairs(project: "Project", view: "View", style: Format, limit: int | None) -> None:
    from workbench.project import Pair

    rows = project.pairs(view, limit=usual_limit(limit, style))
    brief = ["rank", "old", "new", "kind", "handed_over", "score", "importance", "status"]
    shown = [vars(row) | ({} if row.sorted_by is None else {view.sort: row.sorted_by}) for row in rows]
    measure = [view.sort] * any(row.sorted_by is not None for row in rows)
    columns = [field.name for field in fields(Pair) if field.name != "sorted_by"] + measure
    show([{name: row.get(name) for name in columns} for row in shown], style, columns, brief=brief + measure)
    if project.current_run() is None:
        say("No pairs have been mined yet. Run `sitac mine pairs`.")
    elif limit is None and style == Format.TABLE:
        total = project.count_pairs(view)
        counts = f"{len(rows):,} of {counted(total, 'pair')}." + " --limit shows more." * (total > len(rows))
        say(counts if total else "The run proposes no pair." if view == type(view)() else "No pair passes the filter.")
    note_if_stale(project, "pairs")


def note_if_stale(project: "Project", part: str) -> None:
    if project.is_stale(part):
        say(f"Stale: the archive has changed since this run. `sitac mine {part}` brings it up to date.")


@app.command()
def lookup(
    context: typer.Context,
    terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="Quote a term of several words.")],
    earlier: Annotated[bool, typer.Option("--earlier", help="Look for earlier names instead.")] = False,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=400, help="Rows for each term.")] = 10,
    style: FormatOption = Format.TABLE,
) -> None:
    """Find the best later names for any terms."""
    project = open_project(context)
    found = project.lookup(*terms, earlier=earlier, limit=limit)
    for error in found.unknown:
        say(str(error))
    note_if_stale(project, "pairs")
    if len(found.unknown) == len(terms):
        raise typer.Exit(1)
    show(
        [vars(row) for row in found.counterparts],
        style,
        ["term", "rank", "counterpart", "score", "kind", "handed_over"],
    )


@app.command()
def explain(
    context: typer.Context,
    old: OldArgument,
    new: NewArgument,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show what each signal says of a pair, proposed or not."""
    project = open_project(context)
    found = project.evidence(project.label(old), project.label(new))
    rows = [
        {
            "signal": finding.signal,
            "value": finding.value,
            "effect": finding.effect,
            "reason": finding.text + ("" if finding.line is None else f": “{''.join(finding.line.excerpt(110))}”"),
            "document": finding.line and finding.line.document,
        }
        for finding in found.findings
    ]
    show(
        rows[:limit],
        style,
        ["signal", "value", "effect", "reason", "document"],
        brief=["signal", "value", "effect", "reason"],
    )
    if style == Format.TABLE:
        print()
        for line in (*found.old.lines, *found.new.lines):
            print(
                printable(
                    "{} {}  {}[{}]{}".format(line.date or "undated", line.source or line.document, *line.excerpt(100))
                )
            )
    if found.score is not None:
        say(f"{found.old.label} → {found.new.label} scores {found.score:.3f}; hand-over {found.handed_over}.")


@app.command()
def evaluate(
    context: typer.Context,
    gold: Annotated[Path, typer.Argument(metavar="GOLD.csv", help="Known changes, in the columns old and new.")],
    top: Annotated[int, typer.Option(min=1, max=10**9, help="How far down the unprompted list counts as found.")] = 500,
    details: Annotated[bool, typer.Option("--details", help="A row for each known change.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Measure how well known changes are found, ignoring verdicts and learned weights."""
    summary, outcomes = open_project(context).evaluate(gold, top=top)
    rows = [asdict(outcome) for outcome in outcomes] if details else [summary]
    show(rows[:limit], style, list(rows[0]))
