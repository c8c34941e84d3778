"""Finding one wording: as a concept, as a word or as a phrase."""

import re
from collections import defaultdict
from functools import cache, reduce
from itertools import product
from typing import Protocol

import numpy as np

from workbench.arrays import Ints
from workbench.language.folding import finding_key, fold
from workbench.language.tokens import token_spans, tokens
from workbench.search.query import Wording
from workbench.search.stems import findable_by, is_stop_word, parts, stems
from workbench.store import search, usage
from workbench.store.database import Connection
from workbench.store.search import Layout

Mark = tuple[int, int]
"""Where a match starts and ends in its passage's text."""

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


class Matches(Protocol):
    places: Ints
    """Of the passages that hold the wording, ascending."""
    counts: Ints

    def marks(self, place: int, text: str) -> list[Mark]: ...


def matches(connection: Connection, layout: Layout, wording: Wording) -> Matches:
    if wording.concept_id is not None:
        return _Concept(connection, layout, wording.concept_id)
    if wording.is_name or len(tokens(wording.text)) > 1:
        return _Phrase(connection, layout, wording)
    return _Word(connection, layout, wording.text)


class _Concept:
    counts: Ints

    def __init__(self, connection: Connection, layout: Layout, concept_id: int) -> None:
        self._mentions = usage.mentions(connection, layout.index_id, concept_id)
        self._places = layout.places(self._mentions.passage_ids.astype(np.int64))
        self.places, self.counts = np.unique(self._places, return_counts=True)

    def marks(self, place: int, text: str) -> list[Mark]:
        own, spans = slice(*np.searchsorted(self._places, [place, place + 1])), token_spans(text)
        found = zip(self._mentions.offsets[own].tolist(), self._mentions.lengths[own].tolist(), strict=True)
        return [(spans[first][0], spans[first + length - 1][1]) for first, length in found]


class _Word:
    def __init__(self, connection: Connection, layout: Layout, word: str) -> None:
        self._stem, self._stops = stems([word])[0], layout.stop_words
        self._seen: set[str] = set()
        self._matching: set[str] = set()
        self.places, self.counts = search.holding(connection, layout.index_id, self._stem)

    def marks(self, place: int, text: str) -> list[Mark]:
        words = tokens(text)
        new = list(set(words) - self._seen)
        self._seen.update(new)
        self._matching.update(new[at] for at, stem in findable_by(new, self._stops) if stem == self._stem)
        return [span for word, span in zip(words, token_spans(text), strict=True) if word in self._matching]


class _Phrase:
    """Words in a row. No positions are stored, so the passages that hold them all are read."""

    def __init__(self, connection: Connection, layout: Layout, wording: Wording) -> None:
        words = [part for word in tokens(wording.text) for part in parts(word)]
        wanted = stems([word for word in words if not is_stop_word(word, layout.stop_words)])
        held = [search.holding(connection, layout.index_id, stem)[0] for stem in dict.fromkeys(wanted)]
        places = reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), held) if held else np.empty(0, int)
        place_of = dict(zip(layout.ids(places).tolist(), places.tolist(), strict=True))
        letters = re.findall(r"[^\W_]+", _plain(wording.text))
        pattern = re.compile(r"[\W_]+".join(letters) + "(?:e?s)?" * wording.is_name + r"(?![^\W_])")
        self._marks: dict[int, list[Mark]] = defaultdict(list)
        for passage_id, text in search.texts(connection, list(place_of)):
            for found in pattern.finditer(_plain(text)):
                start, end = found.span()
                if not text[start - 1 : start].isalnum() and not (
                    wording.is_name and _is_hidden(connection, layout, text, start, end)
                ):
                    self._marks[place_of[passage_id]].append((start, end))
        self.places: Ints = np.array(sorted(self._marks), np.int64)
        self.counts: Ints = np.array([len(self._marks[place]) for place in self.places.tolist()], np.int64)

    def marks(self, place: int, text: str) -> list[Mark]:
        return self._marks[place]


def _is_hidden(connection: Connection, layout: Layout, text: str, start: int, end: int) -> bool:
    """Whether a name too rare to be a concept stands within one that is, as Rhodesia does in Northern Rhodesia."""
    if not text[start].isupper():
        return False
    starts, ends = [start], [end]
    while (before := re.search(r"\w+[ -]$", text[max(starts[-1] - 40, 0) : starts[-1]])) and before[0][0].isupper():
        starts.append(starts[-1] - len(before[0]))
    while (after := re.match(r"[ -]\w+", text[ends[-1] : ends[-1] + 40])) and after[0][1].isupper():
        ends.append(ends[-1] + len(after[0]))
    longer = {finding_key(text[a:b]) for a, b in product(starts[:5], ends[:5]) if (a, b) != (start, end)}
    return bool(search.known_keys(connection, layout.index_id, longer))


def _plain(text: str) -> str:
    """In lower case and without accents, at the same length."""
    return (text if text.isascii() else _NOT_ASCII.sub(lambda found: _base(found[0]), text)).lower()


@cache
def _base(character: str) -> str:
    return fold(character)[:1] or " "
