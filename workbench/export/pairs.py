"""The curated table of pairs."""

from collections.abc import Sequence
from dataclasses import astuple, fields, replace
from typing import IO

from workbench.export.delimited import write_csv
from workbench.store.pairs import Pair


def write_pairs(file: IO[str], pairs: Sequence[Pair]) -> None:
    rounded = (replace(pair, score=pair.score and round(pair.score, 4)) for pair in pairs)
    write_csv(file, [field.name for field in fields(Pair)], map(astuple, rounded))
