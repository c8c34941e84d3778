"""A table in which many rows can be selected: some, or all that it lists but some."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.tui.keys import key
from workbench.tui.paged_table import PagedTable, Row

MOST = 20_000
"""Rows in one step, which keeps other reviewers waiting while it is written."""


class SelectingTable(PagedTable[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "toggle_row", "", "Select this row, or leave it out"),
        key("asterisk", "toggle_all", "", "Select all that the filter shows, or none"),
    ]
    _all = False
    _toggled: frozenset[int] = frozenset()

    @property
    def count_selected(self) -> int:
        return self.total - len(self._toggled) if self._all else len(self._toggled)

    def load(self, total: int, fetch: Callable[[int, int], Sequence[Row]], cursor: int = 0) -> None:
        self.select_none()
        super().load(total, fetch, cursor)

    def targets(self) -> list[Row]:
        """The selected rows, or else the one under the cursor."""
        if self.count_selected > MOST:
            raise WorkbenchError(f"{self.count_selected:,} are selected; one step takes {MOST:,}. Narrow the filter.")
        if self._all:
            return [row for at, row in enumerate(self._fetch(0, self.total)) if at not in self._toggled]
        return [self.needed_row(at) for at in sorted(self._toggled or {self.cursor})]

    def follow(self, moves: Mapping[int, int]) -> None:
        """Keep the same rows selected, now that some have gone from one place to another."""
        self._toggled = frozenset(moves.get(at, at) for at in self._toggled)

    def select_none(self) -> None:
        if self._all or self._toggled:
            self._all, self._toggled = False, frozenset()
            self.refresh()

    def marker(self, at: int) -> str:
        return "●" if self._all != (at in self._toggled) else " "

    def action_toggle_row(self) -> None:
        if self.total:
            self._toggled ^= {self.cursor}
            if not self.count_selected:
                self.select_none()
            self.action_move(1)

    def action_toggle_all(self) -> None:
        self._all, self._toggled = bool(self.total) and not self._all, frozenset()
        self.refresh()
        self.moved()
