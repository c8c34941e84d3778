"""Model-labelled judgements of listed pairs.

`change` is one thing whose name changed; `same` is one thing under a mere synonym or in another house style; `no` is
two things. Pairs are judged from a list in alphabetical order, without their scores.
"""

from pathlib import Path

from workbench.archive.sheets import read_columns

LABELS = Path(__file__).with_name("labels")


def judged(archive: str) -> dict[tuple[str, str], str]:
    rows = read_columns(LABELS / f"{archive}-judged.csv", "old", "new", "verdict")
    return {(old, new): verdict for _, (old, new, verdict) in rows}
