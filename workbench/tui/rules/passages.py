"""The Passages tab: passages that recur together, and the documents in which they do."""

from typing import ClassVar

from textual.binding import BindingType

from workbench.store.passage_rules import PassageRule
from workbench.tui.forms import Field, Form
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.reader import Layout, Lines, plain, wrapped
from workbench.tui.rules.passage_pages import class_page, entropy_page, support_lines, support_page
from workbench.tui.rules.pruning import HELD, RuleList
from workbench.tui.rules.statistics import choose_statistics

_COLUMNS: list[Column[PassageRule]] = [
    Column("#", lambda rule: str(rule.rank), 4, right=True),
    Column("if", lambda rule: " + ".join(map(" ".join, rule.passages[:-1]))),
    Column("then", lambda rule: " ".join(rule.passages[-1])),
    Column("docs", lambda rule: f"{rule.count:,}", 5, right=True),
    Column("conf", lambda rule: f"{rule.confidence:.2f}", 4, right=True, from_width=100),
    Column("score", lambda rule: f"{rule.score:.1f}{'*' if rule.beats_chance else ' '}", 7, right=True),
]


class PassagesPane(RuleList[PassageRule]):
    PART = "passages"
    HELP = (
        "Passages that recur together in documents, each side shown by its keywords. * marks a score that beats "
        "those of a shuffled archive; ✗ pruned, ● selected. Open a supporting passage to see its keywords and the "
        "passages that are similar to it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "support", "support", "Show the passages that support the rule"),
        key("t", "term", "term", "Show a term's tolerance class"),
        key("s", "statistics", "statistics", "Show the run's statistics and histograms"),
        key("f", "chance", "beats chance", "List only rules that beat chance, or all again"),
        key("e", "entropy", "", "Measure the rule's sense entropy"),
    ]

    def __init__(self) -> None:
        super().__init__(_COLUMNS)
        self.text = ""
        self.beating_chance = False

    def read(self) -> tuple[int, list[PassageRule]]:
        total = self.project.count_passage_rules(self.text, beating_chance=self.beating_chance)
        return total, self.project.passage_rules(self.text, beating_chance=self.beating_chance, limit=HELD)

    def written(self, rule: PassageRule) -> str:
        *antecedent, consequent = ("{" + ", ".join(side) + "}" for side in rule.passages)
        return f"{' '.join(antecedent)} → {consequent}"

    def find(self, text: str) -> None:
        self.text = text
        self.action_reload(follow=False)

    def clear_filter(self) -> None:
        if self.text or self.beating_chance:
            self.text, self.beating_chance = "", False
            self.action_reload()

    def facts(self) -> list[str]:
        return super().facts() + [f"“{self.text}”"] * bool(self.text) + ["beating chance"] * self.beating_chance

    def describe(self, row: PassageRule | None) -> Layout:
        if row is None:
            return self.why_empty()
        is_current = self.project.current_run(self.PART) == self.run_id
        support = self.project.rule_support(row.rank, limit=3) if is_current else []
        dates = f", {row.first_date} to {row.last_date}" if row.first_date else ""
        counts = (
            f"{row.count:,} documents{dates}; chance would give {row.expected:.1f}. Confidence {row.confidence:.2f}."
            + " * Its score beats a shuffled archive's." * bool(row.beats_chance)
        )

        def layout(width: int, height: int) -> Lines:
            lines: Lines = [*wrapped(plain(self.written(row), "bold"), width)[:3], *wrapped(counts, width)]
            return (lines + support_lines(self.workbench, support, width, most=2))[:height]

        return layout

    def action_support(self) -> None:
        self.workbench.open(support_page(self.workbench, self.row, self.written(self.row)))

    def action_term(self) -> None:
        usual = self.table.current.passages[0][0] if self.table.current else ""
        field = Field("term", usual, "A word, or a name in an accepted pair.")
        self.workbench.open(Form("Tolerance class", [field], lambda values: class_page(self.workbench, values["term"])))

    def action_statistics(self) -> None:
        self.workbench.open(choose_statistics(self.workbench))

    def action_chance(self) -> None:
        self.beating_chance = not self.beating_chance
        self.action_reload()

    def action_entropy(self) -> None:
        rule, app = self.row, self.workbench
        app.in_background(
            "Reading WordNet", lambda: app.project.sense_entropy(rule.key), lambda rows: app.open(entropy_page(rows))
        )
