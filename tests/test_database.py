import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tests.servers import execute
from tests.trials import run_ids
from workbench.errors import WorkbenchError
from workbench.project import Project, View
from workbench.store import bulk
from workbench.store.tables.runs import concept_counts

pytestmark = pytest.mark.engines


def test_a_database_from_a_newer_version_is_refused_untouched(db, engine):
    Project(db).close()
    execute(db, "UPDATE alembic_version SET version_num = '9999'")
    before = engine == "sqlite" and db.read_bytes()
    with pytest.raises(WorkbenchError, match="newer version"):
        Project(db)
    assert execute(db, "SELECT * FROM alembic_version") == [("9999",)]
    assert not before or db.read_bytes() == before


@pytest.mark.engines("postgresql")
def test_a_schema_that_is_not_ours_is_refused_untouched(db):
    execute(db, f"CREATE SCHEMA {db.rpartition('=')[2]} CREATE TABLE recipes (name TEXT)")
    with pytest.raises(WorkbenchError, match="another program's"):
        Project(db)
    assert execute(db, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()") == [("recipes",)]


@pytest.mark.engines("sqlite")
@pytest.mark.parametrize("content", ["text", "foreign"])
def test_a_file_that_is_not_ours_is_refused_untouched(db, content):
    if content == "text":
        db.write_text("Dear diary, " * 100)
    else:
        execute(db, "CREATE TABLE recipes (name TEXT)")
    before = db.read_bytes()
    with pytest.raises(WorkbenchError, match=r"not a database|another program's"):
        Project(db)
    assert db.read_bytes() == before


WRITING = [
    "DELETE FROM steps",
    "DROP TABLE steps",
    "WITH x AS (SELECT 1) DELETE FROM entries",
    "WITH x AS (DELETE FROM steps RETURNING id) SELECT * FROM x",
    "SELECT 1; DELETE FROM steps",
    "SELECT 1; COMMIT; DELETE FROM steps",
    "SELECT * INTO stolen FROM steps",
    "SELECT * FROM steps FOR UPDATE",
    "SELECT set_config('transaction_read_only', 'off', false)",
    "PRAGMA user_version = 3",
    "ATTACH 'other.db' AS other",
    "VACUUM INTO 'copy.db'",
    "-- nothing",
]


def test_a_query_cannot_write(mined, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mined.judge("Velmora", "Ashkent", "accepted")
    for statement in WRITING:
        with pytest.raises(WorkbenchError, match="only SELECT" if statement in WRITING[:2] else "failed"):
            mined.sql(statement)
    assert mined.undo() == "Undid: Accepted Velmora → Ashkent"
    assert {path.name for path in tmp_path.glob("*.db")} <= {"test.db"}


def test_a_query_is_taken_as_typed_and_gives_plain_values(mined):
    query = "SELECT count(*) AS n, avg(passage_count) AS n, ':a %s ?' AS t FROM documents WHERE name LIKE '%1960%';"
    assert mined.sql(query, limit=2**40)[1] == [(5, 5, ":a %s ?")]
    assert mined.sql("SELECT id FROM passages", limit=0)[1] == []


@pytest.mark.engines("sqlite")
def test_a_database_on_a_network_drive_uses_no_write_ahead_log(db, monkeypatch):
    def journal():
        Project(db).close()
        with closing(sqlite3.connect(db)) as connection:
            return connection.execute("PRAGMA journal_mode").fetchone()[0]

    assert journal() == "wal"
    mounts = [SimpleNamespace(mountpoint="/", fstype="ext4"), SimpleNamespace(mountpoint=str(db.parent), fstype="nfs4")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    assert journal() == "delete"


@pytest.mark.engines("sqlite")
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
