"""What a set of file names says about its documents: their dates and their source fields."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from workbench.dates import iso
from workbench.errors import WorkbenchError

SHARED = 0.8
"""The share of names that must agree before a number is taken for a date, or a part for a field."""
LONGEST_FIELD = 200

_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
} | {"sept": 9}
_YEAR = r"(?<!\d)(?P<year>1[4-9]\d\d|20\d\d)"
_MONTH_NAME = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?![a-z])"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?"
_GAP = r"[-_., /]{0,2}"
_DATE_PATTERNS = [
    re.compile(pattern + r"(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(?P<mark>[-_./ ])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?",
        rf"{_YEAR}{_GAP}{_MONTH_NAME}{_GAP}{_DAY}",
        rf"{_DAY}{_GAP}{_MONTH_NAME}{_GAP}{_YEAR}",
        rf"{_MONTH_NAME}{_GAP}{_DAY}[-_., /]{{1,2}}{_YEAR}",
        rf"(?<!\d)(?P<day>\d\d?)(?P<mark>[-_.])(?P<month>\d\d?)(?P=mark){_YEAR}",
        rf"(?<!\d)(?P<month>\d\d?)(?P<mark>[-_.])(?P<day>\d\d?)(?P=mark){_YEAR}",
        rf"{_MONTH_NAME}{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_MONTH_NAME}",
        rf"{_YEAR}[-_./]?(?P<month>\d\d)",
        _YEAR,
    )
]
_DAY_FIRST, _MONTH_FIRST = 5, 6
_DATE_FIELDS = {"year": r"\d{4}", "month": r"\d\d?|[A-Za-z]{3,9}", "day": r"\d\d?", "date": r".+?"}


@dataclass(frozen=True)
class Label:
    date: str | None = None
    fields: dict[str, str] = field(default_factory=dict)


def labels(
    names: Sequence[str], *, pattern: str | None = None, peers: Iterable[str] = (), folder: str = ""
) -> list[Label]:
    """Each name's date and fields, by the pattern or by what the names share.

    Peers are the names already in the archive, so that a file added later is read as its fellows were. Where the
    names hold no dates, the name of their folder may be one.
    """
    if pattern is not None:
        return _by_pattern(names, pattern)
    everyone = list(dict.fromkeys([*names, *peers]))
    dates, fields = _shared_dates(everyone), _shared_fields(everyone)
    dated = sum(name in dates for name in names) * 2 >= len(names)
    return [Label(dates.get(name) if dated else _whole_date(folder), fields.get(name, {})) for name in names]


def _date(parts: dict[str, str]) -> str | None:
    month, day = parts.get("month"), parts.get("day")
    with suppress(ValueError):
        return iso(
            int(parts["year"]), _MONTHS.get(month.lower()) or int(month) if month else None, int(day) if day else None
        )
    return None


def _readings(name: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each way to read a date in the name, known by its pattern and by how many numbers follow it."""
    for rank, pattern in enumerate(_DATE_PATTERNS):
        for found in pattern.finditer(name):
            if date := _date(found.groupdict()):
                yield (rank, len(re.findall(r"\d+", name[found.end() :]))), date


def _shared_dates(names: Sequence[str]) -> dict[str, str]:
    """The most precise reading that fits nearly all names of one shape. Serial numbers fit only here and there."""
    alike = defaultdict(list)
    for name in names:
        alike[re.sub(r"[^\d/]+", "a", re.sub(r"\d+", "9", name.rsplit("/", 1)[-1])), name.count("/")].append(name)
    dates = {}
    for group in alike.values():
        readings: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
        for name in group:
            for way, date in _readings(name):
                readings[way][name] = date
        shared = {way: found for way, found in sorted(readings.items()) if len(found) >= SHARED * len(group)}
        for (rank, place), found in list(shared.items()):
            other = shared.get((_MONTH_FIRST, place))
            if rank == _DAY_FIRST and other and other != found:
                # 03-04-1975: the order that fits more names wins, and where both fit all, only the year is known.
                if len(found) <= len(other):
                    del shared[rank, place]
                if len(other) <= len(found):
                    del shared[_MONTH_FIRST, place]
        # Of two numbers that could be the year, one that never varies is part of the archive's title.
        for found in sorted(shared.values(), key=lambda found: len(set(found.values())) == 1)[::-1]:
            dates.update(found)
    return dates


def _shared_fields(names: Sequence[str]) -> dict[str, dict[str, str]]:
    """The parts of `BEN_31_1976.txt`, where nearly all names have as many. The first word that recurs is the source."""
    stems = {name: re.sub(r"\.[A-Za-z]{1,8}$", "", name.rsplit("/", 1)[-1]) for name in names}
    fields: dict[str, dict[str, str]] = {}
    for separator in ("_", "-", " "):
        split = {name: stem.split(separator) for name, stem in stems.items() if name not in fields}
        sizes = Counter(map(len, split.values()))
        size = max(sizes, key=lambda size: (size > 1, sizes[size], size), default=0)
        if size < 2 or sizes[size] < SHARED * (len(split) - sizes[1]):
            continue
        rows = {name: parts for name, parts in split.items() if len(parts) == size}
        titles: dict[int, str] = {}
        for at, column in enumerate(zip(*rows.values(), strict=True)):
            values = set(column)
            if len(values) == len(rows) > 2 or all(_whole_date(value) or value.lower() in _MONTHS for value in values):
                continue
            wordy = not any(value.isdigit() for value in values) and len(values) > 1
            titles[at] = "source" if wordy and "source" not in titles.values() else f"part{at + 1}"
        if "source" in titles.values():
            fields |= {name: _kept({title: parts[at] for at, title in titles.items()}) for name, parts in rows.items()}
    return fields


def _kept(fields: dict[str, str]) -> dict[str, str]:
    return {title: value.strip()[:LONGEST_FIELD] for title, value in fields.items() if value.strip()}


def _whole_date(text: str) -> str | None:
    found = (pattern.fullmatch(text) for pattern in _DATE_PATTERNS)
    dates = {_date(match.groupdict()) for match in found if match} - {None}
    return dates.pop() if len(dates) == 1 else None


def _by_pattern(names: Sequence[str], pattern: str) -> list[Label]:
    """Read names by a pattern such as `{country}_{session}_{year}.txt`, in which `*` stands for anything."""
    parts = re.split(r"\{(\w{1,30})\}", pattern)
    expression = "".join(
        f"(?P<{part}>{_DATE_FIELDS.get(part, '[^/]+?')})" if at % 2 else re.escape(part).replace(r"\*", "[^/]*")
        for at, part in enumerate(parts)
    )
    try:
        matcher = re.compile(rf"(?:^|/){expression}(?:\.[A-Za-z]+)?$")
    except re.error as error:
        raise WorkbenchError(f"The pattern “{pattern}” repeats a field, or names one with a digit first.") from error
    matches = [matcher.search(name) for name in names]
    if names and not any(matches):
        raise WorkbenchError(f"The pattern “{pattern}” fits no file name, such as “{names[0]}”.")
    unasked = {} if {"year", "date"} & set(parts[1::2]) else _shared_dates(names)
    found = []
    for name, match in zip(names, matches, strict=True):
        values = match.groupdict() if match else {}
        date = _whole_date(values["date"]) if "date" in values else _date(values) if "year" in values else None
        fields = {title: value for title, value in values.items() if title not in _DATE_FIELDS}
        found.append(Label(date or unasked.get(name), _kept(fields)))
    return found
