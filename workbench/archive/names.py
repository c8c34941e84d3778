"""What a set of file names says about its documents: their dates and their source fields."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.archive.files import uncompressed
from workbench.archive.limits import LONGEST_FIELD
from workbench.archive.options import Options
from workbench.archive.placement import kept
from workbench.archive.written_dates import read_dates
from workbench.dates import iso
from workbench.errors import WorkbenchError

SHARED = 0.8
"""The share of names that must agree before a number is taken for a date, or a part for a field."""
NAMES_EXAMINED = 300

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
        r"(?<!\d)(?P<year>1\d{3}|20\d\d)(?P<mark>[-_./ ])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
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
_DOUBT = "?"
_NUMBER = re.compile(r"\d+")
_LONG_NUMBER = re.compile(r"\d{4}")
_Way = tuple[int, int]
"""A way to read a date in a name: a pattern, and how many numbers follow the date."""
_DATE_FIELDS = {"year": r"\d{4}", "month": r"\d\d?|[A-Za-z]{3,9}", "day": r"\d\d?", "date": r".+?"}


class Label(NamedTuple):
    date: str | None
    fields: dict[str, str]
    lacks_order: bool = False
    """Whether only the year is known, because the day and the month could be either way round."""


def guessed(origins: Mapping[str, Collection[str]]) -> dict[tuple[str, str], Label]:
    """The label of each name in each origin, from what the names share. The order of ingesting plays no part."""
    dates = {origin: _shared_dates(names) for origin, names in origins.items()}
    fields = {origin: _shared_fields(names) for origin, names in origins.items()}

    # Folders that were ingested one by one are read as their parent would have been.
    undated = defaultdict(list)
    for origin, names in origins.items():
        if len(dates[origin]) * 2 < len(names):
            undated[PurePosixPath(origin).parent].append(origin)
    for siblings in undated.values():
        folders = {origin: PurePosixPath(origin).name for origin in siblings}
        shared = _shared_dates([f"{folder}/" for folder in folders.values()])
        for origin, folder in folders.items():
            date = shared.get(f"{folder}/") if len(set(shared.values())) > 1 else None
            if date := date or whole_date(re.sub(r"(?i)(\.[a-z][a-z0-9]{1,3})+$", "", folder)):
                dates[origin] = dict.fromkeys(origins[origin], date) | dates[origin]
    # A few files show no pattern by themselves, but may follow that of the rest.
    if len(origins) > 1 and (few := [origin for origin in origins if not fields[origin]]):
        fields |= dict.fromkeys(few, _shared_fields({name for names in origins.values() for name in names}))

    labels = {}
    for origin, names in origins.items():
        for name in names:
            date = dates[origin].get(name, "")
            labels[origin, name] = Label(date.rstrip(_DOUBT) or None, fields[origin].get(name, {}), _DOUBT in date)
    return labels


def told(names: Collection[str], options: Options) -> dict[str, Label]:
    """The labels of the names that the pattern fits, or whose dates the order of day and month settles."""
    if options.pattern is not None:
        return _by_pattern(names, options.pattern, options)
    if options.date_order not in ("dmy", "mdy"):
        return {}
    pattern = _DATE_PATTERNS[_DAY_FIRST if options.date_order == "dmy" else _MONTH_FIRST]
    return {name: Label(_date(found.groupdict()), {}) for name in names if (found := pattern.search(name))}


def _date(parts: dict[str, str]) -> str | None:
    month, day = parts.get("month"), parts.get("day")
    with suppress(ValueError):
        return iso(
            int(parts["year"]), _MONTHS.get(month.lower()) or int(month) if month else None, int(day) if day else None
        )
    return None


def _readings(name: str, rank: int) -> Iterator[tuple[_Way, str]]:
    for found in _DATE_PATTERNS[rank].finditer(name):
        if date := _date_in(found[0], rank):
            yield (rank, len(_NUMBER.findall(name, found.end()))), date


@lru_cache(1 << 16)
def _date_in(text: str, rank: int) -> str | None:
    found = _DATE_PATTERNS[rank].fullmatch(text)
    return _date(found.groupdict()) if found else None


def _shared_dates(names: Iterable[str]) -> dict[str, str]:
    """The most precise reading that fits nearly all names of one shape. Serial numbers fit only here and there."""
    alike = defaultdict(list)
    for name in sorted(names):
        # A name's shape is its depth, the count of numbers in its last part, and whether any is as long as a year.
        last = _stem(name)
        alike[name.count("/"), len(_NUMBER.findall(last)), last.isdigit(), bool(_LONG_NUMBER.search(name))].append(name)
    dates = {}
    for group in alike.values():
        for way, is_doubtful in _shared_ways(group):
            for name in group:
                if name not in dates and (date := dict(_readings(name, way[0])).get(way)):
                    dates[name] = date[:4] + _DOUBT if is_doubtful else date
    return dates


def _shared_ways(group: Sequence[str]) -> list[tuple[_Way, bool]]:
    """The ways that fit nearly all of the names, the best first, and whether day and month are in doubt in each."""
    sample = group[:: len(group) // NAMES_EXAMINED + 1]
    readings: dict[_Way, dict[str, str]] = defaultdict(dict)
    for name, rank in product(sample, range(len(_DATE_PATTERNS))):
        for way, date in _readings(name, rank):
            readings[way][name] = date
    shared = {way: found for way, found in sorted(readings.items()) if len(found) >= SHARED * len(sample)}
    doubtful = set()
    for way in list(shared):
        if way[0] == _DAY_FIRST and (other := (_MONTH_FIRST, way[1])) in shared:
            # 03-04-1975: the order that fits more names wins, and where both fit all, only the year is known.
            days, months = ([dict(_readings(name, w[0])).get(w) for name in group] for w in (way, other))
            del shared[way if days.count(None) > months.count(None) else other]
            if days != months and days.count(None) == months.count(None):
                doubtful.add(way)
    # Of two numbers that could be the year, one that never varies is part of the archive's title.
    return [(way, way in doubtful) for way in sorted(shared, key=lambda way: len(set(shared[way].values())) == 1)]


def _stem(name: str) -> str:
    last = uncompressed(name.rpartition("/")[2])
    stem, dot, suffix = last.rpartition(".")
    return stem if dot and suffix.isalpha() else last


def _shared_fields(names: Iterable[str]) -> dict[str, dict[str, str]]:
    """The parts of `BEN_31_1976.txt`, where nearly all names have as many. The first word that recurs is the source."""
    stems = {name: _stem(name) for name in names}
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
            if len(values) == len(rows) > 2 or all(whole_date(value) or value.lower() in _MONTHS for value in values):
                continue
            wordy = not any(value.isdigit() for value in values) and len(values) > 1
            titles[at] = "source" if wordy and "source" not in titles.values() else f"part{at + 1}"
        if "source" in titles.values():
            for name, parts in rows.items():
                fields[name] = {
                    title: part for at, title in titles.items() if (part := parts[at].strip()[:LONGEST_FIELD])
                }
    return fields


def whole_date(text: str) -> str | None:
    """The date that the text is, if it is one and nothing else."""
    found = (pattern.fullmatch(text) for pattern in _DATE_PATTERNS)
    dates = {_date(match.groupdict()) for match in found if match} - {None}
    return dates.pop() if len(dates) == 1 else None


def _by_pattern(names: Collection[str], pattern: str, options: Options) -> dict[str, Label]:
    """Read names by a pattern such as `{country}_{session}_{year}.txt`, in which `*` stands for anything."""
    parts = re.split(r"\{(\w{1,30})\}", pattern)
    expression = "".join(
        f"(?P<{part}>{_DATE_FIELDS.get(part, '[^/]+?')})" if at % 2 else re.escape(part).replace(r"\*", "[^/]*")
        for at, part in enumerate(parts)
    )
    try:
        matcher = re.compile(rf"(?:^|/){expression}(?:\.[A-Za-z][A-Za-z0-9]*)*$")
    except re.error as error:
        raise WorkbenchError(f"The pattern “{pattern}” repeats a field, or names one with a digit first.") from error
    matches = {name: found.groupdict() for name in names if (found := matcher.search(name))}
    if names and not matches:
        raise WorkbenchError(f"The pattern “{pattern}” fits no file name, such as “{min(names)}”.")
    written = {
        name: values.get("date") or "-".join(values[part] for part in ("year", "month", "day") if part in values)
        for name, values in matches.items()
    }
    written = {name: date.replace("_", "-") for name, date in written.items()}
    dates = read_dates(set(written.values()), "The dates in the file names", options)
    labels = {}
    for name, values in matches.items():
        fields = kept({title: value for title, value in values.items() if title not in _DATE_FIELDS})
        wordy = [value for title, value in fields.items() if title != "title" and not value.isdigit()]
        labels[name] = Label(dates[written[name]], ({"source": wordy[0]} if wordy else {}) | fields)
    return labels
