import json
import shutil
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tests.archives import write_archive
from workbench.cli import main
from workbench.project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("archive") / "speeches")


@pytest.fixture(scope="session")
def mined_file(tmp_path_factory, archive):
    path = tmp_path_factory.mktemp("mined") / "mined.db"
    with Project(path) as project:
        project.ingest(archive)
        project.mine("pairs")
    return path


@pytest.fixture
def db(tmp_path):
    """Where `project`, `mined` and `sitac` keep their database."""
    return tmp_path / "test.db"


@pytest.fixture
def project(db):
    with Project(db, reviewer="ann") as opened:
        yield opened


@pytest.fixture
def mined(db, mined_file):
    """A project of its own on the invented archive, with pairs mined."""
    shutil.copy(mined_file, db)
    with Project(db, reviewer="ann") as opened:
        yield opened


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def sitac(db, capsys, monkeypatch):
    """Runs the command line in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sitac", "--db", str(db), "--reviewer", "ann", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run
