"""A pair's evidence as lines of text of a given width."""

from math import ceil

from rich.text import Text

from workbench.review.evidence import Evidence, Finding, Use
from workbench.store.usage import Line, Point
from workbench.terminal import printable
from workbench.tui.paged_table import fitted

_BARS = "▁▂▃▄▅▆▇█"
_FULL_EFFECT = 4.0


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
    """A bar of plus or minus signs for the signal's effect, and its reason."""
    bar = ("+" if finding.effect > 0 else "-") * min(ceil(abs(finding.effect) / _FULL_EFFECT * 6), 6)
    colour = "green" if finding.effect > 0 else "red"
    return Text.assemble((f"{bar:>6} ", colour), (f"{finding.title:<17}", "bold"), printable(finding.text))


def line_text(line: Line, width: int, colour: str) -> Text:
    """The date, the source, and the marked words in their context."""
    head = printable(f"{line.date or 'undated'} {(line.source or line.document.rpartition('/')[2])[:12]}  ")
    before, marked, after = map(printable, line.excerpt(width - len(head) - 2))
    return Text.assemble(head, before, (f"[{marked}]", f"bold {colour}"), after)


def summary(found: Evidence, width: int, height: int) -> list[Text]:
    """What a verdict needs most, in that many lines: the curves, the strongest signals, and lines for each name."""
    rows = curves(found, width)
    linking = [line_text(finding.line, width, "green") for finding in found.findings if finding.line]
    room = height - len(rows) - len(linking)
    each = max(room * 3 // 10, 1)
    lines = [line_text(line, width, "yellow") for line in found.old.lines[-each:]]
    lines += [line_text(line, width, "cyan") for line in found.new.lines[:each]]
    strongest = sorted(found.findings, key=lambda finding: -abs(finding.effect))[: max(room - len(lines), 0)]
    return [*rows, *(finding_text(finding) for finding in found.findings if finding in strongest), *linking, *lines]


def in_full(found: Evidence, width: int) -> list[Text]:
    rows = [*curves(found, width), Text()]
    for finding in found.findings:
        rows += [finding_text(finding), *([line_text(finding.line, width, "green")] if finding.line else [])]
    for use, colour in ((found.old, "yellow"), (found.new, "cyan")):
        rows += [Text(), Text(printable(use.label), f"bold {colour}")]
        facts = {
            "Written": use.forms[:6],
            "Used by": [f"{source} {count:,}" for source, count in use.users],
            "Within": [f"{name} {count:,}" for name, count in use.longer_names],
        }
        rows += [Text(printable(f"{title}: {', '.join(items)}")) for title, items in facts.items() if items]
        rows += [line_text(line, width, colour) for line in use.lines]
    return rows
