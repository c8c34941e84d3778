"""From what was typed to a query: find the names in it, and give each its other names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from workbench.errors import WorkbenchError
from workbench.language.folding import finding_key, fold
from workbench.language.tokens import token_spans
from workbench.review import chains
from workbench.review.years import dated_name
from workbench.search.phrases import phrasings
from workbench.search.query import Term, Translation, Wording
from workbench.search.stems import is_stop_word
from workbench.search.synonyms import synonyms
from workbench.store import names, search, usage
from workbench.store.database import Connection
from workbench.store.names import Named
from workbench.store.pairs import SAME_THING, Pair
from workbench.store.search import Layout

LONGEST_QUERY = 1000
MOST_TOKENS = 64

_QUOTED = re.compile(r'["“”„]([^"“”„]*)["“”]')


def translate(
    connection: Connection, layout: Layout | None, query: str, *, expand: bool = True, any_term: bool = False
) -> Translation:
    """Without a layout, there is no archive, and the pairs alone say what is a name."""
    query = unicodedata.normalize("NFC", " ".join(query.split()))
    if len(query) > LONGEST_QUERY or len(token_spans(query)) > MOST_TOKENS:
        raise WorkbenchError(f"The query is too long: the limit is {MOST_TOKENS} words and marks.")
    links = [pair for pair in chains.accepted(connection) if pair.kind in SAME_THING]
    reader = _Reader(connection, layout, links, expand)
    terms: list[Term] = []
    for at, piece in enumerate(_QUOTED.split(query)):
        terms += reader.quoted(piece.strip()) if at % 2 else reader.loose(piece)
    translation = Translation(tuple(terms), any_term or Term("OR", ()) in terms)
    if not translation.sought:
        raise WorkbenchError("The query has no word to search for. Words such as “the” and “of” are not indexed.")
    return translation


class _Reader:
    def __init__(self, connection: Connection, layout: Layout | None, links: Sequence[Pair], expand: bool) -> None:
        self.connection, self.expand = connection, expand
        self.index_id = layout.index_id if layout else None
        self.stops = layout.stop_words if layout else frozenset()
        self.touching = chains.by_name(links)
        self.concepts: dict[str, Named | None] = {}
        self.by_key = defaultdict(list)
        for label in self.touching:
            self.by_key[finding_key(label)].append(label)

    def quoted(self, text: str) -> list[Term]:
        """A name if a pair has it, and otherwise a phrase, with the names in it translated."""
        if label := self._paired(text, self._concept(text)):
            return [self._name(f'"{text}"', label)]
        is_sought = not all(is_stop_word(text[a:b], self.stops) for a, b in token_spans(text))
        return [Term(f'"{text}"', phrasings(text, self.loose(text)) if is_sought else ())]

    def loose(self, text: str) -> list[Term]:
        """From the left, the longest name that a pair has; else a longer name of the archive's; else a word."""
        spans = token_spans(text)
        words = [text[a:b] for a, b in spans]
        is_stop = [word in ("AND", "OR") or is_stop_word(word, self.stops) for word in words]
        runs = {
            (start, end): text[spans[start][0] : spans[end - 1][1]]
            for start in range(len(spans))
            for end in range(len(spans), start, -1)
        }
        keys = {run: finding_key(written) for run, written in runs.items()}
        known = search.known_keys(self.connection, self.index_id, set(keys.values()))
        # Folding drops marks, so without this a name would swallow the commas and brackets around it.
        bare = {(a, b) for a, b in runs if fold(words[a]) and fold(words[b - 1]) and not all(is_stop[a:b])}
        concepts = {run: named for run in bare if keys[run] in known and (named := self._concept(runs[run]))}
        paired = {
            run: label
            for run, written in runs.items()
            if (run in bare or written in self.touching) and (label := self._paired(written, concepts.get(run)))
        }
        for run in [run for run in paired if run in concepts]:
            around = [named for outer, named in concepts.items() if outer != run and _covers(outer, run)]
            if any(_is_name(named) and self._hides(named, concepts[run]) for named in around):
                del paired[run]

        terms, start = [], 0
        while start < len(words):
            for run in ((start, end) for end in range(len(words), start, -1)):
                named = concepts.get(run)
                if run in paired:
                    terms.append(self._name(runs[run], paired[run]))
                elif run[1] == start + 1:
                    terms.append(Term(words[start], () if is_stop[start] else (Wording(words[start]),)))
                elif named and _is_name(named) and not any(a < run[1] and start < b for a, b in paired):
                    if " and " in named.label:  # It may be a mere list, whose members can stand anywhere.
                        continue
                    terms.append(Term(runs[run], (Wording(named.label, named.id),)))
                else:
                    continue
                start = run[1]
                break
        return terms

    def _concept(self, text: str) -> Named | None:
        if self.index_id and fold(text) and text not in self.concepts:
            self.concepts[text] = names.find(self.connection, self.index_id, text)
        return self.concepts.get(text)

    def _paired(self, text: str, named: Named | None) -> str | None:
        """The name in a pair that the text means, through its concept if it is one."""
        if text in self.touching:
            return text
        if named is None:
            labels = self.by_key.get(finding_key(text), [])
            return next((label for label in labels if fold(label).rstrip("s") == fold(text).rstrip("s")), None)
        keys = dict.fromkeys(map(finding_key, names.forms_of(self.connection, self.index_id, named.label)))
        return next(
            (label for key in keys for label in self.by_key.get(key, []) if self._concept(label) == named), None
        )

    def _hides(self, outer: Named, inner: Named) -> bool:
        """Northern Rhodesia hides Rhodesia; Government of Benin does not hide Benin. The index has decided which."""
        assert self.index_id
        longer, shorter = (usage.mentions(self.connection, self.index_id, named.id) for named in (outer, inner))
        starts = shorter.offsets[shorter.passage_ids == longer.passage_ids[0]]
        return not ((starts >= longer.offsets[0]) & (starts < longer.offsets[0] + longer.lengths[0])).any()

    def _name(self, typed: str, label: str) -> Term:
        wordings = []
        for name, reached in synonyms(label, self.touching if self.expand else {label: []}).items():
            named, own = self._concept(name), self.touching[name]
            is_last = max(own, key=lambda pair: (pair.handed_over or "", pair.new == name)).new == name
            spans = dated_name(self.connection, self.index_id, name, own, current=is_last).spans
            wordings.append(Wording(name, named.id if named else None, True, reached.weight, spans, reached.only))
        return Term(typed, tuple(wordings))


def _covers(outer: tuple[int, int], inner: tuple[int, int]) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _is_name(named: Named) -> bool:
    words = named.label.split()
    return len(words) > 1 and words[0][0].isupper() and not words[-1].islower()
