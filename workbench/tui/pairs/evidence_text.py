"""A pair's evidence as lines of text of a given width."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from rich.text import Text

from workbench.store.usage import Line, Point
from workbench.terminal import printable
from workbench.tui.documents import origin
from workbench.tui.paged_table import fitted
from workbench.tui.reader import Lines, Link, plain, wrapped

if TYPE_CHECKING:
    from workbench.review.evidence import Evidence, Finding, Use
    from workbench.review.passage_eras import EraMatch

Opening = Callable[[Line], None]

_BARS = "▁▂▃▄▅▆▇█"
_FULL_EFFECT = 4.0
_MEASURE = 130
_REASON_AT = 28


def sparkline(curve: list[Point], width: int) -> str:
    """Rates of mention, scaled to their own peak. A dot is a period without a mention."""
    edges = [at * len(curve) // width for at in range(width + 1)]
    cells = [
        max(point.per_million for point in curve[edges[at] : max(edges[at + 1], edges[at] + 1)]) for at in range(width)
    ]
    peak = max(cells) or 1
    return "".join(_BARS[ceil(cell / peak * len(_BARS)) - 1] if cell else "·" for cell in cells)


def axis(curve: list[Point], handed_over: str | None, width: int) -> str:
    """The first and last date, and a mark under the hand-over."""
    first, last = curve[0].starts, curve[-1].ends
    cells = list(first + last.rjust(width - len(first)))
    starts = [point.starts for point in curve]
    if handed_over in starts:
        at = min(starts.index(handed_over) * width // len(curve), width - 1)
        label = f" ▲{handed_over} " if at + len(handed_over) + 2 <= width else f" {handed_over}▲ "
        left = at - label.index("▲")
        # An end's date gives way whole, rather than lose some digits.
        if left < len(first):
            cells[: len(first)] = " " * len(first)
        if left + len(label) > width - len(last):
            cells[-len(last) :] = " " * len(last)
        cells[max(left, 0) : left + len(label)] = label[max(-left, 0) :]
    return "".join(cells)[:width]


def curves(found: Evidence, width: int) -> list[Text]:
    """Both names on one time axis."""
    known = found.old.curve or found.new.curve
    name_width = min(max(len(found.old.label), len(found.new.label)), width // 4)
    room = max(width - name_width - 30, 12)
    # Whole cells for each period where they fit, so that equal periods look equal.
    chart = min(room // len(known), 4) * len(known) if 0 < len(known) <= room else room
    chart = max(chart, min(room, 24))
    rows = [
        Text.assemble(
            (fitted(use.label, name_width), "bold"),
            " ",
            (sparkline(use.curve, chart) if use.curve else "", colour),
            " ",
            _usage(use),
        )
        for use, colour in ((found.old, "yellow"), (found.new, "cyan"))
    ]
    return [*rows, Text(" " * (name_width + 1) + axis(known, found.handed_over, chart))] if known else rows


def _usage(use: Use) -> str:
    if not use.curve:
        return "is not in the archive"
    main = [f", {count:,} by {source}" for source, count in use.users[:1] if count * 5 >= use.mentions]
    return printable(f"{use.mentions:,} mention{'s' * (use.mentions != 1)}{''.join(main)}")


def finding_text(finding: Finding) -> Text:
    """What the signal adds to the weighted sum, as a number and a bar, and its reason."""
    bar = ("█" if finding.effect > 0 else "░") * min(ceil(abs(finding.effect) / _FULL_EFFECT * 5), 5)
    colour = "green" if finding.effect > 0 else "red"
    head = Text.assemble((f"{finding.effect:+4.1f} {bar:<5} ", colour), finding.title)
    head.truncate(_REASON_AT, pad=True)
    return head + printable(finding.text)


def line_text(line: Line, width: int, colour: str) -> Text:
    """The date, the source, and the marked words in their context."""
    source = origin(line)
    head = f"{line.date or 'undated'} " + f"{fitted(source, 3 if len(source) <= 3 else 10)} " * bool(source)
    before, marked, after = map(printable, line.excerpt(width - len(head) - 2))
    return Text.assemble(head, before, (f"[{marked}]", f"bold {colour}"), after)


def _links(lines: Iterable[Line | None], width: int, colour: str, opening: Opening) -> list[Link]:
    return [Link(line_text(line, width, colour), partial(opening, line)) for line in lines if line]


def _counted(counts: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts)


def summary(found: Evidence, opening: Opening, width: int, height: int) -> Lines:
    """What a verdict needs most, in that many lines: the curves, the strongest signals, and lines for each name."""
    width = min(width, _MEASURE)
    rows: Lines = [*curves(found, width)]
    # A longer name matters where it holds a good part of the mentions.
    longer = [each for use in (found.old, found.new) for each in use.longer_names if each[1] * 10 >= use.mentions]
    within = [plain(f"Within: {_counted(longer)}")] * bool(longer)
    linking = _links((finding.line for finding in found.findings), width, "green", opening)[:1]
    room = height - len(rows) - len(linking) - len(within)
    each = max(room * 3 // 10 if found.findings else room // 2, 1)
    lines = _links(found.old.lines[-each:], width, "yellow", opening)
    lines += _links(found.new.lines[:each], width, "cyan", opening)
    strongest = sorted(found.findings, key=lambda finding: -abs(finding.effect))[: max(room - len(lines), 0)]
    return [*rows, *(finding_text(f) for f in found.findings if f in strongest), *within, *linking, *lines]


def in_full(found: Evidence, opening: Opening, width: int, eras: Sequence[EraMatch] = ()) -> Lines:
    rows: Lines = [*curves(found, width)]
    for use, colour in ((found.old, "yellow"), (found.new, "cyan")):
        rows += [Text(), plain(use.label, f"bold {colour}")]
        facts = {
            "Written": ", ".join(use.forms[:6]),
            "Used by": _counted(use.users),
            "Within": _counted(use.longer_names),
        }
        rows += [line for title, fact in facts.items() if fact for line in wrapped(f"{title}: {fact}", width)]
        rows += _links(use.lines, width, colour, opening)
    rows += [Text(), plain("Passages from two eras that match but for the name", "bold")] * bool(eras)
    for match in eras:
        rows.append(plain(f"Both have: {', '.join(match.shared)}"))
        rows += _links([match.old], width, "yellow", opening) + _links([match.new], width, "cyan", opening)
    rows += [Text(), plain("What each signal adds, against the run's average pair", "bold")] * bool(found.findings)
    for finding in found.findings:
        head, reason = finding_text(finding).divide([_REASON_AT])
        first, *rest = wrapped(reason, width, _REASON_AT)
        rows += [head + first[_REASON_AT:], *rest, *_links([finding.line], width, "green", opening)]
    return rows
