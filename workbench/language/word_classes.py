"""What each distinct word can be in a name or a noun phrase, and the key that it folds to."""

import calendar
import re
from dataclasses import dataclass

import numpy as np

from workbench.arrays import Ints
from workbench.language.folding import fold
from workbench.language.parts_of_speech import is_content_word, is_function_word, penn_tags
from workbench.language.wordnet import wordnet

# The first six are what the noun phrase grammar sees.
OTHER, NOUN, ADJECTIVE, PARTICIPLE, PREPOSITION, NAME = range(6)
# A word's part in a name, beside its class.
NO_PART, LINK, AND, THE, PARTICLE, POSSESSIVE, OWNER, TITLE, OFFICE = range(9)

HONORIFICS = frozenset("mr mrs ms dr messrs sir madam excellency majesty highness holiness prof hon".split())
TITLES = frozenset(
    "president minister secretarygeneral ambassador senator chancellor premier chairman governor pope emperor "
    "king queen prince judge".split()
)
DETERMINERS = frozenset("the a an this that these those its our their his her my your each every any no".split())

_PARTS = {
    **dict.fromkeys(["of", "on", "for", "against"], LINK),
    **dict.fromkeys(["and", "&"], AND),
    **dict.fromkeys("de du del della da do dos la le el al es bin van von der den".split(), PARTICLE),
    "the": THE,
    "'s": POSSESSIVE,
}
_OFFICES = frozenset({"government", "governments", "delegation", "embassy"})
_PREPOSITIONS = frozenset({"of", "with", "without", "for", "against"})
_CALENDAR = frozenset(name for names in (calendar.month_name, calendar.day_name) for name in names)
_CLASSES = {"NN": NOUN, "NNS": NOUN, "NNP": NOUN, "FW": NOUN, "JJ": ADJECTIVE, "JJR": ADJECTIVE}
_CLASSES |= dict.fromkeys(["VBG", "VBN", "VBD"], PARTICIPLE)
_GUESS = re.compile("(?:(?P<RB>ly)|(?P<VBN>ed)|(?P<VBG>ing)|(?P<JJ>ous|ic|al|ive|[ai]ble|ful|less)|(?P<NNS>[^su]s))$")
_PLURALS = (("ies", "y"), ("s", ""), ("es", ""), ("men", "man"))


@dataclass(frozen=True)
class WordClasses:
    classes: Ints
    parts: Ints
    keys: list[str]
    """Folded and singular. A phrase's key is its words' keys end to end, so spacing and hyphens do not matter."""
    apart: list[bool]
    """Whether, standing alone, it is a name that must not fold into the common word of the same key."""
    common: list[bool]
    """Whether, standing alone, it is a common word, with a capital or without."""


def word_classes(words: list[str], counts: Ints, determined: Ints) -> WordClasses:
    """Classify true-cased words, given how often each occurs and how often it follows a determiner."""
    rates = dict(zip(words, (determined / np.maximum(counts, 1)).tolist(), strict=True))
    present = {fold(word) for word in words}
    classes, parts, keys = [], [], []
    for word in words:
        lower = word.lower()
        if word == lower:
            tag = _tag(word)
            # The lexicon calls "need" a verb, but an archive that says "the need" knows better.
            tag = {"VB": "NN", "VBP": "NN", "VBZ": "NNS"}.get(tag, tag) if rates[word] > 0.15 else tag
            common = _CLASSES.get(tag, OTHER) if is_content_word(word) else OTHER
            classes.append(PREPOSITION if word in _PREPOSITIONS else common)
            parts.append(_PARTS.get(word, NO_PART))
        else:
            classes.append(NAME if _can_be_name(word) else OTHER)
            is_noun = penn_tags().get(lower, "") in ("NN", "NNS")
            is_title = fold(word) in TITLES
            parts.append(TITLE if is_title else OFFICE if lower in _OFFICES else OWNER if is_noun else NO_PART)
        keys.append(_key(word, present, is_noun=classes[-1] == NOUN))

    # How each common word behaves, to tell Government (the same word) from Turkey and WHO (not).
    commons = {
        key: rates[word] if word in rates and of_class != OTHER else None
        for _, word, key, of_class in sorted(zip(counts.tolist(), words, keys, classes, strict=True))
        if word.islower() and _is_ordinary(word)
    }
    apart = [
        of_class == NAME and key in commons and _is_own_name(word, rates[word], commons[key])
        for word, key, of_class in zip(words, keys, classes, strict=True)
    ]
    is_common = [key in commons and not is_apart for key, is_apart in zip(keys, apart, strict=True)]
    return WordClasses(np.array(classes, np.uint8), np.array(parts, np.uint8), keys, apart, is_common)


def _tag(word: str) -> str:
    known = penn_tags()
    for spelling in (word, word.replace("-", ""), word.rpartition("-")[2]):
        if spelling in known and not is_function_word(spelling):
            return known[spelling]
    return str(guess.lastgroup) if (guess := _GUESS.search(word)) else "NN"


def _can_be_name(word: str) -> bool:
    if not word[0].isalpha() or word in _CALENDAR or fold(word) in HONORIFICS or len(fold(word)) < 2:
        return False
    stem = word.lower().partition("'")[0] if word[0].isupper() else word
    # A long preposition that is also an adjective can open a name: Near East, Under Secretary.
    opens_name = len(stem) > 3 and penn_tags().get(stem) == "IN" and stem in wordnet().known
    return word.isupper() or opens_name or not is_function_word(stem)


def _is_ordinary(word: str) -> bool:
    """Whether a lower-case word is English, rather than a name that lost its capital."""
    return word in wordnet().known or not penn_tags().get(word, "NNP").startswith("NNP")


def _is_own_name(word: str, rate: float, common_rate: float | None) -> bool:
    if word.isupper() and len(word) <= 5:
        return True
    if common_rate is None or word.title() in wordnet().known:
        return True
    # A common noun keeps its articles when it is capitalised; a name goes without.
    return not word.isupper() and rate < common_rate / 2


def _key(word: str, present: set[str], *, is_noun: bool) -> str:
    """The word folded and in the singular; a hyphenated word part by part, as if it had spaces."""
    key, lower, known = fold(word), word.lower(), penn_tags()
    if word == lower:
        plural = _tag(word) == "NNS" or (is_noun and _tag(word) == "VBZ")
    else:
        plural = not word.isupper() and (known.get(word) == "NNPS" or known.get(lower) == "NNS" or word[:-1].isupper())
    if plural and (singular := _singular(key, present)) != key:
        return singular
    if "-" in word.strip("-") and key not in known:
        return "".join(_key(part, present, is_noun=is_noun) for part in word.split("-") if part)
    return key


def _singular(key: str, present: set[str]) -> str:
    if irregular := wordnet().irregular.get(("n", key)):
        return fold(irregular)
    stems = [key.removesuffix(ending) + base for ending, base in _PLURALS if key.endswith(ending) and len(key) > 3]
    nouns = (stem for stem in stems if penn_tags().get(stem) == "NN")
    return next(nouns, None) or next((stem for stem in stems if stem in present), key)
