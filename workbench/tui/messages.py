"""In the workbench, an error is a message and never a crash."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from textual.widget import Widget

from workbench.errors import WorkbenchError
from workbench.terminal import printable

P = ParamSpec("P")
W = TypeVar("W", bound=Widget)


def reporting(action: Callable[Concatenate[W, P], None]) -> Callable[Concatenate[W, P], None]:
    """Show what goes wrong in a widget's method as a notification."""

    @wraps(action)
    def guarded(widget: W, /, *args: P.args, **options: P.kwargs) -> None:
        try:
            action(widget, *args, **options)
        except WorkbenchError as error:
            widget.notify(printable(str(error)), severity="error", markup=False)

    return guarded
