import re

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Boolean, LargeBinary, String, Text, create_engine
from sqlalchemy.dialects import oracle
from sqlalchemy.schema import CreateIndex, CreateTable

from workbench import migrations
from workbench.store.database import REVISION
from workbench.store.tables import metadata
from workbench.store.views import VIEWS

# Reserved in Oracle 19c, but not quoted by SQLAlchemy.
UNQUOTED = {"file", "session", "row", "rows", "access", "audit", "column", "initial"}


def definitions(rows):
    return {name: re.sub(r"\s+", " ", sql).strip() for name, sql in rows if sql and "alembic" not in name}


def test_the_migrations_give_exactly_the_tables_and_views(project):
    query = "SELECT name, sql FROM sqlite_master"
    with create_engine("sqlite://").connect() as connection:
        metadata.create_all(connection)
        for view in VIEWS:
            connection.execute(view)
        assert definitions(project.sql(query)[1]) == definitions(connection.exec_driver_sql(query))


def test_the_code_knows_its_newest_migration():
    assert ScriptDirectory(migrations.__path__[0]).get_current_head() == REVISION


@pytest.mark.parametrize("table", metadata.tables.values(), ids=str)
def test_a_table_is_within_oracles_limits(table):
    keyed = {*table.primary_key, *(column for index in table.indexes for column in index.columns)}
    for column in table.c:
        assert column.name not in UNQUOTED
        assert not isinstance(column.type, Boolean | JSON)
        if isinstance(column.type, Text | LargeBinary):
            assert column not in keyed
        elif isinstance(column.type, String):
            assert column.type.length * 4 <= 4000
    assert table.autoincrement_column is None or table.autoincrement_column.identity
    statements = [CreateTable(table), *map(CreateIndex, table.indexes)]
    assert not re.search(
        r'"|DOUBLE PRECISION|FLOAT', "".join(str(s.compile(dialect=oracle.dialect())) for s in statements)
    )
