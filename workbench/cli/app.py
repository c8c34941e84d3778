"""The application object, the options that commands share, and the project that they open."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.topics import Commands
from workbench.terminal import printable

if TYPE_CHECKING:
    from workbench.project import Project

app = typer.Typer(
    cls=Commands,
    pretty_exceptions_enable=False,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


rules_group = typer.Typer(help="List and prune rules between concepts, or between passages.", no_args_is_help=True)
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

    @property
    def location(self) -> str:
        return self.db or "sitac.db"

    @property
    def is_new(self) -> bool:
        from workbench.store.engines.address import is_url

        return not is_url(self.location) and not Path(self.location).expanduser().exists()

    def open(self) -> "Project":
        from workbench.project import Project

        return Project(self.location, reviewer=self.reviewer)


def open_project(context: typer.Context, *, may_be_new: bool = False) -> "Project":
    """It is closed when the command ends. A database that is new by surprise is usually a wrong folder or a typo."""
    given: Globals = context.obj
    is_new = given.is_new
    project = context.with_resource(given.open())
    if is_new and not may_be_new:
        print(printable(f"There was no {given.location}, so this is a new, empty database."), file=sys.stderr)
    return project
