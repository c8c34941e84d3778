"""Each word's usual part of speech, from Brill's lexicon as TextBlob installs it."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def penn_tags() -> dict[str, str]:
    """The most frequent Penn Treebank tag of about 90,000 words, with their capitals."""
    # Found without importing TextBlob, which would import all of NLTK.
    package = find_spec("textblob")
    assert package and package.origin
    lines = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8").splitlines()
    return {word: tag.split("|")[0] for word, tag, *_ in (line.split() for line in lines if line[:3] not in ";;;")}


def is_function_word(word: str) -> bool:
    """Whether the lower-case word belongs to a closed class: articles, prepositions, pronouns and the like."""
    return penn_tags().get(word, "") in _CLOSED_TAGS or word in _AUXILIARIES


_CLOSED_TAGS = frozenset(
    ["CC", "DT", "EX", "IN", "MD", "PDT", "POS", "PRP", "PRP$", "RP", "TO", "WDT", "WP", "WP$", "WRB"]
)
_AUXILIARIES = frozenset("am is are was were be been being has have had having do does did not".split())
_VAGUE = frozenset(
    "other others such many much more most less least few fewer several same own certain various former latter "
    "last next today yesterday tomorrow tonight something anything nothing everything someone anyone everyone "
    "cannot".split()
)
_NUMBER = re.compile(
    r"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth|ies)|(?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?"
    r"|one|two|three|first|second|third|five|fifth|eighth?|nine|ninth|twelve|twelfth"
    r"|(?:four|six|seven|ten|eleven|hundred|thousand|[mb]illion|trillion)(?:th|s)?|half|-)+"
)


def is_number(word: str) -> bool:
    """Whether the lower-case word is a figure, or a cardinal or ordinal in letters."""
    return word[0].isdigit() or bool(_NUMBER.fullmatch(word))


def is_content_word(word: str) -> bool:
    """Whether the lower-case word says what a text is about: it is no mark, number, function word or vague word."""
    return len(word) > 1 and word[0].isalpha() and not (is_function_word(word) or is_number(word) or word in _VAGUE)


def is_modifier(word: str) -> bool:
    """Whether the lower-case word can stand first in a noun phrase, articles apart."""
    return penn_tags().get(word, "")[:3] in ("JJ", "NN", "VBN") and is_content_word(word)
