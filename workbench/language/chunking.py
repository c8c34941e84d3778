"""The spans of tokens that could be a concept: words, noun phrases and names."""

from functools import cache
from itertools import product

import numpy as np

from workbench.arrays import Bools, Ints
from workbench.compiled import compiled
from workbench.language.word_classes import (
    ADJECTIVE,
    AND,
    LINK,
    NAME,
    NOUN,
    OFFICE,
    OTHER,
    OWNER,
    PARTICLE,
    POSSESSIVE,
    THE,
    TITLE,
)

WORD, PHRASE, SEGMENT, COMPOUND = range(4)
"""Kinds of span. A segment is an unbroken run of name words; a compound joins segments by "of" or the like."""

LONGEST_NAME = 12
LONGEST_PHRASE = 4

_TAGS = ("OTHER", "NOUN", "ADJ", "PART", "PREP", "NAME")
_GRAMMAR = """
    NP: {^<NOUN|ADJ|PART>{1,2}<NOUN>$}                 # least developed countries
        {^<NAME><NOUN>$}                               # Indian tribes
        {^<ADJ><NAME>$}                                # older Americans
        {^<ADJ|PART>?<NOUN><PREP><ADJ|NOUN>?<NOUN>$}   # persons with disabilities
"""


@cache
def noun_phrases() -> Bools:
    """Whether each sequence of word classes, read as a number in base 8, is a noun phrase.

    NLTK's chunker sees each sequence once, so its speed does not matter.
    """
    from nltk.chunk import RegexpParser

    parser = RegexpParser(_GRAMMAR)
    table = np.zeros(8**LONGEST_PHRASE, bool)
    for length in range(2, LONGEST_PHRASE + 1):
        for classes in product(range(1, len(_TAGS)), repeat=length):
            tree = parser.parse([("", _TAGS[of_class]) for of_class in classes])
            table[int("".join(map(str, classes)), 8)] = len(tree) == 1
    return table


@compiled
def _segment_end(classes: Ints, parts: Ints, start: int) -> int:
    end = start + 1
    while True:
        if classes[end] == NAME:
            end += 1
        elif parts[end] == PARTICLE and classes[end + 1] == NAME:
            end += 2
        elif parts[end] == POSSESSIVE and parts[end - 1] == OWNER and classes[end + 1] == NAME:
            end += 2  # People's Republic is one name; Zendia's President is two.
        else:
            return end


def spans(classes: Ints, parts: Ints, phrases: Bools) -> Ints:
    """Rows of (start, length, kind), for tokens of these classes and parts that close with a passage's end."""
    found = np.empty((5 * len(classes), 3), np.int32)
    return found[: _fill(classes, parts, phrases, found)]


@compiled
def _fill(classes: Ints, parts: Ints, phrases: Bools, found: Ints) -> int:
    def add(size: int, start: int, end: int, kind: int) -> int:
        found[size, 0], found[size, 1], found[size, 2] = start, end - start, kind
        return size + 1

    size = hidden_until = 0
    for start in range(len(classes) - 1):
        if classes[start] == OTHER or start < hidden_until:
            continue
        if classes[start] == NAME:
            end = hidden_until = _segment_end(classes, parts, start)
            size = add(size, start, end, SEGMENT)
            # President Olmar is a mention of Olmar, and the Zendia Government of Zendia.
            first, last = start, end
            for at in range(start, end - 1):
                if parts[at] == TITLE and classes[at + 1] == NAME:
                    first = at + 1
            if last - first > 1 and parts[last - 1] == OFFICE and classes[last - 2] == NAME:
                last -= 1
            if last - first < end - start:
                size = add(size, first, last, SEGMENT)
            for _ in range(3):
                following = end + 1 + (end + 2 < len(classes) and parts[end + 1] == THE)
                if (parts[end] != LINK and parts[end] != AND) or classes[following] != NAME:
                    break
                end = _segment_end(classes, parts, following)
                if end - start <= LONGEST_NAME:
                    size = add(size, start, end, COMPOUND)
        elif classes[start] == NOUN or classes[start] == ADJECTIVE:
            size = add(size, start, start + 1, WORD)
        code = 0
        for end in range(start + 1, start + LONGEST_PHRASE + 1):
            if classes[end - 1] == OTHER:
                break
            code = code * 8 + classes[end - 1]
            if phrases[code] and not (classes[end - 1] == NAME and classes[end] == NAME):
                size = add(size, start, end, PHRASE)
    return size
