"""Dates that are only as precise as they are known, and the periods that group them.

A date is ISO text: `1976`, `1976-09` or `1976-09-28`. For arithmetic it stands for the ordinal of its first day.
"""

import re
from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from workbench.errors import WorkbenchError

MOST_AUTOMATIC_PERIODS = 80
MOST_PERIODS = 1000

_NAMED = {"day": "1d", "week": "7d", "month": "1m", "quarter": "3m", "year": "1y", "decade": "10y", "century": "100y"}
_LADDER = ("1d", "7d", "1m", "3m", "1y", "2y", "5y", "10y", "25y", "50y", "100y")
_ISO_LENGTH = {"y": 4, "m": 7, "d": 10}


def iso(year: int, month: int | None = None, day: int | None = None) -> str:
    """The date as text; ValueError if there is no such date."""
    whole = date(year, 1 if month is None else month, 1 if day is None else day).isoformat()
    return whole[: _ISO_LENGTH["y" if month is None else "m" if day is None else "d"]]


def first_day(dated: str) -> int:
    """The ordinal of the first day that the date covers."""
    return date.fromisoformat((dated + "-01-01")[:10]).toordinal()


def last_day(dated: str) -> int:
    """The ordinal of the last day that the date covers."""
    first = date.fromordinal(first_day(dated))
    last = first.replace(month=12) if len(dated) == _ISO_LENGTH["y"] else first
    return (
        last if len(dated) == _ISO_LENGTH["d"] else last.replace(day=monthrange(last.year, last.month)[1])
    ).toordinal()


def typed_date(text: str) -> str:
    """A date that a user typed, checked."""
    if found := re.fullmatch(r"(\d{3,4})(?:-(\d\d?)(?:-(\d\d?))?)?", text.strip(), re.ASCII):
        with suppress(ValueError):
            return iso(*(int(part) for part in found.groups() if part))
    raise WorkbenchError(f"“{text}” is no date. Write it as 1976, 1976-09 or 1976-09-28.")


@dataclass(frozen=True)
class PeriodLength:
    """A number of days, months or years. Periods are aligned to the calendar: decades start at years ending in 0."""

    size: int
    unit: str

    @classmethod
    def parse(cls, text: str) -> "PeriodLength":
        """From `decade`, `month`, `5y`, `2 weeks` and the like."""
        plain = text.strip().lower()
        found = re.fullmatch(r"([1-9]\d{0,3}) ?(d|w|m|y|days?|weeks?|months?|years?)", _NAMED.get(plain, plain))
        if not found:
            raise WorkbenchError(f"“{text}” is no period length. Use {', '.join(_NAMED)}, or a form like 5y or 6m.")
        size, unit = int(found[1]), found[2][0]
        return cls(size * 7, "d") if unit == "w" else cls(size, unit)

    def __str__(self) -> str:
        return f"{self.size}{self.unit}"

    def number(self, dated: str) -> int:
        """Which period, counted from the start of the calendar, holds the date."""
        day = date.fromordinal(first_day(dated))
        units = {"d": day.toordinal() - 1, "m": day.year * 12 + day.month - 1, "y": day.year}
        return units[self.unit] // self.size

    def start(self, number: int) -> str:
        """The date on which that period starts."""
        units = number * self.size
        if self.unit == "d":
            return date.fromordinal(units + 1).isoformat()
        return iso(max(units // 12, 1), units % 12 + 1) if self.unit == "m" else iso(max(units, 1))

    def end(self, number: int) -> str:
        """The last date of that period."""
        return PeriodLength(1, self.unit).start((number + 1) * self.size - 1)


def period_length(dates: Sequence[str], wanted: str = "auto") -> PeriodLength:
    """The wanted length, checked against the dates; by default the shortest that suits their span and precision."""
    precision = median_low(map(len, dates)) if dates else _ISO_LENGTH["y"]

    def periods(length: PeriodLength) -> int:
        return length.number(max(dates)) - length.number(min(dates)) + 1 if dates else 0

    if wanted == "auto":
        possible = [length for length in map(PeriodLength.parse, _LADDER) if _ISO_LENGTH[length.unit] <= precision]
        # The span of nearly all documents: one stray date must not coarsen the periods of the rest.
        ordered, strays = sorted(dates), len(dates) // 200
        dates = ordered[strays : len(ordered) - strays]
        return next((length for length in possible if periods(length) <= MOST_AUTOMATIC_PERIODS), possible[-1])
    length = PeriodLength.parse(wanted)
    if _ISO_LENGTH[length.unit] > precision:
        known = "year" if precision == _ISO_LENGTH["y"] else "month"
        raise WorkbenchError(f"Most documents are dated only to the {known}, so periods of {wanted} are too short.")
    if periods(length) > MOST_PERIODS:
        raise WorkbenchError(f"Periods of {wanted} would make {periods(length):,}; the limit is {MOST_PERIODS:,}.")
    return length
