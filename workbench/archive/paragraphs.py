"""A text's paragraphs, whether it has blank lines, a paragraph per line, hard-wrapped lines or no breaks at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.language.parts_of_speech import penn_tags
from workbench.language.tokens import ABBREVIATIONS

LONGEST_PARAGRAPH = 500
"""Words. Anything longer has lost its breaks, and is cut between sentences."""
LONGEST_ONLY_PARAGRAPH = 250
CUT_LENGTH = 120
WIDEST_WRAP = 135

_CLOSED = re.compile(r"""[.?!:…]["'”’»)\]]*$""")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|[A-Z])\.$")
_INVISIBLE = "\xad¬\ufeff\u200b\x00\x1a"
_SOFT_HYPHEN = re.compile(r"[\xad¬](?<=\w.)\s*(?=\w)|[\xad\ufeff\u200b\x00\x1a]")
_PAGE_BREAK = re.compile(r"(?<![.?!]\n)(?<![.?!]\r\n)^\f+\r?\n|^\f+|\f+(?=\r?$)", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PRINTERS_FORMS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-"}
_ODD_SPACES = "\t\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_BROKEN_WORD = re.compile(r"- (?<=[^\W\d]- )(\w+)")
_LAST_WORD = re.compile(r"\w+$")


class _Lines(NamedTuple):
    """A text's lines, without blank ones and page numbers."""

    texts: list[str]
    indents: list[int]
    gaps: list[int]
    """Blank lines before each, or -1 after a page number, where they say nothing."""
    closed: list[bool]
    """Whether each ends as a sentence does."""


def paragraphs(text: str) -> list[str]:
    """The paragraphs, each on one line with single spaces."""
    lines = _lines(_cleaned(text))
    if not lines.texts:
        return []
    found = [_one_line(lines.texts[start:stop]) for start, stop in pairwise([0, *_breaks(lines), None])]
    longest = LONGEST_PARAGRAPH if len(found) > 1 else LONGEST_ONLY_PARAGRAPH
    is_long = (len(whole) > 2 * longest and whole.count(" ") >= longest for whole in found)
    return [part for whole, long in zip(found, is_long, strict=True) for part in (_cut(whole) if long else [whole])]


def _cleaned(text: str) -> str:
    # The tests before each step are many times quicker than the steps, which few texts need.
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
        for form, letters in _PRINTERS_FORMS.items():
            text = text.replace(form, letters)
    for space in _ODD_SPACES:
        text = text.replace(space, " ")
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if any(mark in text for mark in _INVISIBLE):
        text = _SOFT_HYPHEN.sub("", text)
    return _PAGE_BREAK.sub("", text) if "\f" in text else text


def _one_line(lines: list[str]) -> str:
    whole = " ".join(lines)
    while "  " in whole:
        whole = whole.replace("  ", " ")
    return _BROKEN_WORD.sub(_mend, whole) if "- " in whole else whole


def _lines(text: str) -> _Lines:
    texts, indents, gaps, gap = [], [], [], 0
    for raw in text.splitlines():
        bare = raw.strip()
        if not bare:
            gap += gap >= 0
        elif len(bare) <= 3 and bare.isdigit():
            gap = -1
        else:
            texts.append(bare)
            indents.append(raw.index(bare[0]) if raw[0] == " " else 0)
            gaps.append(gap)
            gap = 0
    return _Lines(texts, indents, gaps, [not bare[-1].isalnum() and _is_closed(bare[-5:]) for bare in texts])


@lru_cache(1 << 14)
def _is_closed(ending: str) -> bool:
    return bool(_CLOSED.search(ending)) and not _TITLE.search(ending)


def _breaks(lines: _Lines) -> Iterator[int]:
    """The lines, after the first, that start a paragraph."""
    texts, indents, gaps, closed = lines
    lower = [text[0].islower() for text in texts]
    # A line that carries on a sentence shows how this file wraps: its width, its spacing and its margin.
    wraps: list[int] = []
    others: list[int] = []
    for at in range(1, len(texts)):
        (wraps if lower[at] and not closed[at - 1] else others).append(at)
    widths = sorted([len(texts[at - 1]) for at in wraps])
    width = widths[len(widths) * 3 // 4] if wraps else 0
    in_sentences = any(closed)
    wrapped = 20 <= width <= WIDEST_WRAP and len(wraps) * 5 >= len(texts) and in_sentences
    usual_gap, margin = Counter([(gaps[at], indents[at]) for at in wraps]).most_common(1)[0][0] if wrapped else (0, 0)

    # A page can end mid-sentence, so space does not break a sentence, unless the text has no full stops at all.
    for at in others if in_sentences else range(1, len(texts)):
        above, below, spaced = texts[at - 1], texts[at], gaps[at] > max(usual_gap, 0)
        if lower[at]:
            breaks = spaced or not wrapped
        elif not wrapped:
            breaks = closed[at - 1] or spaced or not _runs_on(above)
        else:
            room = width - len(above) - len(below.partition(" ")[0])
            if closed[at - 1]:
                breaks = spaced or indents[at] > margin or room > width * 0.12
            else:
                heading = room > width * 0.4 or (above.isupper() and not below.isupper())
                breaks = gaps[at] >= 0 and (heading or spaced) and not _runs_on(above)
        if breaks:
            yield at


def _runs_on(line: str) -> bool:
    """Whether the line ends on a hyphen or a word that no paragraph ends on."""
    last = line.rsplit(None, 1)[-1]
    return last.endswith("-") or bool(_TITLE.search(last)) or penn_tags().get(last) in ("DT", "IN", "CC", "TO")


def _mend(found: re.Match[str]) -> str:
    """Rejoin a word that was broken at a line's end. A compound, such as Austria-Hungary, keeps its hyphen."""
    head = _LAST_WORD.search(found.string[max(found.start() - 30, 0) : found.start()])
    start, rest, known = head[0] if head else "", found[1], penn_tags()
    whole = start + rest
    if rest in ("and", "or", "to") and whole.lower() not in known:  # Pre- and post-war.
        return found[0]
    is_word = whole in known or whole.lower() in known or (rest not in known and start.lower() not in known)
    return rest if rest.islower() and is_word and f"{start}-{rest}".lower() not in known else f"-{rest}"


def _cut(paragraph: str) -> Iterator[str]:
    """At the first sentence's end after each `CUT_LENGTH` words."""
    words, start = paragraph.split(), 0
    while start < len(words):
        last = min(start + LONGEST_PARAGRAPH, len(words))
        stop = next((at for at in range(start + CUT_LENGTH, last) if _ends_sentence(words[at - 1], words[at])), last)
        yield " ".join(words[start:stop])
        start = stop


def _ends_sentence(word: str, following: str) -> bool:
    return not following[0].islower() and _is_closed(word[-5:]) and word[:-1].lstrip("(").lower() not in ABBREVIATIONS
