"""One long file of many dated speeches, such as Project Gutenberg's collections, split at its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.archive.formats.record import Problem, Record
from workbench.archive.written_dates import IN_WORDS

FEWEST_WORDS = 12
"""A heading with less below it is an entry in a table of contents, or a signature."""
LONGEST_PREFACE = 300
"""Words. Anything longer before the first heading is kept, as an undated document."""
LONGEST_HEADING = 100

_START = re.compile(
    r"^\W*START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|^\*END\*? ?THE SMALL PRINT.*", re.I | re.M
)
_END = re.compile(r"^\W*END OF (?:THE |THIS )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"(?:[-*=_~#] *){3,}")
_YEAR = re.compile(r"(?<![\d$£.])(?:1[4-9]|20)\d\d(?!\d)")
_IN_FIGURES = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})\b")
_SMALL_WORDS = frozenset("a an and at before by de delivered for from in of on the to upon van von with".split())
_KINDS = re.compile(
    r"(?i)\b(?:a|an|address|message|speech|statement|remarks|lecture|letter|sermon|report|chapter|session|union|the|of|on"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)


@dataclass(frozen=True)
class _Heading:
    start: int
    stop: int
    """Its lines."""
    date: str
    titles: list[str]
    is_marked: bool
    """By a rule above it, or by Markdown."""


def split(whole: Record, wanted: bool | None) -> Iterator[Record | Problem]:
    """Its speeches, if that is wanted or it is plainly a collection; otherwise itself, without any licence."""
    start = _START.search(whole.text)
    first = start.end() if start else 0
    end = _END.search(whole.text, first)
    text = whole.text[first : end.start() if end else None]
    lines = text.split("\n")
    headings = _headings(lines) if wanted is not False else []
    preface = _text(lines[: headings[0].start]) if headings else ""
    is_sure = bool(start) or any(heading.is_marked for heading in headings)
    is_plain = len({h.date for h in headings}) >= (2 if is_sure else 3) and len(preface) * 2 < len(text)
    if not (headings and (wanted or is_plain)):
        yield replace(whole, text=text)
        return
    above = whole.text.count("\n", 0, first) + 1
    part = replace(whole, date="", title="", column="its headings", is_whole_file=False)
    if len(preface.split()) > LONGEST_PREFACE:
        yield replace(part, text=preface, id="preface", line=above)
    elif preface.strip():
        yield Problem("the title page or contents before its first dated heading", above, is_failure=False)
    for heading, stop in zip(headings, [*(h.start for h in headings[1:]), None], strict=True):
        speaker = next(filter(_is_name, reversed(heading.titles)), "")
        yield replace(
            part,
            text=_text(lines[heading.stop : stop]),
            date=heading.date,
            title=", ".join(title for title in heading.titles if title != speaker),
            source=speaker or whole.source,
            line=above + heading.start,
        )


def _text(lines: list[str]) -> str:
    return "\n".join("" if _RULE.fullmatch(line.strip()) else line for line in lines)


def _headings(lines: list[str]) -> list[_Heading]:
    filled = [at for at, line in enumerate(lines) if line.strip()]
    spacing = min((below - above for above, below in pairwise(filled)), default=1)
    found: list[_Heading] = []
    for place, at in enumerate(filled):
        if not (date := _date(lines[at])):
            continue
        first, floor = place, found[-1].stop if found else 0
        while not _is_markdown(lines[filled[first]]) and first > max(place - 3, 0):
            above = filled[first - 1]
            if above < floor or filled[first] - above > 2 * spacing or not _is_title(lines[above]):
                break
            first -= 1
        start = filled[first]
        is_marked = _is_markdown(lines[start]) or (
            first > 0 and bool(_RULE.fullmatch(lines[filled[first - 1]].strip()))
        )
        # A date that happens to fill a line of a paragraph has no space above it.
        if is_marked or first == 0 or start - filled[first - 1] > spacing or _ends_sentence(lines[filled[first - 1]]):
            texts = (_bare(lines[each]).replace(date, "") for each in filled[first : place + 1])
            titles = [
                title for text in texts for part in re.split(r",|: | [-–—|]+ ", text) if (title := _trimmed(part))
            ]
            found.append(_Heading(start, at + 1, date, titles, is_marked))

    stops = [*(heading.start for heading in found[1:]), len(lines)]
    found = [h for h, stop in zip(found, stops, strict=False) if _has_words(lines[h.stop : stop])]
    # Where headings are marked, an unmarked date heads a letter that a speech quotes.
    marked = [heading for heading in found if heading.is_marked]
    return marked if len(marked) >= max(2, len(found) / 4) else found


def _date(line: str) -> str:
    """The date in a line that could be a heading."""
    if len(line) > 2 * LONGEST_HEADING or not (year := _YEAR.search(line)):
        return ""
    bare = _bare(line)
    if found := IN_WORDS.search(bare) or _IN_FIGURES.search(bare):
        rest = _trimmed(bare.replace(found[0], " "))
        return found[0] if not rest or _is_markdown(line) or _is_title(rest) else ""
    stands_out = _is_markdown(line) or (_is_title(line) and re.fullmatch(rf"{year[0]}\b.*|.*[ (]{year[0]}\)?", bare))
    return year[0] if stands_out or bare == year[0] else ""


def _bare(line: str) -> str:
    return " ".join(re.sub(r"[_*#]", "", line).split())


def _trimmed(text: str) -> str:
    return text.strip(" ,.:;-–—|()[]")


def _is_markdown(line: str) -> bool:
    return bool(re.match(r"#{1,6} ", line))


def _is_title(line: str) -> bool:
    bare = _bare(line)
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", bare) if word not in _SMALL_WORDS and len(word) > 2]
    is_capitalised = bool(words) and all(word[0].isupper() for word in words) and not bare[0].islower()
    is_sentence = _ends_sentence(bare) and not bare.isupper()
    return len(bare) <= LONGEST_HEADING and (_is_markdown(line) or (is_capitalised and not is_sentence))


def _ends_sentence(line: str) -> bool:
    return line.rstrip().rstrip("\"'”’)").endswith((".", "!", "?"))


def _is_name(title: str) -> bool:
    return 2 <= len(title.split()) <= 4 and _is_title(title) and not _KINDS.search(title)


def _has_words(lines: list[str]) -> bool:
    prose = (line for line in lines[:200] if not _is_title(line[: 2 * LONGEST_HEADING]))
    return sum(len(line.split()) for line in prose) >= FEWEST_WORDS
