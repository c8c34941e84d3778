"""How quickly the workbench answers, in a real pseudo-terminal: `python -m benchmarks.workbench`.

A time runs from writing a key to reading the text that answers it. It is measured on the UN debates and on a million
pairs, at rest and throughout a run that mines the same database.
"""

import argparse
import sys
from collections import defaultdict
from itertools import cycle
from statistics import median

import numpy as np

from benchmarks import workspace
from benchmarks.measure import table
from benchmarks.million import inflated
from benchmarks.terminal import Response, Terminal
from workbench.project import SORTS, Project

WIDE, NARROW = (160, 48), (80, 24)
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Pairs")
Empty().run()
"""
TEXTS = "republic an burkina nation union of develop er africa peace council west state people south rights".split()
EVIDENCE = "mention"


def opened(project: Project, size: tuple[int, int] = WIDE) -> Terminal:
    return Terminal(sys.executable, "-m", "workbench", "--db", project.database.path, size=size)


def starting(project: Project) -> dict[str, object]:
    """Medians of five."""
    empty, painted, listed, explained = [], [], [], []
    for _ in range(5):
        with Terminal(sys.executable, "-c", EMPTY_APP, size=WIDE) as terminal:
            empty.append(terminal.wait("Pairs", silence=0).seconds)
        with opened(project) as terminal:
            for seconds, text in ((painted, "Pairs"), (listed, "by score"), (explained, EVIDENCE)):
                seconds.append(terminal.wait(text, silence=0).seconds)
    return {
        "database": project.name,
        "pairs": f"{project.count_pairs():,}",
        "empty app, s": median(empty),
        "first paint, s": median(painted),
        "ratio": median(painted) / median(empty),
        "rows, s": median(listed),
        "evidence, s": median(explained),
    }


def one_round(terminal: Terminal, text: str, year: int, sort: str) -> dict[str, list[Response]]:
    """Moves and verdicts, then a filter by text, one by date and a sort, each from the whole list and back to it."""
    timed = {
        "move": [terminal.send("j", "›", EVIDENCE) for _ in range(12)],
        "verdict": [terminal.send("r", "Rejected", EVIDENCE) for _ in range(6)],
    }
    terminal.send("u" * 6, "Undid", silence=0.2)
    terminal.send(f"/{text}", text[-1])
    timed["filter"] = [terminal.send("\r", f"“{text}”")]
    terminal.send("/\x15\r", "by score")
    terminal.send("f" + "\x1b[B" * 3 + str(year), "Filter")
    timed["filter"].append(terminal.send("\r", f"· from {year}"))
    terminal.send("\x1b", "pairs · by score")
    terminal.send(f"o{sort}", "Sort by")
    timed["sort"] = [terminal.send("\r", f"by {sort}")]
    terminal.send("oscore", "Sort by")
    terminal.send("\r", "by score")
    return timed


def reviewing(project: Project, size: tuple[int, int], *, mining: bool) -> dict[str, object]:
    timed, before = defaultdict(list), project.current_run()
    project.curate(project.pairs(offset=1000, limit=300), "rejected")  # As after some hours of work.
    with opened(project, size) as terminal:
        terminal.wait(EVIDENCE, silence=0.3)
        if mining:
            project.start_job("pairs")
        for done, (text, sort) in enumerate(zip(cycle(TEXTS), cycle(SORTS[1:]))):
            found = one_round(terminal, text, 1950 + done % 15 * 5, sort)
            if project.current_run() != before:  # The last round listed the new run.
                break
            for name, responses in found.items():
                timed[name] += responses
            if mining and project.activity().status == "failed":
                raise SystemExit(project.activity().message)
            if not mining and done == (5 if size == WIDE else 1):
                break
    project.undo()
    if project.current_run() != before:
        project.delete_run(project.current_run())
    ms = {name: np.array([each.seconds for each in responses]) * 1000 for name, responses in timed.items()}
    sent = np.array([len(each.output) for each in timed["move"]]) / 1000
    return {
        "database": project.name,
        "terminal": "{}x{}".format(*size),
        "mining": "yes" if mining else "no",
        "moves": len(sent),
        "move p95, ms": round(np.percentile(ms["move"], 95)),
        "verdict p95, ms": round(np.percentile(ms["verdict"], 95)),
        **{
            f"{name} median / worst, ms": f"{np.median(ms[name]):.0f} / {ms[name].max():.0f}"
            for name in ("filter", "sort")
        },
        "KB a move, mean / worst": f"{sent.mean():.1f} / {sent.max():.1f}",
    }


def at_worst(project: Project) -> dict[str, object]:
    """The slowest of all orders; and a filter under weights of the analyst's own, for which no index is of use."""
    with opened(project) as terminal:
        terminal.wait(EVIDENCE, silence=0.3)
        sorts = {}
        for sort in (*SORTS[1:], SORTS[0]):
            terminal.send(f"o{sort}", "Sort by")
            sorts[sort] = terminal.send("\r", f"by {sort}").seconds
        project.set_weight(SORTS[5], 1)
        terminal.send("f\x1b[B ", "[rename]")
        seconds = terminal.send("\r", "· rename").seconds
    project.undo()
    slowest = max(sorts, key=sorts.__getitem__)
    return {
        "database": project.name,
        "orders over 300 ms": f"{sum(each > 0.3 for each in sorts.values())} of {len(sorts)}",
        "slowest, ms": f"{sorts[slowest] * 1000:.0f} ({slowest})",
        "filter under changed weights, ms": round(seconds * 1000),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["rest", "mining"], help="measure only at rest, or only during a run")
    with (
        workspace.scratch(parser) as (options, folder),
        workspace.mined("un-debates", folder) as debates,
        inflated(debates, folder / "million.db") as million,
    ):
        if options.only != "mining":
            table([starting(project) for project in (debates, million)])
            cases = [(debates, NARROW), (debates, WIDE), (million, WIDE)]
            table([reviewing(project, size, mining=False) for project, size in cases])
            table([at_worst(project) for project in (debates, million)])
        if options.only != "rest":
            table([reviewing(project, WIDE, mining=True) for project in (debates, million)])


if __name__ == "__main__":
    main()
