"""Timing the features through the command line, Python and the workbench."""

import json
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks import measure
from benchmarks.features import features
from benchmarks.terminal import Terminal
from workbench.project import Project

PARTS = ("pairs", "rules", "passages")
BUILDING = """
import sys
from workbench.project import Project
with Project(sys.argv[1]) as project:
    project.ingest(sys.argv[2])
    project.mine()
"""


def reviewing(database: str | Path, folder: Path) -> list[dict[str, object]]:
    """A row for each feature, on the best pair of a mined project. The verdicts are withdrawn afterwards."""
    with Project(database) as project:
        best = project.pairs(limit=1)[0]
    every = features(folder, best.old, best.new)
    rounds = [[measure.sitac(database, *feature.command) for feature in every] for _ in range(3)]
    python = measure.run(
        "env", f"SITAC_DB={database}", sys.executable, "-m", "benchmarks.features", folder, best.old, best.new
    )
    calls, keyed = json.loads(python.output), {}
    with _workbench(database) as terminal:
        opening = terminal.wait("mention", silence=0.5).seconds
        for feature in every:
            for keys, answer in feature.keys:
                keyed[feature.name] = round(1000 * terminal.send(keys, answer, silence=0.3).seconds)
            for keys in feature.back:
                terminal.send(keys, silence=0.3)
        held = psutil.Process(terminal.process.pid).memory_info().rss / 2**20
    with Project(database) as project:
        project.curate([best], "unreviewed")
    rows: list[dict[str, object]] = [
        {
            "feature": feature.name,
            "command, s": median(cost.seconds for cost in costs),
            "its MB": round(max(cost.megabytes for cost in costs)),
            "Python, first and later ms": "{:.0f}, {:.0f}".format(*(1000 * each for each in calls[feature.name])),
            "workbench, first ms": keyed.get(feature.name, ""),
        }
        for feature, *costs in zip(every, *rounds, strict=True)
    ]
    totals = ("all of these", "", "", f"{python.megabytes:.0f} MB", f"opens in {opening:.1f} s, {held:.0f} MB")
    return [*rows, dict(zip(rows[0], totals, strict=True))]


def built_by_commands(database: str | Path, files: Path) -> dict[str, measure.Cost]:
    costs = {"ingest": measure.sitac(database, "ingest", files)}
    return costs | {f"mine {part}": measure.sitac(database, "mine", part) for part in PARTS}


def built_by_python(database: str | Path, files: Path) -> float:
    return measure.run(sys.executable, "-c", BUILDING, database, files).seconds


def built_by_workbench(database: str | Path, files: Path) -> float:
    """The seconds from naming the archive until all parts are mined."""
    with _workbench(database) as terminal:
        terminal.wait("archive", silence=0.5)
        terminal.send(str(files), silence=0.5)
        began = time.perf_counter()
        terminal.send("\r", silence=0)
        terminal.wait("The run is complete", silence=0, patience=3600)
        return time.perf_counter() - began


def _workbench(database: str | Path) -> Terminal:
    return Terminal(sys.executable, "-m", "workbench", "--db", database, size=(160, 48))
