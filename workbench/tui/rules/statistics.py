"""What a run of passages counted: tables by which to choose thresholds, and the histograms behind them."""

from collections import Counter
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.text import Text

from workbench.tui.paged_table import fitted
from workbench.tui.picker import Picker, pick
from workbench.tui.reader import Lines, Link, plain
from workbench.tui.screens import ReadingScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_TOPICS = {
    "keywords": "Keywords in a passage",
    "classes": "Terms in a tolerance class",
    "matches": "Matches of a passage",
    "support": "Documents that support a closed set",
    "run": "The run's totals, and every setting that it used",
}
_BARS = 40


def _cell(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else "yes" if value else "no"
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)


def figures(rows: list[dict[str, Any]]) -> list[Text]:
    """A heading, and a line for each row."""
    columns = []
    for at, name in enumerate(rows[0] if rows else []):
        cells = [name.replace("_", " "), *(_cell(row[name]) for row in rows)]
        columns.append([fitted(cell, min(max(map(cell_len, cells)), 40), right=at > 0) for cell in cells])
    return [
        plain("  ".join(line), "" if at else "bold underline") for at, line in enumerate(zip(*columns, strict=True))
    ]


def histogram(counts: list[dict[str, int]], width: int) -> list[Text]:
    """A bar for each value; where there are many, for each range that is twice as wide as the last."""
    is_binned = len(counts) > _BARS
    bins: Counter[str] = Counter()
    for row in counts:
        low = 1 << row["value"].bit_length() >> 1
        bins[f"{low:,}–{2 * low - 1:,}" if is_binned and low > 1 else f"{row['value']:,}"] += row["frequency"]
    heading, *lines = figures([{"value": value, "frequency": times} for value, times in bins.items()]) or [Text()]
    scale = min(width - heading.cell_len - 1, 100) / max(bins.values(), default=1)
    bars = (plain(" " + "█" * ceil(times * scale), "cyan") for times in bins.values())
    return [heading, *(line + bar for line, bar in zip(lines, bars, strict=True))]


def _page(app: "Workbench", topic: str) -> ReadingScreen:
    rows = app.project.passage_statistics(topic)
    own = app.project.passage_histogram(topic) if topic != "run" and rows else []

    def open_variant(variant: str) -> None:
        counts = app.project.passage_histogram(topic, variant)
        app.open(ReadingScreen(f"{_TOPICS[topic]}: {variant}", lambda width, _: histogram(counts, width)))

    def layout(width: int, height: int) -> Lines:
        heading, *lines = figures(rows) or [plain("The run counted none.")]
        opening = (partial(open_variant, row["variant"]) if "variant" in row else None for row in rows)
        return [heading, *map(Link, lines, opening), Text(), *histogram(own, width)]

    return ReadingScreen(_TOPICS[topic], layout)


def choose_statistics(app: "Workbench") -> Picker[str]:
    return pick("Statistics", _TOPICS, partial(_page, app))
