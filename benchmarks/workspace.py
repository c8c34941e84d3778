"""Mined projects for the benchmarks, kept in a scratch folder so that one run can serve several."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import corpora
from benchmarks.measure import run
from benchmarks.planting import Planted, plant
from workbench.project import Project


@contextmanager
def scratch(parser: argparse.ArgumentParser) -> Iterator[tuple[argparse.Namespace, Path]]:
    parser.add_argument("--scratch", type=Path, help="keep the databases here, and reuse those that are there")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = options.scratch or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        yield options, folder


def record(folder: Path, name: str, figures: object) -> None:
    (folder / f"{name}.json").write_text(json.dumps(figures))


def recorded(folder: Path, name: str, measure: Callable[[], object]) -> Any:
    """Figures that several benchmarks need are measured once for a scratch folder."""
    if not (folder / f"{name}.json").exists():
        record(folder, name, measure())
    return json.loads((folder / f"{name}.json").read_text())


def word2vec(archive: str, folder: Path) -> dict[str, float]:
    command = (sys.executable, "-m", "benchmarks.word2vec", corpora.folder(archive, folder), corpora.gold(archive))
    return recorded(folder, f"{archive}-word2vec", lambda: json.loads(run(*command).output))


def mined(archive: str, folder: Path, files: Path | None = None) -> Project:
    project = Project(folder / f"{archive}.db")
    if project.current_run() is None:
        project.ingest(files or corpora.folder(archive, folder))
        project.mine("pairs")
    return project


def planted(archive: str, folder: Path, *, seed: int) -> tuple[Project, list[Planted]]:
    name = f"{archive}-planted-{seed}"
    made = recorded(folder, name, lambda: list(map(astuple, plant(mined(archive, folder), folder / name, seed=seed))))
    return mined(name, folder, folder / name), [Planted(*each) for each in made]
