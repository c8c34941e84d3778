"""Where two concepts meet in a sentence: linked, listed together, or one inside the other."""

import re
from concurrent.futures import Executor

import numpy as np

from workbench.arrays import Ints, tally
from workbench.compiled import compiled
from workbench.discovery.profiles import ADJECTIVE, Arrays, Rows
from workbench.language.index import Index
from workbench.language.tokens import PASSAGE_END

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

    # In the order of the text, the longer first.
    keys = mentions.positions.astype(np.int64) << 28
    keys |= (15 - mentions.lengths.astype(np.int32)) << 24 | mentions.concepts()
    keys.sort()
    is_noun = categories != ADJECTIVE

    def scan(shard: slice) -> Ints:
        part = keys[slice(*np.searchsorted(keys, [shard.start << 28, min(shard.stop, index.dated_tokens) << 28]))]
        starts = part >> 28
        return _meetings(corpus.tokens, flags, starts, starts + 15 - (part >> 24 & 15), part & 0xFFFFFF, is_noun)

    found = list(executor.map(scan, corpus.shards()))

    def counted(met: Ints, weights: Ints | None = None) -> tuple[Rows, Ints]:
        cells, first, totals = tally(met[:, 0].astype(np.int64) << 32 | met[:, 1], weights)
        return Rows.of(cells >> 32, cells & 0xFFFFFFFF, totals.astype(np.int32), size), met[first]

    def of_kinds(low: int, high: int, columns: int) -> Ints:
        return np.concatenate([part[(part[:, 2] >= low) & (part[:, 2] <= high), :columns] for part in found])

    def both_ways(met: Ints) -> Ints:
        return np.concatenate([met, met[:, [1, 0, *range(2, met.shape[1])]]])

    links = both_ways(of_kinds(HINTED, STATED, 5))
    links = links[np.lexsort((links[:, 4], -links[:, 2].astype(np.int8)))]  # The plainest and shortest is the example.
    linked, examples = counted(links, LINK_STRENGTHS[links[:, 2]])
    passages = np.searchsorted(corpus.passage_starts, examples[:, 3], side="right") - 1
    spans = [corpus.passage_ids[passages], examples[:, 3] - corpus.passage_starts[passages], examples[:, 4]]
    return (
        counted(of_kinds(NESTED, NESTED, 2))[0].arrays("nested")
        | counted(both_ways(of_kinds(LISTED, LISTED, 2)))[0].arrays("listed")
        | linked.arrays("linked")
        | {"link_examples": np.column_stack(spans).astype(np.uint32)}
    )


@compiled
def _meetings(tokens: Ints, flags: Ints, starts: Ints, ends: Ints, concepts: Ints, is_noun: Ints) -> Ints:
    """Rows of (later or inner concept, earlier or outer concept, kind, first token, tokens)."""
    found = np.empty((len(starts) + 64, 5), np.uint32)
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
                if size == len(found):
                    found = np.concatenate((found, found))
                found[size, 0], found[size, 1], found[size, 2] = concepts[other], concepts[one], kind
                found[size, 3], found[size, 4] = starts[one], ends[other] - starts[one]
                size += 1
    return found[:size].copy()
