"""What is left of a name when case, accents, hyphens, spacing and plurals are set aside."""

import re
import unicodedata

_NOT_LETTERS = re.compile(r"[\W_]+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_NUMBER_ENDING = re.compile(r"(?<=\w\w)(?:ies|ie|y|e?s+e?s?|e)\b")


def fold(text: str) -> str:
    """The letters and digits alone, in lower case and without accents."""
    if text.isascii():
        return _NOT_LETTERS.sub("", text.lower())
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSED))


def finding_key(name: str) -> str:
    """A key that a typed name shares with a stored form in either number, without a lexicon to load.

    It errs towards sharing, so whoever finds forms by it still has to choose among them.
    """
    return fold(_NUMBER_ENDING.sub("", " ".join(map(fold, name.split())))) or name


def folded_pair(old: str, new: str) -> str:
    """What a filter on either name searches."""
    return f"{fold(old)} {fold(new)}"[:1000]
