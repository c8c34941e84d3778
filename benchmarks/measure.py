"""Timing a whole process, and printing figures."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the resident memory of the process and its children together."""
    output: str


def run(*command: object) -> Cost:
    began = time.perf_counter()
    process = psutil.Popen([str(part) for part in command], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    peak = 0
    while True:
        try:
            output, errors = process.communicate(timeout=0.05 if time.perf_counter() < began + 2 else 0.25)
            break
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{errors}")
    return Cost(time.perf_counter() - began, peak / 2**20, output)


def sitac(database: str | Path, *arguments: object) -> Cost:
    return run(sys.executable, "-m", "workbench", "--db", database, *arguments)


def table(rows: list[dict[str, object]]) -> None:
    """Print the rows in Markdown."""
    lines = [list(rows[0]), ["---"] * len(rows[0])]
    lines += [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row.values()] for row in rows]
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), end="\n\n", flush=True)
