"""The application object, the options that commands share, and the project that they open."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from workbench.project import Project

app = typer.Typer(
    pretty_exceptions_enable=False,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


rules_group = typer.Typer(help="List mined rules.", no_args_is_help=True)
app.add_typer(rules_group, name="rules")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False, help="How to print the rows.")]
LimitOption = Annotated[
    int | None, typer.Option("--limit", "-n", min=0, max=2**31 - 1, metavar="N", help="At most this many rows.")
]


PrunedOption = Annotated[bool, typer.Option("--pruned", help="List the rules that were pruned instead.")]


@dataclass(frozen=True)
class Globals:
    """The options that come before the command."""

    db: str | None
    reviewer: str | None


def open_project(context: typer.Context, default: str = "sitac.db") -> "Project":
    """It is closed when the command ends."""
    from workbench.project import Project

    given: Globals = context.obj
    return context.with_resource(Project(given.db or default, reviewer=given.reviewer))
