"""Where two concepts meet in a sentence: linked, listed together, or one inside the other."""

import re
from concurrent.futures import Executor
from functools import partial

import numpy as np

from workbench.arrays import Bools, Ints
from workbench.compiled import compiled
from workbench.discovery.profiles import ADJECTIVE, Arrays, Rows
from workbench.language.index import Index
from workbench.language.mentions import TextOrder
from workbench.language.tallies import Tally, Total
from workbench.language.tokens import PASSAGE_END
from workbench.parallel import in_order

WIDEST_GAP = 10

NESTED, LISTED, HINTED, BRACKETED, STATED = range(5)
LINK_STRENGTHS = np.array([0, 0, 1, 3, 4])

_STOP, _SEPARATOR, _CONJUNCTION, _GLUE, _CUE, _VERB, _OPEN, _CLOSE = (1 << bit for bit in range(8))
_CUES = "now formerly renamed former erstwhile called named known then previously today"
_WORDS = {
    _STOP: f". ; ? ! {PASSAGE_END}",
    _SEPARATOR: ", and or nor the in to of",
    _CONJUNCTION: ", and or nor",
    _GLUE: f", ( ) - -- — \" ' “ ” the a an which is was as or of what has been to be that {_CUES}",
    _CUE: _CUES,
    _OPEN: "( [",
    _CLOSE: ") ]",
}
_CHANGE = re.compile(
    "replac|succeed|successor|predecessor|transform|became|becom|renam|rebrand|supersed|names?$|convert|chang|heir"
)


def meetings(index: Index, categories: Ints, executor: Executor) -> Arrays:
    """Sparse counts by pair of concepts: `nested` (inner by outer), `listed`, and `linked` with its `link_examples`."""
    corpus, mentions, size = index.corpus, index.mentions, len(index.concepts)
    flags_of: dict[str, int] = {}
    for flag, words in _WORDS.items():
        for word in words.split():
            flags_of[word] = flags_of.get(word, 0) | flag
    lower = (word.lower() for word in corpus.words)
    flags = np.array([flags_of.get(word, _VERB * bool(_CHANGE.match(word))) for word in lower], np.uint8)

    ordered = mentions.in_text_order(np.ones(size, bool)).between(0, index.dated_tokens)
    parts = ((shard.start, corpus.tokens[shard], ordered.between(shard.start, shard.stop)) for shard in corpus.shards())
    nested, listed, found = Total(), Total(), []
    for inside, beside, links in in_order(executor, partial(_scan, flags, categories != ADJECTIVE), parts):
        nested.add(inside)
        listed.add(beside)
        found.append(links)
    del ordered

    def rows(met: Tally) -> Rows:
        return Rows.of(met.keys >> 32, met.keys & 0xFFFFFFFF, met.counts, size)

    links = _both_ways(np.concatenate(found))
    links = links[np.lexsort((links[:, 4], -links[:, 2].astype(np.int8)))]  # The plainest and shortest is the example.
    linked = Tally.of(_cells(links), links[:, 3:], LINK_STRENGTHS[links[:, 2]])
    firsts, lengths = linked.examples.T
    passages = np.searchsorted(corpus.passage_starts, firsts, side="right") - 1
    spans = [corpus.passage_ids[passages], firsts - corpus.passage_starts[passages], lengths]
    return (
        rows(nested.take()).arrays("nested")
        | rows(listed.take()).arrays("listed")
        | rows(linked).arrays("linked")
        | {"link_examples": np.column_stack(spans).astype(np.uint32)}
    )


def _scan(flags: Ints, is_noun: Bools, shard: tuple[int, Ints, TextOrder]) -> tuple[Tally, Tally, Ints]:
    """The shard's nested pairs, its listed pairs, and the rows of its links."""
    first, tokens, mentions = shard
    starts = mentions.starts - first
    arrays = (tokens, flags, starts, starts + mentions.lengths, mentions.concepts, is_noun)
    met = np.empty((len(starts), 5), np.uint32)
    if (size := _meetings(*arrays, met)) > len(met):
        met = np.empty((size, 5), np.uint32)
        _meetings(*arrays, met)
    met, kinds = met[:size], met[:size, 2]
    met[:, 3] += first
    return (
        Tally.of(_cells(met[kinds == NESTED])),
        Tally.of(_cells(_both_ways(met[kinds == LISTED]))),
        met[kinds > LISTED],
    )


def _cells(met: Ints) -> Ints:
    return met[:, 0].astype(np.int64) << 32 | met[:, 1]


def _both_ways(met: Ints) -> Ints:
    return np.concatenate([met, met[:, [1, 0, 2, 3, 4]]])


@compiled
def _meetings(tokens: Ints, flags: Ints, starts: Ints, ends: Ints, concepts: Ints, is_noun: Bools, found: Ints) -> int:
    """Count the meetings, and fill `found` with as many as fit.

    A row is (later or inner concept, earlier or outer concept, kind, first token, tokens).
    """
    size = 0
    for one in range(len(starts)):
        for other in range(one + 1, len(starts)):
            gap = starts[other] - ends[one]
            if gap > WIDEST_GAP:
                break
            some, every = 0, 255
            for at in range(ends[one], starts[other]):
                some |= flags[tokens[at]]
                every &= flags[tokens[at]]
            if some & _STOP:
                break
            if concepts[one] == concepts[other]:
                continue
            if gap <= 0:
                kind = NESTED if ends[other] <= ends[one] else -1
            elif gap <= 3 and every & _SEPARATOR and some & _CONJUNCTION:
                kind = LISTED
            elif not (is_noun[concepts[one]] and is_noun[concepts[other]]):
                kind = -1
            elif every & _GLUE and some & _CUE:
                kind = STATED
            elif gap == 1 and some & _OPEN and flags[tokens[ends[other]]] & _CLOSE:
                kind = BRACKETED
            else:
                kind = HINTED if some & (_CUE | _VERB) else -1
            if kind >= 0:
                if size < len(found):
                    found[size, 0], found[size, 1], found[size, 2] = concepts[other], concepts[one], kind
                    found[size, 3], found[size, 4] = starts[one], ends[other] - starts[one]
                size += 1
    return size
