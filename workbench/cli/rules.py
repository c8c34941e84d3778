"""Commands that read association rules and their transactions."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, PrunedOption, app, open_project, rules_group
from workbench.cli.exports import ForceOption, OutputOption, export
from workbench.cli.output import counted, data_stream, say, show, usual_limit
from workbench.cli.pairs import note_if_stale

if TYPE_CHECKING:
    from workbench.project import Project

RunOption = Annotated[
    int | None, typer.Option(metavar="ID", min=0, max=2**62, help="An earlier run of rules; `sitac runs` lists them.")
]


@rules_group.command()
def concepts(
    context: typer.Context,
    text: Annotated[str, typer.Option(help="Part of an item on either side.", show_default=False)] = "",
    antecedent: Annotated[str, typer.Option(help="Part of an item on the left.", show_default=False)] = "",
    consequent: Annotated[str, typer.Option(help="Part of an item on the right.", show_default=False)] = "",
    min_count: Annotated[int, typer.Option(min=0, max=2**62, metavar="N", help="Transactions that hold it.")] = 0,
    min_confidence: Annotated[float, typer.Option(min=0, max=1, metavar="SHARE", help="From 0 to 1.")] = 0,
    min_lift: Annotated[float, typer.Option(min=0, metavar="TIMES", help="1 is chance.")] = 0,
    sort: Annotated[str, typer.Option(help="strength, count, confidence, lift or antecedent.")] = "strength",
    pruned: PrunedOption = False,
    run: RunOption = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the association rules between concepts, the strongest first."""
    from workbench.project.rules import ConceptRule, RuleView

    view = RuleView(text, antecedent, consequent, min_count, min_confidence, min_lift, sort, pruned)
    project = open_project(context)
    rows = project.concept_rules(view, limit=usual_limit(limit, style), run=run)
    brief = ["rank", "antecedent", "consequent", "count", "confidence", "lift"]
    show([vars(row) for row in rows], style, [field.name for field in fields(ConceptRule)], brief=brief)
    if (mined := project.rule_set(run)) and limit is None and style == Format.TABLE:
        total = project.count_concept_rules(view, run=run)
        say(
            f"{len(rows):,} of {counted(total, mined.kind + ' rule')}, mined at a support of {mined.min_count:,} in "
            f"{counted(mined.transaction_count, 'transaction')} and a confidence of {mined.min_confidence:g}"
            + (f", with {mined.conditions}." if mined.conditions else ".")
            + " --limit shows more." * (total > len(rows))
        )
    _note_state(project, run)


@app.command()
def transactions(
    context: typer.Context,
    kind: Annotated[
        str | None,
        typer.Argument(metavar="[concept|document|document-concept]", help="By default, those that gave the rules."),
    ] = None,
    text: Annotated[str, typer.Option(help="Part of the query, or of the document's name.", show_default=False)] = "",
    run: RunOption = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the transactions that rules were mined from."""
    project = open_project(context)
    rows = project.transactions(kind, text=text, limit=usual_limit(limit, style), run=run)
    show([vars(row) for row in rows], style, ["id", "name", "size", "items"])
    if project.rule_set(run) and limit is None and style == Format.TABLE:
        total = project.count_transactions(kind, text=text, run=run)
        say(f"{len(rows):,} of {counted(total, 'transaction')}." + " --limit shows more." * (total > len(rows)))
    _note_state(project, run)


@export.command()
def arff(
    context: typer.Context,
    output: OutputOption = None,
    items: Annotated[
        str, typer.Option(help="frequent (those that reach the run's support), rules (those in its rules) or all.")
    ] = "frequent",
    run: RunOption = None,
    force: ForceOption = False,
) -> None:
    """The transactions that rules were mined from, for Weka."""
    from workbench.export.arff import weka_options

    project = open_project(context)
    with data_stream() as stream:
        mined = project.export_arff(output or stream, items=items, run=run, replace=force)
    say(f"Exported {counted(mined.transaction_count, 'transaction')}" + (f" to {output}." if output else "."))
    say(f"The run's thresholds, for Weka's Apriori: {weka_options(mined)}")
    if mined.conditions:
        say(f"Weka also lists the rules that the run left out by {mined.conditions}.")
    _note_state(project, run)


def _note_state(project: "Project", run: int | None) -> None:
    from workbench.project.rules import NO_RULES

    if project.rule_set(run) is None:
        say(NO_RULES)
    elif run is None:
        note_if_stale(project, "rules")
