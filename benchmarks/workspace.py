"""Mined projects for the benchmarks, kept in a scratch folder so that one run can serve several."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora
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


def mined(archive: str, folder: Path, files: Path | None = None) -> Project:
    project = Project(folder / f"{archive}.db")
    if project.current_run() is None:
        project.ingest(files or corpora.folder(archive, folder))
        project.mine("pairs")
    return project


def planted(archive: str, folder: Path, *, seed: int) -> tuple[Project, list[Planted]]:
    name = f"{archive}-planted-{seed}"
    record = folder / f"{name}.json"
    if not record.exists():
        record.write_text(
            json.dumps([astuple(each) for each in plant(mined(archive, folder), folder / name, seed=seed)])
        )
    return mined(name, folder, folder / name), [Planted(*each) for each in json.loads(record.read_text())]
