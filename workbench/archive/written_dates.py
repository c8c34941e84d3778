"""Dates as people write them. What one value leaves open is decided for its whole column, or not at all."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from workbench.archive.options import Options
from workbench.dates import iso
from workbench.errors import WorkbenchError

LONGEST_DATE = 120

MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th|d)?"
_YEAR = r"(?:\d{4}|'?\d\d)"
_GAP = r"[-/., ]*"
IN_WORDS = re.compile(
    rf"""(?<![a-z\d])(?:
        \d{{4}}{_GAP}{MONTH_NAME}(?:{_GAP}{_DAY})?
      | {_DAY}(?:\ day)?(?:\ of)?{_GAP}{MONTH_NAME}{_GAP}{_YEAR}
      | {MONTH_NAME}{_GAP}(?:the\ )?{_DAY}(?:-\d\d?(?=,))?[-/., ]+{_YEAR}
      | {MONTH_NAME}(?:\ of)?{_GAP}\d{{4}}
    )(?![a-z\d:])""",
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT = re.compile(r"^(?:c(?:irca|a)?\b\.?|c(?=\d)|about|around|approx\.?|~|=(?=\")) ?|^'(?=\d{3})|[\[\]()?\"]", re.I)
_TIME = re.compile(r"(?:T|,? (?:at )?)(?:\d\d?:\d\d|\d{4,6}Z?$).*")
_THREE_NUMBERS = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})(?!\d)")
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_Parts = tuple[str, int | None, int | None]
"""A year as it was written, a month and a day."""
_ANY_ORDER = ""


def read_dates(values: Collection[str], place: str, options: Options) -> dict[str, str | None]:
    """The ISO date of each value in a column, or None where it is no date. `place` names the column in a message."""
    plain = {value: _plain(value) for value in values}
    serial = any(re.fullmatch(r"\d{5}(\.\d+)?", text) for text in plain.values())
    months = all(
        re.fullmatch(r"(1[4-9]|20)\d\d(0[1-9]|1[0-2])", t) for t in plain.values() if re.fullmatch(r"\d{6}", t)
    )
    readings = {value: _readings(text, serial=serial, months=months) for value, text in plain.items()}
    order = options.date_order or _order(readings, place)
    dates: dict[str, str | None] = {}
    for value, ways in readings.items():
        parts = ways.get(_ANY_ORDER) or ways.get(order)
        if parts and len(parts[0]) == 2 and options.century is None:
            raise WorkbenchError(
                f"{place} have two-digit years ({value}), whose century cannot be known. "
                "Pass --century 1900, or the first of the hundred years that they fall in, such as 1950."
            )
        dates[value] = _iso(parts, options.century or 0) if parts else None
    return dates


def is_date(value: str) -> bool:
    """Whether the value can be read as a date, and is more than a number that might be one."""
    text = _plain(value)
    is_number = text.replace(".", "", 1).isdigit() and not re.fullmatch(r"(1[4-9]|20)\d\d(\d{4})?", text)
    return not is_number and bool(_readings(text, serial=False, months=False))


def _plain(value: str) -> str:
    if len(value) > LONGEST_DATE:
        return ""
    text = _ABOUT.sub("", " ".join(value.replace("–", "-").replace("’", "'").split()))
    return re.sub(r"^(\d+)\.0*$|^(\d),(\d{3})$", r"\1\2\3", text.strip())


def _order(readings: dict[str, dict[str, _Parts]], place: str) -> str:
    """The one order of day, month and year that fits every value."""
    doubtful = {value: ways for value, ways in sorted(readings.items()) if ways and _ANY_ORDER not in ways}
    fitting = [order for order in ("dmy", "mdy", "ymd") if all(order in ways for ways in doubtful.values())]
    if not fitting:
        telling = {tuple(ways): value for value, ways in doubtful.items()}
        examples = " and ".join(telling[orders] for orders in sorted(telling, key=len)[:2])
        raise WorkbenchError(
            f"{place} mix orders of day and month ({examples}). "
            "Correct them, or pass --date-order dmy or mdy to leave the others undated."
        )
    for value, ways in doubtful.items():
        if len({ways[order] for order in fitting}) > 1:
            kinds = " or ".join({"d": "day-first", "m": "month-first", "y": "year-first"}[o[0]] for o in fitting)
            century = ", with --century" * (len(ways[fitting[0]][0]) == 2)
            raise WorkbenchError(
                f"{place} could be {kinds} ({value}). Pass --date-order {' or '.join(fitting)}{century}."
            )
    return fitting[0]


def _readings(text: str, *, serial: bool, months: bool) -> dict[str, _Parts]:
    """The dates that the text could be, by the order that each needs."""
    if found := IN_WORDS.search(text):
        return _valid(_in_words(found[0]))
    if found := re.fullmatch(rf"({MONTH_NAME})[- ]'?(\d\d)", text, re.IGNORECASE):  # A spreadsheet's Mar-61.
        return _valid((order, (found[2], month, None)) for order, (_, month, _) in _in_words(f"{found[1]} 2000"))
    if found := re.fullmatch(rf"\w+ ({MONTH_NAME} \d\d?) [\d:]+(?: \S+)? (\d{{4}})", text, re.IGNORECASE):  # C's form.
        return _valid(_in_words(f"{found[1]} {found[2]}"))
    text = re.sub(r"^[A-Za-z]{3,9},? (?=\d+[-/.]\d+[-/.])", "", _TIME.sub("", text))
    if found := _THREE_NUMBERS.match(text):
        first, second, third = found[1], int(found[3]), found[4]
        if len(first) == 4:
            return _valid([(_ANY_ORDER, (first, second or None, int(third) or None))])
        ways = [("dmy", (third, second, int(first))), ("mdy", (third, int(first), second))]
        return _valid([*ways, ("ymd", (first, second, int(third)))] if len(third) <= 2 else ways)
    if found := re.fullmatch(r"(\d{4})[-/.](0?[1-9]|1[0-2])|(\d\d?)[-/.](\d{4})", text):
        return _valid([(_ANY_ORDER, (found[1] or found[4], int(found[2] or found[3]), None))])
    if found := re.fullmatch(r"(\d+)(?:[.,]\d+)?", text):
        return _valid(_from_number(found[1], serial=serial, months=months))
    # A decade or a span of years counts from its first; a season or a quarter, as its year.
    found = re.fullmatch(
        r"(?:(?:spring|summer|autumn|fall|winter|early|mid|late|q[1-4]|ad)[- ,]*)?"
        r"(\d{4})(?:'?s|[- ]?q[1-4]| ad| ?[-/] ?(?:\d\d|\d{4}))?",
        text,
        re.IGNORECASE,
    )
    return _valid([(_ANY_ORDER, (found[1], None, None))] if found else [])


def _in_words(text: str) -> list[tuple[str, _Parts]]:
    from dateutil import parser

    text = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th|d)\b|-\d\d?(?=,)|\b(?:the|day|of)\b|'", "", text)
    numbers = re.findall(r"\d+", text)
    year = numbers[0] if len(numbers[0]) == 4 else numbers[-1]
    # The library would guess a century, so it is given a leap year in place of the one written.
    rest = text.replace(year, "", 1) if len(year) == 4 else text.removesuffix(year)
    with suppress(ValueError, OverflowError):
        parsed = parser.parse(" ".join([*re.findall(r"\d+|[A-Za-z]+", rest), "2000"]), default=datetime(2000, 1, 1))
        return [(_ANY_ORDER, (year, parsed.month, parsed.day if len(numbers) > 1 else None))]
    return []


def _from_number(digits: str, *, serial: bool, months: bool) -> list[tuple[str, _Parts]]:
    size, number = len(digits), int(digits)
    if size == 5 or (serial and size < 5 and not 1400 <= number < 2100):
        day = _SPREADSHEET_EPOCH + timedelta(number)
        return [(_ANY_ORDER, (str(day.year), day.month, day.day))] if number > 60 and day.year < 2100 else []
    if size in (2, 4):
        return [(_ANY_ORDER, (digits, None, None))] if number < 2200 else []
    if size == 6 and not months:
        return [(_ANY_ORDER, (digits[:2], int(digits[2:4]), int(digits[4:])))]
    if size == 6 or (size in (8, 12, 14) and re.match(r"(1\d|20)\d\d(0\d|1[0-2])", digits)):
        return [(_ANY_ORDER, (digits[:4], int(digits[4:6]) or None, int(digits[6:8] or 0) or None))]
    if size in (9, 10, 12, 13):  # Unix time, in seconds or milliseconds.
        day = date(1970, 1, 1) + timedelta(seconds=number if size <= 10 else number // 1000)
        return [(_ANY_ORDER, (str(day.year), day.month, day.day))] if day.year < 2100 else []
    return []


def _valid(readings: Iterable[tuple[str, _Parts]]) -> dict[str, _Parts]:
    return {order: parts for order, parts in readings if len(parts[0]) in (2, 4) and _iso(parts, 2000)}


def _iso(parts: _Parts, century: int) -> str | None:
    year, month, day = parts
    number = int(year) if len(year) == 4 else century + (int(year) - century) % 100
    with suppress(ValueError):
        return iso(number, month, day if month is not None else None) if 1 < number < 9999 else None
    return None
