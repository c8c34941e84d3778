"""The commands as `sitac --help` lists them: by topic, in the order of the work."""

from typing import Any

from typer import TyperException
from typer.core import TyperGroup

from workbench.errors import WorkbenchError
from workbench.terminal import without_passwords

TOPICS = {
    "Start": "demo ingest mine",
    "Review pairs": "pairs lookup explain accept reject unsure edit undo redo history",
    "Use them": "search translate entities export import sql",
    "Tune the ranking": "stop weights glossary evaluate",
    "Read rules": "rules transactions passages",
    "Keep the archive": "documents account redate remove",
    "Keep runs and the database": "runs settings compare cancel copy",
}


class Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        left = dict(self.commands)
        width = max(map(len, left))
        topics = {title: [(name, left.pop(name)) for name in names.split()] for title, names in TOPICS.items()}
        for title, commands in (topics | {"More": list(left.items())}).items():
            if commands:
                with formatter.section(title):
                    formatter.write_dl([(name.ljust(width), each.get_short_help_str(200)) for name, each in commands])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except TyperException as error:
            error.message = without_passwords(error.message)
            raise

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        own = {option for each in self.params if not getattr(each, "is_flag", False) for option in each.opts}
        for argument in args[: args.index("--") if "--" in args else None]:
            if (option := argument.partition("=")[0]) in own:
                raise WorkbenchError(f"{option} goes before the command: sitac {option} … {args[0]}")
        return super().resolve_command(ctx, args)
