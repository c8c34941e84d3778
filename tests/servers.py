"""The servers that tests keep projects on."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import NullPool, inspect, text

from workbench.store import tables
from workbench.store.engines.address import PASSWORD, Address
from workbench.store.tables import scratch

SECRET = "tiger-lily"
ORACLE_URL = os.environ.get("SITAC_TEST_ORACLE_URL")


def execute(url, statement):
    """As another program would."""
    address = Address.parse(f"sqlite:///{url}" if isinstance(url, Path) else url, PASSWORD)
    with address.pool(poolclass=NullPool).begin() as connection:
        if address.schema:
            connection.exec_driver_sql(f"SET search_path = {address.schema}")
        result = connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class PostgreSQL:
    """A server of our own on loopback. It asks for a password, and sorts text as English does, not as we need."""

    def __init__(self, control, folder):
        self._control, self._folder, self.port = control, folder, free_port()
        self._owner = "postgres" if os.getuid() == 0 else None  # The server refuses to run as root.
        self.url = f"postgresql://analyst:{SECRET}@127.0.0.1:{self.port}/postgres"
        Path(folder, "password").write_text(SECRET)
        if self._owner:
            shutil.chown(folder, self._owner)
        language = "--encoding=UTF8 --locale=C --locale-provider=icu --icu-locale=en"
        self._run("init", "-o", f"--no-sync --auth=password --pwfile={folder}/password --username=analyst {language}")

    def start(self):
        options = f"-F -h 127.0.0.1 -p {self.port} -k {self._folder} -c shared_buffers=512MB -c max_wal_size=8GB"
        self._run("start", "-l", f"{self._folder}/log", "-o", options)

    def crash(self):
        self._run("stop", "-m", "immediate")

    def _run(self, *arguments):
        command = [self._control, "--silent", "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._owner, cwd=self._folder, check=True)


@contextmanager
def postgresql():
    control = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    if not (control and find_spec("psycopg")):
        pytest.skip("needs PostgreSQL's server programs and psycopg")
    with TemporaryDirectory() as folder:
        server = PostgreSQL(control, folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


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
