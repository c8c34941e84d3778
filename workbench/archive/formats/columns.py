"""Rows of named cells to records: finding the text, date, title, source and id among them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice

from workbench.archive.formats.record import Record
from workbench.archive.limits import UnreadableError
from workbench.archive.options import Options
from workbench.archive.written_dates import is_date

ROWS_EXAMINED = 200
PROSE_WORDS = 8
"""A column with an unknown title is the text if its cells average this many words, and twice as many as any other's."""

TITLES = {
    role: titles.split()
    for role, titles in {
        "text": "text fulltext body bodytext content contents transcript transcription speechtext articletext "
        "articlebody rawtext plaintext speech article message statement story document passage paragraphs",
        "date": "date datepublished publicationdate publisheddate pubdate published publishedat issued datetime "
        "speechdate dated when timestamp created createdat datecreated",
        "year": "year yr",
        "month": "month",
        "day": "day",
        "title": "title headline heading subject",
        "source": "source speaker author creator country president byline publication newspaper publisher",
        "id": "id docid docno documentid identifier uid uuid filename file path",
        "file": "filename file filepath path documentname name docid id document",
    }.items()
}
"""For each role, the titles that a column may have, the plainest first."""

_NO_VALUE = frozenset(["", "-", "--", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n"])
_FILE_NAME = re.compile(r"[^\n]{1,300}\.(?:txt|text|md|markdown|html?|xml|gz)", re.IGNORECASE)

Row = tuple[int | None, Mapping[str, str]]
"""A line number, and cells by their column's title."""


class NoColumnError(UnreadableError):
    """Rows that lack the text, or a column that was named."""


@lru_cache(4096)
def plain_title(title: str) -> str:
    """A title without case, spaces, marks or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def records(rows: Iterable[Row], options: Options, *, as_metadata: bool = False) -> Iterator[Record]:
    """A record for each row. Columns that the options do not name are found from the first rows."""
    rows = iter(rows)
    first = list(islice(rows, ROWS_EXAMINED))
    if not first:
        return
    titles = list(dict.fromkeys(title for _, cells in first for title in cells))
    sample = {title: [cell for _, cells in first if (cell := _value(cells.get(title, "")))] for title in titles}
    chosen = _choose(sample, options, as_metadata=as_metadata)
    dating = [chosen[role] for role in ("date", "year", "month", "day") if role in chosen]
    column = f"column “{dating[0]}”" if dating else ""
    for line, cells in chain(first, rows):
        found = {role: _value(cells.get(title, "")) for role, title in chosen.items()}
        yield Record(
            text=cells.get(chosen["text"], "") if found.get("text") else "",
            date=found.get("date") or "-".join(_date_parts(found)),
            title=found.get("title", ""),
            source=found.get("source", ""),
            id=found.get("id", ""),
            describes=found.get("file", ""),
            line=line,
            column=column,
        )


def _value(cell: str) -> str:
    if len(cell) > 1000:
        return cell
    return "" if cell.strip().lower() in _NO_VALUE else cell.strip()


def _date_parts(found: Mapping[str, str]) -> Iterator[str]:
    for role in ("year", "month", "day"):
        if not found.get(role):
            return
        yield found[role].removesuffix(".0")


def _choose(sample: Mapping[str, Sequence[str]], options: Options, *, as_metadata: bool) -> dict[str, str]:
    """The title of each role's column."""
    # In nested JSON and XML, a title is a path. The outermost of a name comes first.
    known: dict[str, str] = {}
    for title in sorted(sample, key=lambda title: title.count(".")):
        for part in (title, title.rpartition(".")[2], re.sub(r"\.name$|\s*\(.*\)$", "", title)):
            known.setdefault(plain_title(part), title)
    listed = ", ".join(f"“{title[:40]}”" for title in islice(sample, 12))
    words = {t: sum(len(cell[:2000].split()) for cell in cells) / max(len(cells), 1) for t, cells in sample.items()}

    chosen: dict[str, str] = {}
    for role in TITLES:
        if (named := options.column(role)) and not (as_metadata and role == "text"):
            if plain_title(named) not in known:
                raise NoColumnError(f"it has no column “{named}”, only {listed}")
            chosen[role] = known[plain_title(named)]
    for role, usual in TITLES.items():
        free = [
            known[title]
            for title in usual
            if title in known and (role == "file" or known[title] not in chosen.values())
        ]
        if role == "text":  # A column called `speech` or `document` may hold only a number or a name.
            free = [t for t in free if words[t] * 4 >= max(words.values()) or plain_title(t) in usual[:3]]
            free = [t for t in free if not _are_file_names(sample[t]) and (words[t] > 1 or plain_title(t) in usual[:6])]
        if free and role not in chosen:
            chosen[role] = next((title for title in free if sample[title]), free[0])
    if options.date_column:
        chosen = {role: title for role, title in chosen.items() if role not in ("year", "month", "day")}
    elif not {"date", "year"} & chosen.keys():
        chosen |= _only_date_column(sample, set(chosen.values()))

    files = options.id_column and chosen["id"]
    files = files or next((title for title, cells in sample.items() if _are_file_names(cells)), None)
    names_files = files or plain_title(chosen.get("file", "")) in TITLES["file"][:4]
    if "text" not in chosen and (options.id_column or not names_files):
        wordy = sorted((title for title in sample if title not in chosen.values()), key=words.__getitem__)[::-1]
        if wordy and words[wordy[0]] >= max(PROSE_WORDS, 2 * words[wordy[1]] if wordy[1:] else 0):
            chosen["text"] = wordy[0]
    if "text" in chosen and not as_metadata:
        return {role: title for role, title in chosen.items() if role != "file"}
    if as_metadata and not (files or "file" in chosen):
        raise UnreadableError(f"none of its columns ({listed}) plainly names files; pass --id-column")
    if not (files or "file" in chosen):
        raise NoColumnError(f"none of its columns ({listed}) is plainly the text; pass --text-column")
    return {role: title for role, title in chosen.items() if role != "text"} | {"file": files or chosen["file"]}


def _only_date_column(sample: Mapping[str, Sequence[str]], taken: set[str]) -> dict[str, str]:
    dated = [
        title
        for title, cells in sample.items()
        if title not in taken and cells and sum(map(is_date, cells)) >= 0.8 * len(cells)
    ]
    if len(dated) > 1:
        raise UnreadableError(f"“{dated[0]}” and “{dated[1]}” could each be the date; pass --date-column")
    titled = [
        title for title in sample if re.search(r"(?i)(?<![a-z])(date|year)(?![a-z])", title) and title not in taken
    ]
    return {"date": (dated or titled)[0]} if dated or len(titled) == 1 else {}


def _are_file_names(cells: Sequence[str]) -> bool:
    return bool(cells) and sum(bool(_FILE_NAME.fullmatch(cell)) for cell in cells) >= 0.8 * len(cells)
