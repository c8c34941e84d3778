"""The keys that work where the analyst is, as the widgets there declare them."""

from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from workbench.tui.keys import key_name
from workbench.tui.reader import Lines, plain, wrapped
from workbench.tui.screens import ReadingScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_INHERITED = ("reload", "back", "switch", "dismiss", "app.help")


class HelpScreen(ReadingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "dismiss", show=False)]


def show_help(app: "Workbench") -> HelpScreen:
    is_tab = len(app.screen_stack) == 1
    groups: dict[str, dict[str, Binding]] = {"Here": {}, "Moving and selecting": {}, "Everywhere": {}}
    # Inherited keys come first there, and matter least.
    for active in sorted(app.screen.active_bindings.values(), key=lambda a: a.binding.action in _INHERITED):
        title = "Everywhere" if active.node is app else "Moving and selecting" if active.node is app.focused else "Here"
        if active.binding.tooltip and active.binding.key_display:
            groups[title][active.binding.action] = active.binding

    def layout(width: int, height: int) -> Lines:
        lines: Lines = [*wrapped(app.pane.HELP, min(width, 120)), Text()] if is_tab else []
        across = max(width // 72, 1)
        for title, bindings in groups.items():
            cells = [
                Text.assemble((f"{key_name(b):>14}  ", "bold cyan"), f"{b.tooltip:<56}") for b in bindings.values()
            ]
            down = -(-len(cells) // across)
            lines += [plain(title, "bold"), *(Text().join(cells[at::down]) for at in range(down)), Text()] * bool(cells)
        return lines

    return HelpScreen(f"Help: {app.tab_bar.chosen}" if is_tab else "Help", layout)
