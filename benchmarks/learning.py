"""A simulated reviewer works down the list, with and without learning the weights after every ten verdicts.

    python -m benchmarks.learning [--scratch FOLDER]

The reviewer accepts what the labels call a change of name, and rejects all else, unjudged pairs included.
"""

import argparse
import shutil
import time
from itertools import count
from pathlib import Path

from benchmarks import corpora, judging, workspace
from benchmarks.measure import table
from workbench.project import Project, View

BATCH = 10
GOALS = {"un-debates": 110, "state-of-the-union": 35}
PATIENCE = 2_000


def review(database: Path, true: set[tuple[str, str]], goal: int, *, learn: bool) -> tuple[int, float]:
    """The verdicts that it takes to accept that many pairs, and the slowest refit in seconds."""
    found, slowest, verdicts = 0, 0.0, count(1)
    with Project(database) as project:
        while True:
            for pair in project.pairs(View(status="unreviewed"), limit=BATCH):
                is_true, given = (pair.old, pair.new) in true, next(verdicts)
                project.curate([pair], "accepted" if is_true else "rejected")
                found += is_true
                if found == goal or given == PATIENCE:
                    return given, slowest
            if learn and 0 < found < given:
                began = time.perf_counter()
                project.learn_weights()
                slowest = max(slowest, time.perf_counter() - began)


def main() -> None:
    rows = []
    with workspace.scratch(argparse.ArgumentParser(description=__doc__)) as (_, scratch):
        for archive in corpora.ARCHIVES:
            workspace.mined(archive, scratch).close()
            true = {pair for pair, verdict in judging.judged(archive).items() if verdict == "change"}
            row = {"archive": archive, "true pairs": GOALS[archive]}
            for title, learn in (("verdicts, default weights", False), ("verdicts, learning", True)):
                copy = shutil.copy(scratch / f"{archive}.db", scratch / "reviewed.db")
                row[title], slowest = review(copy, true, GOALS[archive], learn=learn)
            rows.append(row | {"slowest refit": f"{slowest * 1000:.0f} ms"})
    table(rows)


if __name__ == "__main__":
    main()
