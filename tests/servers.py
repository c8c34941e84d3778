"""Reaching a test's database from outside the workbench."""

import os
from pathlib import Path

from sqlalchemy import NullPool, inspect, text

from workbench.store import tables
from workbench.store.engines.address import PASSWORD, Address
from workbench.store.tables import scratch

ORACLE_URL = os.environ.get("SITAC_TEST_ORACLE_URL")


def execute(url, statement):
    """As another program would."""
    address = Address.parse(f"sqlite:///{url}" if isinstance(url, Path) else url, PASSWORD)
    with address.pool(poolclass=NullPool).begin() as connection:
        if address.schema:
            connection.exec_driver_sql(f"SET search_path = {address.schema}")
        result = connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def empty_oracle():
    """The test account's URL, once the last test's project has been dropped."""
    with Address.parse(ORACLE_URL, PASSWORD).pool(poolclass=NullPool).begin() as connection:
        catalogue = inspect(connection)
        for name in {*catalogue.get_view_names()} & {"ranked_pairs", "sitacs", "sitac_timestamp", "sitac_cosine"}:
            connection.exec_driver_sql(f"DROP VIEW {name}")
        ours = {*tables.metadata.tables, *scratch.metadata.tables, "alembic_version"}
        for name in {*catalogue.get_table_names(), *catalogue.get_temp_table_names()} & ours:
            connection.exec_driver_sql(f"DROP TABLE {name} PURGE")
    return ORACLE_URL
