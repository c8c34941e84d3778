import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from workbench.errors import WorkbenchError
from workbench.project import Project, View
from workbench.store import bulk
from workbench.store.tables import metadata
from workbench.store.tables.runs import concept_counts


def change(path, statement):
    with sqlite3.connect(path) as connection:
        connection.execute(statement)
    connection.close()


def run_ids(project):
    """Of every row in the tables that belong to runs."""
    derived = [table.name for table in metadata.tables.values() if table.info.get("derived")]
    return {row[0] for name in derived for row in project.sql(f"SELECT DISTINCT run_id FROM {name}")[1]}


def test_a_database_from_a_newer_version_is_refused_untouched(db):
    Project(db).close()
    change(db, "UPDATE alembic_version SET version_num = '9999'")
    before = db.read_bytes()
    with pytest.raises(WorkbenchError, match="newer version"):
        Project(db)
    assert db.read_bytes() == before


@pytest.mark.parametrize("content", ["text", "foreign"])
def test_a_file_that_is_not_ours_is_refused_untouched(db, content):
    if content == "text":
        db.write_text("Dear diary, " * 100)
    else:
        change(db, "CREATE TABLE recipes (name TEXT)")
    before = db.read_bytes()
    with pytest.raises(WorkbenchError, match=r"not a database|another program's"):
        Project(db)
    assert db.read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM steps",
        "DROP TABLE steps",
        "PRAGMA user_version = 3",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "WITH x AS (SELECT 1) DELETE FROM entries",
        "SELECT 1; DELETE FROM steps",
    ],
)
def test_a_query_cannot_write(mined, statement, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mined.judge("Velmora", "Ashkent", "accepted")
    with pytest.raises(WorkbenchError):
        mined.sql(statement)
    assert mined.undo() == "Undid: Accepted Velmora → Ashkent"
    assert [path.name for path in tmp_path.glob("*.db")] == ["test.db"]


def test_a_database_on_a_network_drive_uses_no_write_ahead_log(db, monkeypatch):
    def journal():
        Project(db).close()
        with closing(sqlite3.connect(db)) as connection:
            return connection.execute("PRAGMA journal_mode").fetchone()[0]

    assert journal() == "wal"
    mounts = [SimpleNamespace(mountpoint="/", fstype="ext4"), SimpleNamespace(mountpoint=str(db.parent), fstype="nfs4")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    assert journal() == "delete"


def test_verdicts_are_saved_all_through_a_long_load(mined):
    rows = {"run_id": 99, "concept_id": np.arange(400_000), "period": 0, "mentions": 1}
    loading = threading.Thread(target=bulk.load, args=(mined.database, concept_counts, rows))
    loading.start()
    loaded_at_each_verdict = set()
    while loading.is_alive():
        mined.judge("Velmora", "Ashkent", "accepted")
        loaded_at_each_verdict.add(mined.sql("SELECT max(concept_id) FROM concept_counts WHERE run_id = 99")[1][0])
    assert len(loaded_at_each_verdict) > 4
    assert mined.sql("SELECT count(*) FROM concept_counts WHERE run_id = 99")[1] == [(400_000,)]
    bulk.clear(mined.database, concept_counts, 99)
    assert 99 not in run_ids(mined)


def test_a_run_is_invisible_until_complete_and_leaves_nothing_if_interrupted(mined):
    before, stored = mined.pairs(), run_ids(mined)

    def review_then_interrupt(stage, done, total):
        if stage == "Storing pairs":
            assert mined.pairs() == before
            mined.judge("Velmora", "Ashkent", "accepted")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mined.mine("pairs", progress=review_then_interrupt)
    assert [(run["status"], run["current"]) for run in mined.runs()] == [("cancelled", False), ("complete", True)]
    assert run_ids(mined) == stored
    assert mined.count_pairs(View(status="accepted")) == 1


def test_a_killed_run_shows_as_failed_and_the_next_one_clears_its_rows(mined, db):
    script = (
        "import os, sys; from workbench.project import Project\n"
        "Project(sys.argv[1]).mine('pairs', "
        "progress=lambda stage, *_: stage == 'Storing pairs' and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", script, db], check=False).returncode == -signal.SIGKILL
    killed = mined.runs()[0]
    assert (killed["status"], killed["id"] in run_ids(mined)) == ("failed", True)
    mined.mine("pairs")
    assert killed["id"] not in run_ids(mined)
