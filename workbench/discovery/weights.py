"""The default weight of each signal. `benchmarks/fit_weights.py` fits them."""

import tomllib
from functools import cache
from pathlib import Path

BIAS = "bias"
"""The weight that is added whatever the signals say."""


@cache
def default_weights() -> dict[str, float]:
    """The bias, then the signals in the order that they are shown."""
    return tomllib.loads(Path(__file__).with_name("weights.toml").read_text())
