"""Commands that put accepted pairs to work."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.app import Format, FormatOption, LimitOption, app, open_project
from workbench.cli.output import counted, progress_bar, say, show
from workbench.terminal import printable

if TYPE_CHECKING:
    from workbench.search.retrieval import Hit

HITS = 20
EXCERPT = 300

QueryArgument = Annotated[list[str], typer.Argument(metavar="QUERY", help='Words, names and "quoted phrases".')]
AnyOption = Annotated[bool, typer.Option("--any", help="One of the terms is enough.")]


@app.command()
def entities(context: typer.Context, limit: LimitOption = None, style: FormatOption = Format.TABLE) -> None:
    """List the things that accepted pairs give several names."""
    found = open_project(context).entities()
    rows = [
        {
            "id": entity.id,
            "name": entity.current.label,
            "years": entity.current.years,
            "former": [str(name) for name in entity.former],
            "names": [
                {"name": name.label, "from": since, "to": until} for name in entity.names for since, until in name.spans
            ],
        }
        for entity in found[:limit]
    ]
    columns = ["id", "name", "years", "former", "names"]
    show(rows, style, columns, brief=columns[:-1])
    if not found:
        say("No accepted pair joins two names yet. Accept one with `sitac accept OLD NEW`.")


@app.command()
def translate(
    context: typer.Context,
    query: QueryArgument,
    any_term: AnyOption = False,
    lucene: Annotated[bool, typer.Option("--lucene", help="Print only the Lucene query.")] = False,
    date_field: Annotated[str, typer.Option(metavar="FIELD", help="Where Lucene has the document's date.")] = "date",
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Show a query with each name's other names and their years, as text and for Lucene."""
    with progress_bar() as progress:
        translation = open_project(context).translate(" ".join(query), any_term=any_term, progress=progress)
    for_lucene = translation.lucene(date_field)
    if lucene:
        print(printable(for_lucene))
    elif style == Format.TABLE:
        print(printable(translation.text), printable(f"Lucene: {for_lucene}"), sep="\n")
    else:
        names = [
            {"term": term.typed, "name": one.text, "from": since, "to": until}
            | {"weight": one.weight, "date_bound": bool(one.only)}
            for term in translation.expanded
            for one in term.wordings
            for since, until in one.only or one.spans
        ]
        row = {"query": " ".join(query), "text": translation.text, "lucene": for_lucene, "names": names}
        show([row][:limit], style, list(row))
    if not translation.expanded:
        say("No accepted pair gives a name in this query another name.")


@app.command()
def search(
    context: typer.Context,
    query: QueryArgument,
    since: Annotated[str | None, typer.Option("--from", metavar="DATE", help="Documents from then on.")] = None,
    until: Annotated[str | None, typer.Option("--to", metavar="DATE", help="Documents until then.")] = None,
    any_term: AnyOption = False,
    expand: Annotated[bool, typer.Option("--translate/--no-translate", help="Also find each name's others.")] = True,
    limit: LimitOption = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Find passages, under whatever names things had when they were written."""
    with progress_bar() as progress:
        results = open_project(context).search(
            " ".join(query),
            since=since,
            until=until,
            limit=HITS if limit is None and style == Format.TABLE else limit,
            expand=expand,
            any_term=any_term,
            progress=progress,
        )
    if results.translation.expanded:
        say(results.translation.text)
    if results.relaxed:
        say("No passage holds every term; these hold some.")
    if style == Format.TABLE:
        for hit in results.hits:
            _print_hit(hit)
    else:
        columns = ["rank", "document", "date", "source", "score", "matched", "text", "marks", "passage_id"]
        rows = [vars(hit) | {"matched": list(hit.matched), "marks": list(hit.marks)} for hit in results.hits]
        show([{name: row[name] for name in columns} for row in rows], style, columns)
    shown = len(results.hits)
    more = f"{shown:,} of {counted(results.total, 'passage')}. --limit shows more."
    say(more if shown < results.total else f"{counted(shown, 'passage')}.")


def _print_hit(hit: "Hit") -> None:
    import textwrap
    from shutil import get_terminal_size

    excerpt = printable("".join(f"[{text}]" if is_match else text for text, is_match in hit.pieces(EXCERPT)))
    heading = printable(f"{hit.rank:>3}  {hit.date or 'undated'}  {hit.document}")
    lines = textwrap.wrap(excerpt, max(get_terminal_size().columns - 6, 20)) if sys.stdout.isatty() else [excerpt]
    typer.secho(heading, bold=True)
    print(*(f"     {line}" for line in lines), sep="\n")
