"""The Rules tab: association rules between concepts, and the transactions behind them."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.project.rules import NO_RULES, RULE_SORTS, ConceptRule, RuleSet, RuleView, Transaction
from workbench.tui.documents import open_line
from workbench.tui.forms import Field, Form, Values
from workbench.tui.journal import number
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.pairs.evidence_text import in_full, summary
from workbench.tui.picker import pick
from workbench.tui.reader import Layout, Lines, paragraphs, plain, wrapped
from workbench.tui.rules.pruning import HELD, RuleList
from workbench.tui.screens import ListScreen, ReadingScreen

_COLUMNS: list[Column[ConceptRule]] = [
    Column("#", lambda rule: str(rule.rank), 4, right=True),
    Column("if", lambda rule: ", ".join(rule.antecedent)),
    Column("then", lambda rule: ", ".join(rule.consequent)),
    Column("count", lambda rule: f"{rule.count:,}", 6, right=True),
    Column("conf", lambda rule: f"{rule.confidence:.2f}", 4, right=True),
    Column("lift", lambda rule: f"{rule.lift:.1f}", 6, right=True),
]
_ORDERS = {
    "strength": "The strongest first",
    "count": "The transactions that hold both sides",
    "confidence": "The share of the left side's transactions that hold the right",
    "lift": "How many times more often than by chance",
    "antecedent": "The left side, from A to Z",
}


class TransactionsScreen(ListScreen[Transaction]):
    def __init__(self, mined: RuleSet, kind: str) -> None:
        columns: list[Column[Transaction]] = [
            Column("name", lambda row: row.name, 28),
            Column("size", lambda row: f"{row.size:,}", 5, right=True),
            Column("items", lambda row: ", ".join(row.items[:40])),
        ]
        super().__init__(f"The {kind} transactions of run {mined.run_id}", columns)
        self.about.styles.height = "40%"
        self.mined, self.kind = mined, kind

    def fill(self) -> None:
        project, kind, run = self.project, self.kind, self.mined.run_id
        total = project.count_transactions(kind, run=run)
        self.table.load(total, lambda offset, limit: project.transactions(kind, offset=offset, limit=limit, run=run))

    def describe(self, row: Transaction | None) -> Layout:
        return paragraphs(row.name, ", ".join(row.items)) if row else paragraphs()


class RulesPane(RuleList[ConceptRule]):
    PART = "rules"
    HELP = (
        "Association rules between concepts: a transaction that holds the left side tends to hold the right. "
        "NAME@PERIOD is a concept in one period. ✗ pruned, ● selected. The list keeps its order until you reload it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("f", "filter", "filter", "Filter by side, count, confidence and lift"),
        key("o", "order", "order", "Sort the rules"),
        key("t", "transactions", "transactions", "List the transactions that the rules come from"),
        key("enter", "evidence", "more", "Show all the evidence on the two concepts"),
        key("p", "accept", "", "Accept the rule's two concepts as a pair"),
        key("z", "stop", "", "Stop a concept: keep it out of rules and pairs"),
    ]

    def __init__(self) -> None:
        super().__init__(_COLUMNS)
        self.view = RuleView()
        self._mined: RuleSet | None = None

    def read(self) -> tuple[int, list[ConceptRule]]:
        self._mined = self.project.rule_set(self.run_id)
        total = self.project.count_concept_rules(self.view, run=self.run_id)
        return total, self.project.concept_rules(self.view, limit=HELD, run=self.run_id)

    def written(self, rule: ConceptRule) -> str:
        return f"{', '.join(rule.antecedent)} → {', '.join(rule.consequent)}"

    def show_view(self, view: RuleView) -> None:
        self.view, self.entry.value = view, view.text
        self.action_reload(follow=False)

    def find(self, text: str) -> None:
        self.show_view(replace(self.view, text=text))

    def clear_filter(self) -> None:
        if self.view != RuleView(sort=self.view.sort):
            self.show_view(RuleView(sort=self.view.sort))

    def facts(self) -> list[str]:
        given = {name: value for name, value in vars(self.view).items() if value and name != "sort"}
        filters = [f"{name.replace('min_', 'least ')} {value}" for name, value in given.items()]
        return [*super().facts(), *filters, f"by {self.view.sort}"]

    def describe(self, row: ConceptRule | None) -> Layout:
        if row is None or self._mined is None:
            return self.why_empty()
        counts = (
            f"{row.count:,} of the {row.antecedent_count:,} transactions that hold the left side hold the right, "
            f"which is in {row.consequent_count:,} of all {self._mined.transaction_count:,}."
        )
        concepts = _concepts(row)
        has_evidence = len(concepts) == 2 and self.project.current_run() is not None
        found = self.project.uses(*concepts, lines=5) if has_evidence else None

        def layout(width: int, height: int) -> Lines:
            lines = [*wrapped(plain(self.written(row), "bold"), width), *wrapped(counts, width)]
            return [
                *lines,
                *(summary(found, partial(open_line, self.workbench), width, height - len(lines)) if found else []),
            ]

        return layout

    def action_evidence(self) -> None:
        found = self.project.evidence(*self._two_concepts(), lines=8)
        self.workbench.open(
            ReadingScreen(
                self.written(self.row), lambda width, _: in_full(found, partial(open_line, self.workbench), width)
            )
        )

    def action_accept(self) -> None:
        self.workbench.stepped(self.project.judge(*self._two_concepts(), "accepted"))

    def action_stop(self) -> None:
        names = dict.fromkeys(_concepts(self.row), "Keep it out of rules and unreviewed pairs")
        self.workbench.open(pick("Stop", names, lambda name: self.workbench.stepped(self.project.stop(name))))

    def action_filter(self) -> None:
        view = self.view
        least = {"count": view.min_count, "confidence": view.min_confidence, "lift": view.min_lift}
        fields = [
            Field("if", view.antecedent, "Part of a concept on the left."),
            Field("then", view.consequent, "Part of a concept on the right."),
            *(
                Field(name, f"{value:g}" if value else "", f"At least. {_ORDERS[name]}.")
                for name, value in least.items()
            ),
        ]

        def take(values: Values) -> None:
            count, confidence, lift = (number(values[name] or "0", name) for name in least)
            self.show_view(RuleView(view.text, values["if"], values["then"], int(count), confidence, lift, view.sort))

        self.workbench.open(Form("Filter", fields, take))

    def action_order(self) -> None:
        orders = {name: _ORDERS.get(name, "") for name in RULE_SORTS}
        self.workbench.open(pick("Sort by", orders, lambda name: self.show_view(replace(self.view, sort=name))))

    def action_transactions(self) -> None:
        mined = self._mined
        if mined is None:
            raise WorkbenchError(NO_RULES)
        kinds = (
            {
                "document-concept": "For each query, the dated concepts of its documents",
                "document": "For each query, the documents that it retrieves",
            }
            if mined.kind == "temporal"
            else {}
        )
        kinds["concept"] = "For each document, its key concepts"
        self.workbench.open(pick("Transactions", kinds, lambda kind: TransactionsScreen(mined, kind)))

    def _two_concepts(self) -> tuple[str, str]:
        concepts = _concepts(self.row)
        if len(concepts) != 2:
            raise WorkbenchError("That takes a rule between two concepts, one on each side.")
        return concepts[0], concepts[1]


def _concepts(rule: ConceptRule) -> list[str]:
    """The labels of its items, without their periods."""
    return list(dict.fromkeys(item.rpartition("@")[0] or item for item in (*rule.antecedent, *rule.consequent)))
