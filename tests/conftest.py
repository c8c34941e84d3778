import json
import os
import shutil
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from sqlalchemy import Engine, event

from tests import oracle_pitfalls, servers
from tests.archives import write_archive
from tests.oracle_pitfalls import CAPTURE
from workbench.cli import main
from workbench.project import Project
from workbench.store.engines.sqlite import SQLite

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ENGINES = ["sqlite", "postgresql", *["oracle"] * bool(servers.ORACLE_URL)]
event.listen(Engine, "before_execute", CAPTURE)


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("engines")
    if "engine" in metafunc.fixturenames and marker:
        metafunc.parametrize("engine", marker.args or ENGINES)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SITAC_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def fit_for_oracle(monkeypatch):
    """Fails a test that runs a statement, or stores a value, that Oracle would refuse or take otherwise."""
    insert = SQLite.insert

    def checked(self, connection, table, columns):
        CAPTURE.problems += oracle_pitfalls.of_rows(table, columns)
        insert(self, connection, table, columns)

    monkeypatch.setattr(SQLite, "insert", checked)
    yield
    problems, CAPTURE.problems = CAPTURE.problems, []
    assert not problems, "\n".join(dict.fromkeys(problems))


@pytest.fixture(scope="session")
def postgresql():
    with servers.postgresql() as server:
        yield server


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
def engine():
    """Tests that are marked `engines` get each engine's name in turn."""
    return "sqlite"


@pytest.fixture
def db(engine, tmp_path, request, numbers=count()):  # noqa: B008 (one count for all tests)
    """Where `project`, `mined` and `sitac` keep their database: a path or a URL."""
    if engine == "postgresql":
        return f"{request.getfixturevalue('postgresql').url}?schema=test_{next(numbers)}"
    return servers.empty_oracle() if engine == "oracle" else tmp_path / "test.db"


@pytest.fixture
def copy_of(db):
    """Opens `db` as a copy of a SQLite file."""

    def opened(file):
        if isinstance(db, Path):
            shutil.copy(file, db)
        else:
            with Project(file) as source:
                source.copy(db)
        return Project(db, reviewer="ann")

    return opened


@pytest.fixture
def project(db):
    with Project(db, reviewer="ann") as opened:
        yield opened


@pytest.fixture
def mined(copy_of, mined_file):
    """A project of its own on the invented archive, with pairs mined."""
    with copy_of(mined_file) as opened:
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
