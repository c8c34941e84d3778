"""What is particular to a project on a server: its password, its connection, and moving in and out."""

import os
from threading import Timer

import psutil
import pytest
from pytest import approx

from benchmarks.postgresql import SECRET, free_port
from tests import servers
from tests.test_passage_rules import write
from workbench.errors import WorkbenchError
from workbench.project import SORTS, Project, View
from workbench.runs import background
from workbench.settings import read_settings
from workbench.store import log, runs
from workbench.store.engines.address import Address
from workbench.store.engines.oracle import is_query
from workbench.store.tables import metadata

on_postgresql = pytest.mark.engines("postgresql")
on_servers = pytest.mark.engines("postgresql", *["oracle"] * bool(servers.ORACLE_URL))


def contents(project):
    tables = metadata.tables.values()
    with project.database.read() as connection:
        return {table.name: connection.execute(table.select().order_by(*table.primary_key)).all() for table in tables}


def drop_connections(db):
    servers.execute(db, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'sitac'")


@on_servers
def test_a_server_gives_the_same_results_as_a_file(project, archive, tmp_path):
    subjects = write(tmp_path / "subjects")
    with Project(tmp_path / "file.db") as file:
        for each in (project, file):
            each.ingest(archive, subjects)
            each.mine(settings=read_settings(assignments=["pairs.most=400"]))
            each.judge("a", "B", "unsure", as_typed=True)
        for sort in SORTS:
            ours, theirs = (each.pairs(View(sort=sort)) for each in (project, file))
            assert [(pair.old, pair.new) for pair in ours] == [(pair.old, pair.new) for pair in theirs]
        assert [pair.score for pair in ours] == approx([pair.score for pair in theirs], abs=1e-9)
        assert project.concept_rules() == file.concept_rules() != []
        assert project.passage_rules() == file.passage_rules() != []
        assert project.search("Velmora copper") == file.search("Velmora copper")


@on_servers
def test_a_project_goes_to_a_server_and_back_unchanged(sitac, db, archive, tmp_path):
    with Project(tmp_path / "first.db") as first:
        first.ingest(archive)
        first.mine()
        first.judge("Upper Tarsk", "Doru Bané", "accepted", note="a\\b\t'c' 100%\n😀 \\N")
        first.judge("Velmora", "Ashkent", "rejected")
        first.undo()
        first.copy(db)
        assert "150 documents and 3 steps" in sitac("copy", tmp_path / "back.db").err
        with Project(tmp_path / "back.db") as back:
            ours, theirs = contents(first), contents(back)
        # Oracle keeps times to the second.
        timed = ("steps", "curations", "runs") if db == servers.ORACLE_URL else ()
        assert [name for name in ours if ours[name] != theirs[name] and name not in timed] == []
        assert sitac("accept", "Velmora", "Ashkent").code == sitac("mine", "pairs").code == 0
        with pytest.raises(WorkbenchError, match="holds a project already"):
            first.copy(db)


@pytest.mark.engines
def test_a_copy_is_undone_if_a_verdict_would_be_left_behind(db, mined_file, tmp_path):
    def review(stage, done, total):
        if done == total - 1:
            source.judge("Velmora", "Ashkent", "accepted")

    with Project(mined_file) as original:
        original.copy(tmp_path / "source.db")
    with Project(tmp_path / "source.db") as source, pytest.raises(WorkbenchError, match="changed while"):
        source.copy(db, progress=review)
    with Project(db) as target:
        assert (target.documents(), target.runs()) == ([], [])


@on_postgresql
def test_a_password_comes_from_the_environment_and_is_sent_to_no_other_database(db, monkeypatch):
    bare = db.replace(f":{SECRET}", "")
    with pytest.raises(WorkbenchError, match=r"Cannot connect.*password in SITAC_DB_PASSWORD"):
        Project(bare)
    monkeypatch.setenv("SITAC_DB_PASSWORD", SECRET)
    with Project(bare) as project:
        with pytest.raises(WorkbenchError, match="password in SITAC_TARGET_PASSWORD"):
            project.copy(f"{bare}_copy")
        with pytest.raises(WorkbenchError, match="password in SITAC_TARGET_PASSWORD"):
            project.export_table(bare, "names")
        monkeypatch.setenv("SITAC_TARGET_PASSWORD", SECRET)
        assert project.copy(f"{bare}_copy")["archive_state"] == 1


@on_postgresql
def test_a_background_job_gets_the_password_unseen(mined):
    mined.start_job("rules")
    (job,) = [child for child in psutil.Process().children() if "workbench.runs.background" in child.cmdline()]
    assert SECRET not in " ".join(job.cmdline())
    while mined.activity().status == "running":
        psutil.wait_procs([job], 0.1)
    assert mined.activity().status == "complete"
    assert SECRET not in repr(contents(mined)) + mined.name


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("postgresql://ann:{}@127.0.0.1:{port}/names", "Cannot connect to postgresql://ann@127.0.0.1"),
        ("postgres://ann@127.0.0.1:{port}/names?password={}", "Cannot connect"),
        ("postgresql://ann@127.0.0.1:{port}/names?sslpassword={}", "Cannot connect"),
        ("postgresql://ann:{}@127.0.0.1:{port}/names?sslmoode=require", "sslmoode"),
        ("postgresql://ann:pa@{}@127.0.0.1:{port}/names", "%40"),
        ("postgresql://ann:{}/names", "no URL"),
        ("postgresql:/ann:{}@127.0.0.1/names", "no URL"),
        ("host=127.0.0.1 password={}", "no URL"),
        ("ann/{}@127.0.0.1/names", "no URL"),
        ("mysql://ann:{}@127.0.0.1:{port}/names", "SQLite, PostgreSQL or Oracle"),
        ("postgresql://ann:{}@127.0.0.1:{port}/names?schema=a;b", "schema's name"),
        ("oracle://ann:{}@127.0.0.1:{port}/?service_name=names", "Cannot connect to oracle://ann@127.0.0.1"),
        ("oracle://ann:{}@127.0.0.1:{port}/?service_name=names&thick=true", "Oracle Client"),
    ],
)
def test_a_bad_location_says_why_and_shows_no_password(location, cause):
    with pytest.raises(WorkbenchError, match=cause) as failure:
        Project(location.format(SECRET, port=free_port()))
    assert SECRET not in str(failure.value)


def test_an_address_survives_the_way_to_another_process():
    address = Address.parse("oracle://ann:p%40ss%2F%3F@host/?service_name=x&schema=Team&thick=true", "UNSET")
    assert (address.url.password, address.schema, address.thick) == ("p@ss/?", "team", True)
    assert Address.parse(address.with_password, "UNSET") == address


@on_postgresql
def test_a_verdict_and_a_run_outlast_dropped_connections(mined, db, monkeypatch):
    append, drops = log.append, [True]

    def append_then_drop(*arguments):
        append(*arguments)
        if drops and drops.pop():
            drop_connections(db)

    monkeypatch.setattr(log, "append", append_then_drop)
    mined.judge("Velmora", "Ashkent", "accepted")
    assert (drops, mined.count_steps()) == ([], 1)

    before = mined.pairs()
    mined.mine("pairs", progress=lambda stage, *_: stage.startswith("Storing") and drop_connections(db))
    assert [(pair.old, pair.new, pair.status) for pair in mined.pairs()] == [(p.old, p.new, p.status) for p in before]


@on_postgresql
def test_a_server_that_crashes_is_waited_for_and_then_reported(mined, postgresql, monkeypatch):
    mined.curate(mined.pairs(limit=2), "rejected", note="no", chains=False)
    view = View(status="unreviewed")
    held, listed = mined.hold_pairs(view), mined.pairs(view)
    mined.judge("Velmora", "Ashkent", "accepted")
    postgresql.crash()
    with monkeypatch.context() as impatient:
        impatient.setattr(mined.database, "pauses", (0, 0))
        try:
            with pytest.raises(WorkbenchError, match=r"The connection to postgresql://analyst@.* was lost"):
                mined.judge("mankind", "humankind", "accepted")
        finally:
            postgresql.start()
    assert mined.count_steps() == 2

    postgresql.crash()
    restarting = Timer(0.3, postgresql.start)
    restarting.start()
    try:
        mined.judge("mankind", "humankind", "accepted")
    finally:
        restarting.join()
    assert mined.count_pairs(View(status="accepted")) == 2
    assert [(pair.old, pair.new) for pair in held.rows(0, held.total)] == [(pair.old, pair.new) for pair in listed]
    held.close()


@on_postgresql
def test_a_background_run_that_an_outage_stops_records_why_once_the_server_is_back(project, postgresql, monkeypatch):
    restarting = Timer(0.3, postgresql.start)

    def cut_off(database):
        with database.read() as connection:
            postgresql.crash()
            restarting.start()
            runs.position(connection)

    job_id = runs.start(project.database, runs.JOB, "{}", 0)
    project.database.pauses = ()
    with monkeypatch.context() as failing, pytest.raises(WorkbenchError):
        failing.setattr(runs, "every", cut_off)
        background.carry_out(project.database, job_id)
    restarting.join()
    assert project.activity().status == "failed"
    assert "was lost" in project.activity().message


@on_postgresql
def test_a_user_who_may_only_read_can_list_and_is_told_why_not_more(mined, db):
    name = f"reader_{os.getpid()}"
    servers.execute(db, f"CREATE USER {name} PASSWORD '{SECRET}' IN ROLE pg_read_all_data")
    with Project(db.replace("analyst", name)) as reader:
        assert reader.lookup("Velmora").counterparts[0].counterpart == "Ashkent"
        with pytest.raises(WorkbenchError, match="permission denied"):
            reader.judge("Velmora", "Ashkent", "accepted")


@on_postgresql
def test_a_reviewer_is_told_of_a_schema_that_is_closed_and_needs_only_the_documented_grants(project, db):
    name, schema = f"reviewer_{os.getpid()}", project.name
    servers.execute(db, f"CREATE USER {name} PASSWORD '{SECRET}'")
    servers.execute(db, f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO {name}")
    with pytest.raises(WorkbenchError, match=f"GRANT USAGE ON SCHEMA {schema}"):
        Project(db.replace("analyst", name))
    servers.execute(db, f"GRANT USAGE ON SCHEMA {schema} TO {name}")
    with Project(db.replace("analyst", name)) as reviewer:
        reviewer.judge("Ceylon", "Sri Lanka", "accepted", as_typed=True)
    assert project.count_verdicts() == {"accepted": 1}


@pytest.mark.parametrize(
    ("statement", "allowed"),
    [
        ("select 1 from dual", True),
        (" /* a\nb */ -- c\n (SELECT 1 FROM dual)", True),
        ("WITH x AS (SELECT 1 FROM dual) SELECT * FROM x", True),
        ("/* select */ DROP TABLE steps", False),
        ("-- select\nBEGIN NULL; END;", False),
        ("WITH /**/ FUNCTION f RETURN NUMBER IS BEGIN RETURN 1; END; SELECT f FROM dual", False),
        ("selection", False),
    ],
)
def test_only_a_query_is_sent_to_oracle(statement, allowed):
    assert is_query(statement) == allowed


@on_postgresql
def test_ctrl_c_in_the_middle_of_a_bulk_load_is_not_taken_for_a_lost_connection(project):
    with pytest.raises(KeyboardInterrupt), project.database.write() as connection:
        connection.connection.dbapi_connection.pgconn.send_query(b"COPY ingest_notes FROM STDIN")
        raise KeyboardInterrupt
    project.judge("Old", "New", "accepted", as_typed=True)
    assert project.count_steps() == 1
