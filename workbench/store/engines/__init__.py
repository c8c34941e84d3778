"""What differs between SQLite, PostgreSQL and Oracle. All other code is the same for the three."""

from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.store.engines.address import Address, is_url
from workbench.store.engines.engine import Engine


def engine_at(location: str | Path, password_variable: str) -> Engine:
    """For a file's path or a URL. A URL without a password takes it from that environment variable."""
    if is_url(location):
        address = Address.parse(str(location), password_variable)
        if address.backend == "postgresql":
            from workbench.store.engines.postgresql import PostgreSQL

            return PostgreSQL(address)
        if address.backend == "oracle":
            from workbench.store.engines.oracle import Oracle

            return Oracle(address)
        if address.backend != "sqlite":
            raise WorkbenchError(f"{address.place}: a project is kept in SQLite, PostgreSQL or Oracle.")
        location = address.url.database or ""
    from workbench.store.engines.sqlite import SQLite

    return SQLite(Path(location))
