"""Rows as aligned text. By hand: Rich's own table takes seconds over ten thousand rows."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from workbench.terminal import printable

_WIDEST, _NARROWEST = 100, 14
_GAP = "  "
_SHORT_TITLES = {"handed_over": "when", "importance": "imp", "confidence": "conf", "beats_chance": "beats"}


def table_lines(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], room: int | None = None) -> Iterator[str]:
    """Given the room on a terminal, the widest columns wrap so that the table fits, if that can be done."""
    body = [[_cell(row[name]) for row in rows] for name in columns]
    titles = [printable(name) for name in columns]
    widths = _widths(titles, body)
    if room and _total(widths) > room:
        titles = [_SHORT_TITLES.get(title, title) for title in titles]
        widths = _widths(titles, body)
    wraps = [any(" " in cell for cell in cells) for cells in body]  # A date or an id stays whole.
    fitting = (
        [min(width, most) if may else width for width, may in zip(widths, wraps, strict=True)]
        for most in range(min(max(widths), room or 0), _NARROWEST - 1, -1)
    )
    narrowed = next((each for each in fitting if _total(each) <= room), None) if room else None
    widths = narrowed or [min(width, _WIDEST) for width in widths]
    numeric = [all(row[name] is None or type(row[name]) in (int, float) for row in rows) for name in columns]
    for cells in (titles, *zip(*body, strict=True)):
        pieces = [
            textwrap.wrap(cell, width) if narrowed and len(cell) > width else [cell]
            for cell, width in zip(cells, widths, strict=True)
        ]
        for line in zip_longest(*pieces, fillvalue=""):
            yield _GAP.join(map(_padded, line, widths, numeric)).rstrip()


def _widths(titles: list[str], body: list[list[str]]) -> list[int]:
    return [max(map(cell_len, (title, *cells))) for title, cells in zip(titles, body, strict=True)]


def _total(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _padded(text: str, width: int, right: bool) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def _cell(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.0005 or not value else f"{value:.1e}"
    if isinstance(value, bytes):
        return f"<{len(value):,} bytes>"
    return printable(", ".join(map(_cell, value)) if isinstance(value, list | tuple) else str(value))
