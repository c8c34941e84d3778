"""The default weights of the signals. `benchmarks/fit_weights.py` fits them."""

import tomllib
from functools import cache
from pathlib import Path

BIAS = "bias"
"""The weight that is added whatever the signals say."""

FILE = Path(__file__).with_name("weights.toml")


def default_weights() -> dict[str, float]:
    """For the score, which says whether a pair is a change of name: the bias, then the signals as they are shown."""
    return _tables()["score"]


def match_weights() -> dict[str, float]:
    """For comparing rivals, which is another question: if this name has a successor, which is it?"""
    return _tables()["match"]


@cache
def _tables() -> dict[str, dict[str, float]]:
    return tomllib.loads(FILE.read_text())
