"""What is left of a name when case, accents, hyphens, spacing and plurals are set aside."""

import re
import unicodedata

_NOT_LETTERS = re.compile(r"[\W_]+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_WORD_BREAK = re.compile(r"[\s-]+")
_PLURAL_ENDING = re.compile(r"(?:(?<=ss|ch|sh|.x|.z)es|(?<=\w\w[^s])s)\b")


def fold(text: str) -> str:
    """The letters and digits alone, in lower case and without accents."""
    if text.isascii():
        return text.lower() if text.isalnum() else _NOT_LETTERS.sub("", text.lower())
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSED))


def finding_key(name: str) -> str:
    """A key that a typed name shares with a stored form in either number, without a lexicon to load.

    It errs towards sharing, so whoever finds forms by it still has to choose among them.
    """
    singular = _PLURAL_ENDING.sub("", " ".join(map(fold, _WORD_BREAK.split(name)))) + " "
    return singular.replace("ie ", "y ").replace(" ", "") or name


def folded_pair(old: str, new: str) -> str:
    """What a filter on either name searches."""
    return f"{fold(old)} {fold(new)}"[:1000]
