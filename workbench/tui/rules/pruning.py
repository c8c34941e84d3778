"""What the two lists of rules share: they hold still, and their rules can be pruned and restored."""

from collections.abc import Sequence
from typing import ClassVar, Protocol, TypeVar

from textual.binding import BindingType

from workbench.tui.journal import UndoingScreen
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.pane import ListPane, first_step
from workbench.tui.reader import Layout, paragraphs
from workbench.tui.selection import SelectingTable

HELD = 5000
"""The rules that are listed. They are read at once, so that neither pruning nor a new run moves them."""


class _Rule(Protocol):
    @property
    def key(self) -> str: ...


Rule = TypeVar("Rule", bound=_Rule)


class PrunedScreen(UndoingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [key("w,enter", "restore", "restore", "Restore this rule")]

    def __init__(self, part: str) -> None:
        super().__init__("Pruned rules", [Column("rule", str)])
        self.part = part

    def fill(self) -> None:
        self.table.show(self.project.pruned_keys(self.part), self.table.cursor)

    def describe(self, row: str | None) -> Layout:
        return paragraphs(row or "No rule is pruned.")

    def action_restore(self) -> None:
        self.stepped(self.project.prune_rules(self.part, [self.row], pruned=False))


class RuleList(ListPane[Rule]):
    PART: ClassVar[str]
    BINDINGS: ClassVar[list[BindingType]] = [
        key("r", "prune(True)", "prune", "Prune the rule, in this run and later ones"),
        key("w", "prune(False)", "", "Withdraw the pruning of this rule"),
        key("u", "app.undo", "undo", "Undo your last step"),
        key("slash", "find", "find", "Find rules by a word"),
        key("P", "pruned", "", "List the pruned rules, and restore them"),
        key("y", "copy", "", "Copy the rule, or the selected ones"),
    ]
    table: SelectingTable[Rule]

    def __init__(self, columns: Sequence[Column[Rule]]) -> None:
        super().__init__("a word in the rule, then enter")
        mark: Column[Rule] = Column("", lambda rule: "✗" * (rule.key in self._pruned), 1)
        self.table = SelectingTable([mark, *columns], self.moved, lambda rule: "red" * (rule.key in self._pruned))
        self.run_id: int | None = None
        self._rules: list[Rule] = []
        self._total = 0
        self._pruned: set[str] = set()
        self._notice = ""

    def read(self) -> tuple[int, list[Rule]]:
        """How many rules pass the filter, and the first `HELD` of them."""
        raise NotImplementedError

    def written(self, rule: Rule) -> str:
        raise NotImplementedError

    def action_reload(self, *, follow: bool = True) -> None:
        before, self.run_id = self.table.current, self.project.current_run(self.PART)
        self._total, self._rules = self.read()
        self._pruned, self._notice = set(self.project.pruned_keys(self.PART)), ""
        same = (at for at, rule in enumerate(self._rules) if before and rule.key == before.key)
        self.table.show(self._rules, next(same, self.table.cursor) if follow else 0)

    def sync(self, *, own: bool) -> None:
        pruned = set(self.project.pruned_keys(self.PART))
        changed, self._pruned = pruned ^ self._pruned, pruned
        self.changed = [(at, rule, rule) for at, rule in enumerate(self._rules) if rule.key in changed]
        for at, _, _ in self.changed:
            self.table.redraw(at)

    def tick(self) -> None:
        is_current = self.project.current_run(self.PART) == self.run_id
        if not (is_current or self._rules):
            self.action_reload()
        else:
            stale = "stale: m mines again" * self.project.is_stale(self.PART)
            self._notice = stale if is_current else "another run: g reloads"
        super().tick()

    def notice(self) -> str:
        return self._notice

    def facts(self) -> list[str]:
        return [f"the first {HELD:,} of " * (self._total > HELD) + f"{self._total:,} rule{'s' * (self._total != 1)}"]

    def why_empty(self) -> Layout:
        if self.run_id is None:
            return paragraphs(f"None are mined yet. {first_step(self.project.count_documents())}")
        return paragraphs("There is no rule to list. Escape clears a filter, and m mines with other settings.")

    def action_prune(self, pruned: bool) -> None:
        keys = [rule.key for rule in self.table.targets()]
        self.finish_step(self.project.prune_rules(self.PART, keys, pruned=pruned), advance=pruned)

    def action_pruned(self) -> None:
        self.workbench.open(PrunedScreen(self.PART))

    def action_copy(self) -> None:
        rules = self.table.targets()
        self.workbench.copy("\n".join(map(self.written, rules)), f"{len(rules):,} rule{'s' * (len(rules) != 1)}")
