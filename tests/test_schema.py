import re
import sqlite3
import subprocess
from contextlib import closing
from importlib import import_module

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Boolean, LargeBinary, String, Text, create_engine, exists, func, insert, literal, select
from sqlalchemy.dialects import postgresql as postgresql_dialect
from sqlalchemy.schema import CreateIndex, CreateTable

from scripts.write_schema import ENGINES, FOLDER, ddl
from tests import oracle_pitfalls, servers
from tests.oracle_pitfalls import CAPTURE, ORACLE
from workbench.project import Project
from workbench.store import bulk
from workbench.store.tables import metadata, scratch
from workbench.store.tables.archive import documents, passages, words
from workbench.store.tables.pairs import SIGNAL_NAMES
from workbench.store.upgrading import REVISION, settings

DIALECTS = {"sqlite": create_engine("sqlite://").dialect, "postgresql": postgresql_dialect.dialect(), "oracle": ORACLE}


def squeezed(statement):
    return re.sub(r"\s+", "", str(statement))


def created(engine, kind):
    return {squeezed(found) for found in re.findall(rf"^CREATE (?:{kind}) [^;]*", ddl(engine), re.MULTILINE)}


@pytest.mark.engines(*ENGINES)
def test_the_migrations_give_exactly_the_tables_and_schema_files(engine):
    tables = metadata.tables.values()
    statements = [*map(CreateTable, tables), *(CreateIndex(index) for table in tables for index in table.indexes)]
    migrated = {each for each in created(engine, "TABLE|INDEX|UNIQUE INDEX") if "alembic_version" not in each}
    assert migrated == {squeezed(statement.compile(dialect=DIALECTS[engine])) for statement in statements}
    assert (FOLDER / f"{engine}.sql").read_text("utf-8") == ddl(engine), "Run scripts/write_schema.py."


def test_oracles_schema_holds_the_scratch_tables():
    statements = (squeezed(CreateTable(table).compile(dialect=ORACLE)) for table in scratch.metadata.tables.values())
    expected = {each.replace("CREATE", "CREATEGLOBAL") + "ONCOMMITPRESERVEROWS" for each in statements}
    assert created("oracle", "GLOBAL TEMPORARY TABLE") == expected


def test_the_code_knows_its_newest_migration():
    assert ScriptDirectory.from_config(settings()).get_current_head() == REVISION


@pytest.mark.engines("sqlite", "postgresql")
def test_a_database_made_from_the_schema_file_works(engine, db, archive):
    script = (FOLDER / f"{engine}.sql").read_text("utf-8")
    if engine == "sqlite":
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(script)
    else:
        server, schema = db.split("?schema=")
        script = f"CREATE SCHEMA {schema}; SET search_path = {schema};\n{script}"
        subprocess.run(["psql", "-qX", "-v", "ON_ERROR_STOP=1", server], input=script, text=True, check=True)
    with Project(db) as project:
        assert project.ingest(archive / "1960").counts()["added"] == 5


@pytest.mark.engines
def test_a_creation_that_stopped_midway_is_taken_up(db, engine):
    """Only Oracle, which commits DDL, can be left so."""
    Project(db).close()
    for statement in ("DROP VIEW sitacs", "DROP TABLE words", "DROP INDEX ix_pairs_merit"):
        servers.execute(db, statement)
    for table in ("alembic_version", "archive_state"):
        servers.execute(db, f"DELETE FROM {table}")
    with Project(db) as project:
        assert project.sql("SELECT count(*) FROM sitacs, words")[1] == [(0,)]
    servers.execute(db, "DROP INDEX ix_pairs_merit")


def test_the_tables_are_within_oracles_limits():
    assert not re.search(r'"|DOUBLE PRECISION|FLOAT|\) AS \w+;', ddl("oracle"))
    for table in (*metadata.tables.values(), *scratch.metadata.tables.values()):
        assert not {table.name, *table.c.keys()} & oracle_pitfalls.RESERVED
        assert not any(isinstance(column.type, Boolean | JSON) for column in table.c)
        assert all((column.type.length or 0) * 4 <= 4000 for column in table.c if isinstance(column.type, String))
        for key in (table.primary_key, *table.indexes):
            assert not any(isinstance(column.type, Text | LargeBinary) for column in key.columns)
            assert sum(4 * getattr(column.type, "length", 6) for column in key.columns) < 6398  # With 8 KB blocks.


def test_the_frozen_views_sum_every_signal():
    baseline = import_module("workbench.migrations.versions.0001_baseline")
    assert set(re.findall(r"\* p\.(\w+)", baseline.VIEWS["ranked_pairs"])) == set(SIGNAL_NAMES)


HALF = documents.c.token_count / 2


@pytest.mark.parametrize(
    ("statement", "pitfall"),
    [
        (select(documents.c.id).where((documents.c.id > 1).is_(True)), "IS takes only NULL"),
        (select(documents.c.id > 1), "no value"),
        (select(exists().select_from(documents)), "no value"),
        (select(HALF).group_by(HALF), "bind in GROUP BY"),
        (select(passages.c.body).distinct(), "LOB cannot be grouped"),
        (select(passages.c.body).union(select(passages.c.body)), "LOB cannot be grouped"),
        (select(passages.c.id).order_by(passages.c.body), "LOB cannot be sorted"),
        (select(passages.c.id).where(passages.c.body == "x"), "LOB cannot be compared"),
        (select(documents.c.id).order_by(documents.c.dated.desc()), "NULLs in"),
        (select(documents.c.id / documents.c.token_count), "division by zero"),
        (select(func.group_concat(documents.c.name)), "not known to exist"),
        (select(literal(1).label("session")), "reserved"),
        (insert(passages).values([{"id": 1}, {"id": 2}]), "does not compile"),
    ],
)
def test_the_check_for_oracle_finds_each_pitfall(statement, pitfall):
    assert pitfall in " ".join(oracle_pitfalls.of_statement(statement))


@pytest.mark.engines("sqlite")
def test_the_check_for_oracle_sees_statements_and_values_as_they_run(project):
    with project.database.read() as connection:  # Never committed.
        connection.execute(select(documents.c.id).where(documents.c.name == "", documents.c.id.in_(range(1001))))
        bulk.insert(connection, words, {"id": [1], "word": ["x" * 251]})
    found, CAPTURE.problems = CAPTURE.problems, []
    assert sorted(found) == ["'' is NULL", "251 characters in words.word", "an IN list of 1001"]
