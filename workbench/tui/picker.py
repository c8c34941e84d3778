"""A dialog that chooses one of many, narrowed by typing."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic

from textual.app import ComposeResult
from textual.binding import BindingType

from workbench.language.folding import fold
from workbench.tui.bars import Foot
from workbench.tui.forms import Dialog, Entry
from workbench.tui.keys import key
from workbench.tui.paged_table import Column, PagedTable, Row

_IN_SIGHT = 14


class Picker(Dialog, Generic[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", "choose", "Take this row"),
        key("down", "move(1)", "next", "Next row"),
        key("up", "move(-1)", "", "Previous row"),
        key("pagedown", "move(10)", "", "Next page"),
        key("pageup", "move(-10)", "", "Previous page"),
    ]

    def __init__(
        self,
        heading: str,
        columns: Sequence[Column[Row]],
        rows: Sequence[Row],
        take: Callable[[Row], object],
        take_typed: Callable[[str], object] | None = None,
    ) -> None:
        """Typing narrows the rows by their first column. `take_typed` gets a text that fits no row."""
        super().__init__(heading)
        self.rows, self.take, self.take_typed = rows, take, take_typed
        self.entry = Entry(placeholder="type to narrow" + ", or to name another" * bool(take_typed))
        self.table = PagedTable(columns)
        self._typed = ""
        self.table.can_focus = False
        self.table.styles.height = min(len(rows), _IN_SIGHT) + 1
        self.box.border_subtitle = f"{len(rows):,} in all" * (len(rows) > _IN_SIGHT)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from (self.entry, self.table, Foot())

    def on_mount(self) -> None:
        self.set_focus(self.entry)
        self.table.show(self.rows)

    def action_move(self, rows: int) -> None:
        self.on_input_changed()
        self.table.action_move(rows)

    def on_input_changed(self) -> None:
        typed, name = fold(self.entry.value), self.table.columns[0].cell
        if typed != self._typed:
            self._typed = typed
            named = [(fold(name(row)), row) for row in self.rows if typed in fold(name(row))]
            named.sort(key=lambda each: (each[0] != typed, not each[0].startswith(typed)))
            self.table.show([row for _, row in named])

    def action_choose(self) -> None:
        self.on_input_changed()
        row, take_typed = self.table.current, self.take_typed
        if row is not None:
            self.close_after(lambda: self.take(row))
        elif take_typed:
            self.close_after(lambda: take_typed(self.entry.value))


def pick(heading: str, meanings: dict[str, str], take: Callable[[str], object]) -> Picker[str]:
    """One of these names, each shown with its meaning."""
    width = min(max(map(len, meanings), default=4), 40)
    return Picker(
        heading,
        [Column("choice", str, max(width, 6) + 1), Column("meaning", meanings.__getitem__)],
        list(meanings),
        take,
    )
