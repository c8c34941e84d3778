"""The features that work on a mined project, each as a command, as a call, and as keys in the workbench.

    python -m benchmarks.features FOLDER OLD NEW

prints the seconds of each call on the database SITAC_DB: of the first, and the median of three more.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from workbench.project import Project, View

Keys = tuple[str, str]
"""What is typed, and the text that answers it."""


@dataclass(frozen=True)
class Feature:
    name: str
    command: list[object]
    call: Callable[[Project], object]
    keys: tuple[Keys, ...] = ()
    """From the Pairs tab. The last is timed."""
    back: tuple[str, ...] = ()
    """The keys that lead back there."""


def features(folder: Path, old: str, new: str) -> list[Feature]:
    """On a pair that the project proposes."""
    file, query = folder / "export.csv", "SELECT kind, count(*) AS howmany FROM ranked_pairs GROUP BY kind"
    return [
        Feature("list pairs", ["pairs"], lambda p: p.pairs(limit=40), (("g", "›"),)),
        Feature(
            "filter",
            ["pairs", "--text", new[:3]],
            lambda p: p.pairs(View(text=new[:3]), limit=40),
            ((f"/{new[:3]}", ""), ("\r", f"“{new[:3]}”")),
            ("/\x15\r",),
        ),
        Feature(
            "sort",
            ["pairs", "--sort", "link"],
            lambda p: p.pairs(View(sort="link"), limit=40),
            (("olink", "Sort by"), ("\r", "by link")),
            ("oscore", "\r"),
        ),
        Feature("evidence", ["explain", old, new], lambda p: p.evidence(old, new), (("\r", "Used by"),), ("\x1b",)),
        Feature(
            "look up", ["lookup", old], lambda p: p.lookup(old), ((f"l{old}", ""), ("\r", "Later names")), ("\x1b",)
        ),
        Feature("accept", ["accept", old, new], lambda p: p.judge(old, new, "accepted"), (("a", "Accepted"),)),
        Feature("undo", ["undo"], lambda p: p.undo(), (("u", "Undid"),)),
        Feature("redo", ["redo"], lambda p: p.redo(), (("U", "Redid"),)),
        Feature("translate", ["translate", new], lambda p: p.translate(new)),
        Feature(
            "search",
            ["search", new],
            lambda p: p.search(new),
            (("4", ""), (f"/{new}", ""), ("\r", "passages ·")),
            ("1",),
        ),
        Feature(
            "concept rules", ["rules", "concepts"], lambda p: p.concept_rules(limit=40), (("2", "by strength"),), ("1",)
        ),
        Feature(
            "passage rules", ["rules", "passages"], lambda p: p.passage_rules(limit=40), (("3", " rules"),), ("1",)
        ),
        Feature(
            "documents", ["documents", "--limit", 40], lambda p: p.documents(limit=40), (("D", ".txt"),), ("\x1b",)
        ),
        Feature(
            "export accepted pairs",
            ["export", "csv", "-o", file, "--force"],
            lambda p: p.export("csv", file, replace=True),
        ),
        Feature(
            "export the log",
            ["export", "log", "-o", file, "--force"],
            lambda p: p.export_listing("log", file, replace=True),
        ),
        Feature("plan an import", ["import", file, "--dry-run"], lambda p: p.plan_import(file)),
        Feature(
            "SQL", ["sql", query], lambda p: p.sql(query), (("6", ""), (f"e\x15{query}", ""), ("\r", " rows")), ("1",)
        ),
    ]


def main(folder: str, old: str, new: str) -> None:
    seconds = {}
    with Project(os.environ["SITAC_DB"]) as project:
        for feature in features(Path(folder), old, new):
            times = []
            for _ in range(4):
                began = time.perf_counter()
                feature.call(project)
                times.append(time.perf_counter() - began)
            seconds[feature.name] = (times[0], median(times[1:]))
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
