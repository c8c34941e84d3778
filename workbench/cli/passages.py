"""Commands that read mined passages and their rules."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, PrunedOption, app, open_project, rules_group
from workbench.cli.output import counted, say, show, usual_limit
from workbench.cli.pairs import NewArgument, OldArgument, note_if_stale
from workbench.errors import WorkbenchError
from workbench.terminal import printable

if TYPE_CHECKING:
    from workbench.store.passage_rules import PassageRule
    from workbench.store.passage_spans import Passage

group = typer.Typer(help="Look into mined passages and their rules.", no_args_is_help=True)
app.add_typer(group, name="passages")

RankArgument = Annotated[int, typer.Argument(metavar="RANK", min=1, max=10**9, help="From `sitac rules passages`.")]
RunOption = Annotated[int | None, typer.Option(metavar="ID", help="An earlier run, instead of the current one.")]

_PASSAGE_COLUMNS = ["id", "document", "date", "source", "keywords", "support", "similarity", "text"]
_SHOWN_DOCUMENTS = 5
_BAR = 50


@rules_group.command("passages")
def rules(
    context: typer.Context,
    text: Annotated[str, typer.Option(help="Words that the keywords must hold.", show_default=False)] = "",
    beating_chance: Annotated[bool, typer.Option("--beats-chance", help="Only those that beat a shuffle.")] = False,
    pruned: PrunedOption = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List the passages that recur together, the most surprising first."""
    from workbench.store.passage_rules import NOT_MINED, PassageRule

    project = open_project(context)
    found = project.passage_rules(text, beating_chance=beating_chance, pruned=pruned, limit=usual_limit(limit, style))
    rows = [vars(rule) | ({} if style == Format.JSON else {"passages": _written(rule)}) for rule in found]
    brief = ["rank", "count", "confidence", "score", "beats_chance", "passages"]
    show(rows, style, [field.name for field in fields(PassageRule)], brief=brief)
    if project.current_run("passages") is None:
        say(NOT_MINED)
    elif limit is None and style == Format.TABLE:
        total = project.count_passage_rules(text, beating_chance=beating_chance, pruned=pruned)
        advice = "`sitac passages rule RANK` opens one." if total else "`sitac passages statistics` shows the run."
        say(f"{len(rows):,} of {counted(total, 'rule')}. {advice}")
    note_if_stale(project, "passages")


def _written(rule: "PassageRule") -> str:
    *antecedent, consequent = ("{" + ", ".join(side) + "}" for side in rule.passages)
    return f"{' '.join(antecedent)} → {consequent}"


@group.command("rule")
def open_rule(
    context: typer.Context, rank: RankArgument, limit: LimitOption = None, style: FormatOption = Format.TABLE
) -> None:
    """Show the passages that support a rule. The limit counts documents."""
    project = open_project(context)
    rule = project.passage_rule(rank)
    found = project.rule_support(rank, limit=_SHOWN_DOCUMENTS if limit is None and style == Format.TABLE else limit)
    if style == Format.TABLE:
        print(printable(_written(rule)))
        for support in found:
            print("\n" + printable(f"{support.date or 'undated'}  {support.document}"))
            for side, passage in enumerate(support.passages, 1):
                _paragraph(f"{side}. [{passage.id}] {passage.text}")
    else:
        rows = [{"side": side, **vars(each)} for support in found for side, each in enumerate(support.passages, 1)]
        show(rows, style, ["side", *(name for name in _PASSAGE_COLUMNS if name != "similarity")])
    if len(found) < rule.count:
        stored = project.count_rule_support(rank)
        more = " --limit shows more." * (len(found) < stored)
        bound = f" The run stored {stored:,}; passages.most_evidence raises that." * (stored < rule.count)
        say(f"{len(found):,} of {counted(rule.count, 'document')}.{more}{bound}")
    note_if_stale(project, "passages")


def _paragraph(text: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, 120), 40)
    print(textwrap.fill(printable(text), width, initial_indent="  ", subsequent_indent="     "))


def _show_passages(passages: Sequence["Passage"], style: Format) -> None:
    if style != Format.TABLE:
        show([vars(passage) for passage in passages], style, _PASSAGE_COLUMNS)
        return
    for each in passages:
        similarity = "" if each.similarity is None else f"  similarity {each.similarity:.3f}"
        print(printable(f"[{each.id}] {each.date or 'undated'}  {each.document}  support {each.support}{similarity}"))
        _paragraph("{" + ", ".join(each.keywords) + "}")
        _paragraph(each.text)
        print()


@group.command("list")
def list_passages(
    context: typer.Context,
    document: Annotated[str, typer.Argument(metavar="DOCUMENT", help="Its name, from `sitac documents`.")],
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List a document's mined passages, with their numbers and keywords."""
    project = open_project(context)
    if not project.count_document_passages(document):
        raise WorkbenchError(
            f"No mined passage is in a document named “{document}”. `sitac documents` lists names, "
            "and `sitac passages statistics` shows whether the run took a sample."
        )
    _show_passages(project.document_passages(document, limit=limit), style)
    note_if_stale(project, "passages")


@group.command("show")
def show_passage(
    context: typer.Context,
    number: Annotated[int, typer.Argument(metavar="PASSAGE", min=0, max=2**31 - 1, help="The number in brackets.")],
    every: Annotated[bool, typer.Option("--all", help="Every match, not only the stored strongest.")] = False,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show a passage with its keywords, and then the passages that are similar to it."""
    project = open_project(context)
    similar = project.similar_passages(number, every=every, limit=usual_limit(limit, style))
    _show_passages([project.passage(number), *similar], style)
    if (total := project.count_similar_passages(number, every=every)) > len(similar):
        say(f"{len(similar):,} of {total:,} matches. --limit shows more.")
    note_if_stale(project, "passages")


@group.command("class")
def tolerance_class(
    context: typer.Context,
    term: Annotated[str, typer.Argument(metavar="TERM", help="A word, or a name in an accepted pair.")],
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """List a term's tolerance class."""
    members = open_project(context).tolerance_class(term)[:limit]
    show([vars(member) for member in members], style, ["term", "passages", "strength", "accepted"])


@group.command()
def entropy(
    context: typer.Context, rank: RankArgument, limit: LimitOption = None, style: FormatOption = Format.TABLE
) -> None:
    """Measure a rule's sense entropy in bits, beside a word-level rule's, with no, local and global disambiguation."""
    rows = open_project(context).sense_entropy(rank)
    show(rows[:limit], style, list(rows[0]), brief=list(rows[0])[:-1])


@group.command()
def eras(
    context: typer.Context,
    old: OldArgument,
    new: NewArgument,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, max=1000, help="At most this many matches.")] = 3,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show passages from two eras that match but for a name."""
    from workbench.store.passage_rules import NOT_MINED

    project = open_project(context)
    if project.current_run("passages") is None:
        raise WorkbenchError(NOT_MINED)
    found = project.era_matches(project.label(old), project.label(new), limit=limit)
    if style == Format.TABLE:
        for match in found:
            print(printable(f"{match.similarity:.3f}  {', '.join(match.shared)}"))
            for line in (match.old, match.new):
                _paragraph("{} {}  {}[{}]{}".format(line.date, line.source or line.document, *line.excerpt(600)))
    else:
        parts = [(era, part) for era in ("old", "new") for part in ("document", "date", "text")]
        rows: list[dict[str, Any]] = [
            {"similarity": match.similarity, "shared": match.shared}
            | {f"{era}_{part}": getattr(getattr(match, era), part) for era, part in parts}
            for match in found
        ]
        show(rows, style, ["similarity", "shared", *map("_".join, parts)])
    if limit and not found:
        say(f"No earlier passage on “{old}” matches a later one on “{new}”.")


@group.command()
def statistics(
    context: typer.Context,
    topic: Annotated[
        str, typer.Argument(metavar="[TOPIC]", help="run, keywords, classes, matches or support.")
    ] = "run",
    run: RunOption = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show what a run counted, and what other thresholds would give."""
    rows = open_project(context).passage_statistics(topic, run=run)
    show(rows[:limit], style, list(rows[0]) if rows else ["variant"])


@group.command()
def histogram(
    context: typer.Context,
    topic: Annotated[str, typer.Argument(metavar="TOPIC", help="keywords, classes, matches or support.")],
    variant: Annotated[str | None, typer.Argument(metavar="[VARIANT]", help="A row of the statistics.")] = None,
    run: RunOption = None,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show the distribution behind a row of the statistics."""
    every = open_project(context).passage_histogram(topic, variant, run=run)
    rows: Sequence[dict[str, Any]] = every[: usual_limit(limit, style)]
    if style == Format.TABLE:
        highest = max((row["frequency"] for row in every), default=1)
        rows = [row | {"": "█" * round(row["frequency"] * _BAR / highest)} for row in rows]
    show(rows, style, ["value", "frequency"], brief=["value", "frequency", ""])
    if limit is None and len(rows) < len(every):
        say(f"{len(rows):,} of {len(every):,} values. --limit shows more.")
