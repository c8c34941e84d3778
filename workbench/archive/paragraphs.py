"""A text's paragraphs, whether it has blank lines, a paragraph per line, hard-wrapped lines or no breaks at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from workbench.language.parts_of_speech import penn_tags
from workbench.language.sentences import sentences

LONGEST_PARAGRAPH = 500
"""Words. Anything longer has lost its breaks, and is cut between sentences."""
LONGEST_ONLY_PARAGRAPH = 250
CUT_LENGTH = 120
WIDEST_WRAP = 135

_CLOSED = re.compile(r"""[.?!:…]["'”’»)\]]*$""")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|[A-Z])\.$")
_INVISIBLE = "\xad¬\ufeff\u200b\x00"
_SOFT_HYPHEN = re.compile(r"[\xad¬](?<=\w.)\s*(?=\w)|[\xad\ufeff\u200b\x00]")
_BROKEN_WORD = re.compile(r"- (?<=[^\W\d]- )(?!(?:and|or|to)\b)(\w+)")
_LAST_WORD = re.compile(r"\w+$")


class _Line(NamedTuple):
    text: str
    indent: int
    gap: int
    """Blank lines before it, or -1 after a page number, where they say nothing."""
    closed: bool
    """Whether it ends as a sentence does."""


def paragraphs(text: str) -> list[str]:
    """The paragraphs, each on one line with single spaces."""
    if any(mark in text for mark in _INVISIBLE):
        text = _SOFT_HYPHEN.sub("", text)
    found = [_one_line(lines) for lines in _groups(_lines(unicodedata.normalize("NFC", text)))]
    longest = LONGEST_PARAGRAPH if len(found) > 1 else LONGEST_ONLY_PARAGRAPH
    return [part for whole in found for part in (_cut(whole) if whole.count(" ") >= longest else [whole])]


def _one_line(lines: list[str]) -> str:
    # The tests before each step are many times quicker than the steps, which few paragraphs need.
    whole = " ".join(lines).replace("\t", " ")
    if "  " in whole or not whole.isprintable():
        whole = " ".join(whole.split())
    return _BROKEN_WORD.sub(_mend, whole) if "- " in whole else whole


def _lines(text: str) -> list[_Line]:
    lines, gap = [], 0
    for raw in text.splitlines():
        bare = raw.strip()
        if not bare:
            gap += gap >= 0
        elif len(bare) <= 3 and bare.isdigit():
            gap = -1
        else:
            closed = not bare[-1].isalnum() and bool(_CLOSED.search(bare[-5:])) and not _TITLE.search(bare[-5:])
            lines.append(_Line(bare, raw.index(bare[0]), gap, closed))
            gap = 0
    return lines


def _groups(lines: list[_Line]) -> Iterator[list[str]]:
    """The lines of each paragraph."""
    if not lines:
        return
    # A line that carries on a sentence shows how this file wraps: its width, its spacing and its margin.
    wraps = [(above, below) for above, below in pairwise(lines) if not above.closed and below.text[0].islower()]
    widths = sorted(len(above.text) for above, _ in wraps)
    width = widths[len(widths) * 3 // 4] if wraps else 0
    in_sentences = any(line.closed for line in lines)
    wrapped = 20 <= width <= WIDEST_WRAP and len(wraps) * 5 >= len(lines) and in_sentences
    usual_gap, margin = Counter((b.gap, b.indent) for _, b in wraps).most_common(1)[0][0] if wrapped else (0, 0)

    def breaks(above: _Line, below: _Line) -> bool:
        spaced = below.gap > max(usual_gap, 0)
        if below.text[0].islower():
            # A page can end mid-sentence, so space breaks here only after a full stop or in text that has none.
            return (spaced or not wrapped) and (above.closed or not in_sentences)
        if not wrapped:
            return above.closed or spaced or not _runs_on(above.text)
        room = width - len(above.text) - len(below.text.split(None, 1)[0])
        if above.closed:
            return spaced or below.indent > margin or room > width * 0.12
        heading = room > width * 0.4 or (above.text.isupper() and not below.text.isupper())
        return below.gap >= 0 and (heading or spaced) and not _runs_on(above.text)

    group = [lines[0].text]
    for above, below in pairwise(lines):
        if breaks(above, below):
            yield group
            group = []
        group.append(below.text)
    yield group


def _runs_on(line: str) -> bool:
    """Whether the line ends on a hyphen or a word that no paragraph ends on."""
    last = line.rsplit(None, 1)[-1]
    return last.endswith("-") or bool(_TITLE.search(last)) or penn_tags().get(last) in ("DT", "IN", "CC", "TO")


def _mend(found: re.Match[str]) -> str:
    """Rejoin a word that was broken at a line's end. A compound, such as Austria-Hungary, keeps its hyphen."""
    head = _LAST_WORD.search(found.string[max(found.start() - 30, 0) : found.start()])
    start, rest, known = head[0] if head else "", found[1], penn_tags()
    whole = start + rest
    is_word = whole in known or whole.lower() in known or (rest not in known and start.lower() not in known)
    return rest if rest.islower() and is_word and f"{start}-{rest}".lower() not in known else f"-{rest}"


def _cut(paragraph: str) -> Iterator[str]:
    words: list[str] = []
    for sentence in sentences(paragraph):
        words += sentence.split()
        if len(words) >= CUT_LENGTH:
            for start in range(0, len(words), LONGEST_PARAGRAPH):
                yield " ".join(words[start : start + LONGEST_PARAGRAPH])
            words = []
    if words:
        yield " ".join(words)
