"""Creating a database's tables, or bringing them up to date."""

from typing import TYPE_CHECKING

from sqlalchemy import Connection, column, inspect, select, table

from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from alembic.config import Config

    from workbench.store.database import Database

REVISION = "0001"
"""The newest migration. Knowing it here saves importing Alembic for a database that is up to date."""

_VERSION = table("alembic_version", column("version_num"))
_OURS = "archive_state"
"""The table that is created first."""


def upgrade(database: "Database") -> None:
    """A database that is another program's, or from a newer version, is refused untouched."""
    engine = database.engine
    with database.read() as connection:
        revision = _revision(connection, engine.place, is_file=engine.path is not None)
    if revision not in (None, REVISION):
        from alembic.script import ScriptDirectory

        if revision not in {script.revision for script in ScriptDirectory.from_config(settings()).walk_revisions()}:
            raise WorkbenchError(
                f"{engine.place} was written by a newer version (format {revision}). Upgrade to open it."
            )
    with database.connected(engine.prepare):
        pass
    if revision == REVISION:
        return

    from alembic import command

    with database.write(engine.begin_migration) as connection:
        # Under the lock, so that the backup has every verdict, and only the first of two programs makes it.
        if (revision := _revision(connection, engine.place, is_file=engine.path is not None)) not in (None, REVISION):
            engine.back_up(str(revision))
        configured = settings()
        configured.attributes["connection"] = connection
        command.upgrade(configured, "head")


def settings() -> "Config":
    from importlib.resources import files

    from alembic.config import Config

    configured = Config()
    configured.set_main_option("script_location", str(files("workbench.migrations")).replace("%", "%%"))
    return configured


def _revision(connection: Connection, place: str, *, is_file: bool) -> str | None:
    """None for a database that is empty, or whose creation was interrupted."""
    tables = set(inspect(connection).get_table_names())
    revision: str | None = connection.scalar(select(_VERSION)) if _VERSION.name in tables else None
    if _OURS not in tables and (revision or tables - {_VERSION.name}):
        way_out = "Choose another file with --db" if is_file else "Add ?schema=NAME to the URL, to keep the two apart"
        raise WorkbenchError(f"{place} is another program's database. {way_out}.")
    return revision
