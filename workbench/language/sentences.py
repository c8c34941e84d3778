"""Sentence boundaries, by NLTK's Punkt with a fixed list of abbreviations in place of a downloaded model."""

from functools import cache
from typing import Any

ABBREVIATIONS = (
    "mr mrs ms dr st ste mt prof gen rev hon messrs jr sr no nos art para vol pp inc ltd co corp vs etc e.g i.e "
    "u.s u.k u.n u.s.a u.s.s.r a.m p.m jan feb aug sept oct nov dec"
)


def sentences(text: str) -> list[str]:
    """The text's sentences, in order."""
    return list(_splitter().tokenize(text))


@cache
def _splitter() -> Any:
    # Late, because importing NLTK takes longer than a small ingest, and few paragraphs need cutting.
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters)
