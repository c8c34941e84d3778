"""Sentence boundaries, by NLTK's Punkt with a fixed list of abbreviations in place of a downloaded model."""

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from threading import Lock
from typing import Any

_ABBREVIATIONS = (
    "mr mrs ms dr st ste mt prof gen rev hon messrs jr sr no nos art para vol pp inc ltd co corp vs etc e.g i.e "
    "u.s u.k u.n u.s.a u.s.s.r a.m p.m jan feb aug sept oct nov dec"
)
_IMPORTING = Lock()


def sentences(text: str) -> list[str]:
    """The text's sentences, in order."""
    return list(_splitter().tokenize(text))


@cache
def _splitter() -> Any:
    with _IMPORTING:
        punkt = import_module("nltk.tokenize.punkt") if "nltk" in sys.modules else _punkt_alone()
    parameters = punkt.PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return punkt.PunktSentenceTokenizer(parameters)


def _punkt_alone() -> Any:
    """Punkt's module without the `__init__` of its packages, which imports all of NLTK and much of SciPy.

    That takes longer than a small ingest. Nothing is left behind, so a later `import nltk` works as usual.
    """
    try:
        within = None
        for name in ("nltk", "nltk.tokenize"):
            package = PathFinder.find_spec(name, within)
            assert package
            sys.modules[name], within = module_from_spec(package), package.submodule_search_locations
        return import_module("nltk.tokenize.punkt")
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "nltk"]:
            del sys.modules[name]
