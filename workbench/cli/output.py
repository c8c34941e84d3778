"""Printing rows, messages and progress."""

import io
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

from workbench.cli.app import Format
from workbench.progress import Progress
from workbench.terminal import CONTROLS, printable

TABLE_ROWS = 40
"""Of a ranked list, unless a limit is given. CSV and JSON give every row."""


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def usual_limit(limit: int | None, style: Format) -> int | None:
    return TABLE_ROWS if limit is None and style == Format.TABLE else limit


def show(
    rows: Sequence[Mapping[str, Any]],
    style: Format,
    columns: Sequence[str],
    *,
    brief: Sequence[str] = (),
    empty: str = "",
) -> None:
    """Print the rows. A table has only the brief columns, if those are given; without rows, it says `empty`."""
    if style == Format.JSON:
        text = ",\n".join(json.dumps(dict(row), ensure_ascii=False, default=_plain) for row in rows)
        lines = (CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in text.split("\n"))
        print("[" + "\n".join(lines) + "]")
    elif style == Format.CSV:
        from workbench.export.delimited import write_csv

        with data_stream() as stream:
            write_csv(
                stream,
                columns,
                (
                    [_plain(row[name]) if isinstance(row[name], bytes) else row[name] for name in columns]
                    for row in rows
                ),
            )
    elif rows:
        from shutil import get_terminal_size

        from workbench.cli.tables import table_lines

        room = get_terminal_size().columns if sys.stdout.isatty() else None
        print("\n".join(table_lines(rows, brief or columns, room)))
    elif empty:
        say(empty)


@contextmanager
def data_stream() -> Iterator[IO[str]]:
    """Standard output: exact into a pipe or a file, and without control characters onto a terminal."""
    if not sys.stdout.isatty():
        yield sys.stdout
        return
    buffer = io.StringIO(newline=None)
    yield buffer
    print("\n".join(map(printable, buffer.getvalue().split("\n"))), end="")


def _plain(value: Any) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; in a log, a line for each stage."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(stage: str, done: int, total: int) -> None:
            if stage not in seen:
                seen.add(stage)
                say(f"{stage}…")

        yield log
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description:<22}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)

        def advance(stage: str, done: int, total: int) -> None:
            # A total of None makes the bar pulse, and `update` cannot set it.
            bar.tasks[0].total, bar.tasks[0].finished_time = total or None, None
            bar.update(task, description=stage, completed=done)

        yield advance
