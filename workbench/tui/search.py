"""The Search tab: passages, under whatever names things had when they were written."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.review.chains import Entity
from workbench.search.retrieval import Hit, Results
from workbench.tui.documents import MEASURE, open_passage, origin, reading_start
from workbench.tui.forms import YES_NO, Field, Form, Values
from workbench.tui.keys import key
from workbench.tui.paged_table import Column, PagedTable
from workbench.tui.pane import ListPane
from workbench.tui.picker import Picker
from workbench.tui.reader import Layout, Lines, paragraphs, plain, wrapped
from workbench.tui.screens import ReadingScreen

_FIRST_HITS = 100


@dataclass(frozen=True)
class _Query:
    query: str = ""
    since: str = ""
    until: str = ""
    expand: bool = True
    any_term: bool = False


class SearchPane(ListPane[Hit]):
    HELP = (
        'Search for words, names and "quoted phrases". A name in an accepted pair also finds the other names of the '
        "same thing, so that a search for today's name reaches documents from before it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "find", "search", "Type a query"),
        key("enter", "open", "document", "Open the passage in its document"),
        key("f", "filter", "options", "Set the period, and how the query is read"),
        key("t", "translation", "translation", "Show the translated query, also for Lucene"),
        key("e", "entities", "entities", "List the things that have several names"),
        key("y", "copy", "copy", "Copy the passage"),
    ]

    def __init__(self) -> None:
        super().__init__('words, names and "quoted phrases", then enter')
        self.table = PagedTable(self._columns(None), self.moved)
        self._asked = _Query()
        self._results: Results | None = None

    def action_reload(self) -> None:
        self._search(self._asked)

    def find(self, text: str) -> None:
        self._search(replace(self._asked, query=text.strip()))

    def clear_filter(self) -> None:
        self._search(_Query(self._asked.query))

    def sync(self, *, own: bool) -> None:
        """A verdict changes the translation, and so the hits: that waits for the next search."""

    def facts(self) -> list[str]:
        asked, total = self._asked, self.table.total
        facts = [
            self._results and f"{total:,} passage{'s' * (total != 1)}",
            f"“{asked.query}”" if asked.query else "Press / to search",
            asked.since and f"from {asked.since}",
            asked.until and f"to {asked.until}",
            not asked.expand and "not translated",
            asked.any_term and "any term",
        ]
        return [fact for fact in facts if isinstance(fact, str) and fact]

    def notice(self) -> str:
        return "none holds every term" if self._results and self._results.relaxed else ""

    def describe(self, row: Hit | None) -> Layout:
        found = self._results
        if found is None or row is None:
            return paragraphs("No passage answers the query." if found else self.HELP)
        text = Text.assemble(*(plain(f"[{p}]", "bold cyan") if is_match else plain(p) for p, is_match in row.pieces()))

        def layout(width: int, height: int) -> Lines:
            sought = wrapped(plain(f"Sought: {found.translation.text}", "yellow"), width)[:3]
            heading = plain(f"{row.date or 'undated'}  {row.document}", "bold")
            head, body = [*sought * bool(found.translation.expanded), heading], wrapped(text, min(width, MEASURE))
            start = reading_start(body, height - len(head))
            return [*head, *[Text("…")] * bool(start), *body[start:]]

        return layout

    def action_open(self) -> None:
        open_passage(self.workbench, self.row.passage_id, *self.row.marks)

    def action_copy(self) -> None:
        self.workbench.copy(f"{self.row.text}\n({self.row.document}, {self.row.date or 'undated'})", "the passage")

    def action_filter(self) -> None:
        asked = self._asked
        fields = [
            Field("from", asked.since, "Documents from then on: 1975, 1975-06 or 1975-06-30."),
            Field("to", asked.until, "Documents until then."),
            Field("translate", YES_NO[not asked.expand], "Also find each name's other names.", YES_NO),
            Field("any term", YES_NO[not asked.any_term], "One of the terms is enough.", YES_NO),
        ]

        def take(values: Values) -> None:
            expand, any_term = (values[name] == "yes" for name in ("translate", "any term"))
            self._search(_Query(asked.query, values["from"], values["to"], expand, any_term))

        self.workbench.open(Form("Search options", fields, take))

    def action_translation(self) -> None:
        if self._results is None:
            raise WorkbenchError("There is no query yet. Press / to type one.")
        text, lucene = self._results.translation.text, self._results.translation.lucene("date")
        layout = paragraphs(text, "", "For Lucene, Solr and Elasticsearch:", lucene)
        self.workbench.open(ReadingScreen("The translated query", layout, (lucene, "the Lucene query")))

    def action_entities(self) -> None:
        entities = self.project.entities()
        if not entities:
            raise WorkbenchError("No accepted pair joins two names yet. Accept one under Pairs.")
        names: Column[Entity] = Column("names, the current one first", lambda entity: ", ".join(map(str, entity.names)))
        picker = Picker(
            "Search for an entity", [names], entities, lambda entity: self.find(f'"{entity.current.label}"')
        )
        self.workbench.open(picker)

    def _columns(self, found: Results | None) -> list[Column[Hit]]:
        """As narrow as the first hits allow, which leaves the most to the passage."""

        def narrow(title: str, cell: Callable[[Hit], str]) -> Column[Hit]:
            return Column(title, cell, min(max(map(len, (title, *map(cell, found.hits if found else [])))), 10))

        def excerpt(hit: Hit) -> str:
            pieces = hit.pieces(max(self.table.size.width - sum(column.width + 1 for column in first) - 8, 20))
            return "".join(f"[{text}]" if is_match else text for text, is_match in pieces)

        first: list[Column[Hit]] = [
            Column("#", lambda hit: str(hit.rank), len(str(found.total if found else 0)), right=True),
            narrow("date", lambda hit: hit.date or "undated"),
            narrow("source", origin),
        ]
        return [*first, Column("passage", excerpt)]

    def _search(self, asked: _Query) -> None:
        options: dict[str, Any] = vars(asked)
        search = partial(self.project.search, **options)
        self.entry.value, self._asked = asked.query, asked

        def show(found: Results | None) -> None:
            def fetch(offset: int, limit: int) -> list[Hit]:
                is_known = found and offset + limit <= _FIRST_HITS
                return (
                    found.hits[offset : offset + limit]
                    if found and is_known
                    else search(offset=offset, limit=limit).hits
                )

            if self._asked is asked:
                self._results, self.table.columns = found, self._columns(found)
                self.table.load(found.total if found else 0, fetch)

        show(None)
        if asked.query:
            self.workbench.in_background("Searching", partial(search, limit=_FIRST_HITS), show)
