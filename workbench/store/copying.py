"""Copying a whole project into another database, in one transaction."""

from sqlalchemy import Connection, DateTime, Table, delete, func, insert, select, update

from workbench.errors import WorkbenchError
from workbench.progress import Progress, tracked
from workbench.store import bulk, documents, runs
from workbench.store.database import Database
from workbench.store.tables import archive, log, metadata
from workbench.store.tables.runs import run_arrays
from workbench.store.tables.runs import runs as run_table

_ROWS_AT_ONCE = 10_000
_BLOBS_AT_ONCE = {run_arrays: 16, archive.document_tokens: 500}


def copy(source: Database, target: Database, progress: Progress) -> dict[str, int]:
    """Returns each table's number of rows. The source is left as it is, and the target must hold no project."""
    counts = {}
    with target.write() as writing:
        if any(_count(writing, table) for table in (archive.documents, log.steps, run_table)):
            raise WorkbenchError(f"{target.engine.place} holds a project already. Copy into a new database or schema.")
        before = _mark(source)
        with source.read() as reading:
            for table in tracked(metadata.sorted_tables, "Copying", len(metadata.tables), progress):
                writing.execute(delete(table))
                counts[table.name] = _copy_rows(reading, writing, table)
        if _mark(source) != before:
            raise WorkbenchError("The project changed while it was being copied, so the copy was undone. Copy again.")
        stopped = {"status": "failed", "message": "It was not complete when the project was copied."}
        writing.execute(update(run_table).where(run_table.c.status == "running").values(stopped))
    target.unanalysed |= set(metadata.tables.values())
    bulk.analyse(target)
    return counts


def _mark(database: Database) -> tuple[object, ...]:
    """Changes with every document, step and published run."""
    complete = [run.id for run in runs.every(database) if run.status == "complete"]
    with database.read() as connection:
        return documents.revision(connection), runs.position(connection), complete


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _copy_rows(reading: Connection, writing: Connection, table: Table) -> int:
    query = select(table).order_by(*table.primary_key)
    if table.info.get("derived"):
        query = query.where(table.c.run_id.in_(select(run_table.c.id).where(run_table.c.status == "complete")))
    has_times = any(isinstance(column.type, DateTime) for column in table.c)  # Only Core knows how each stores them.
    count = 0
    at_once = _BLOBS_AT_ONCE.get(table, _ROWS_AT_ONCE)
    for rows in reading.execute(query.execution_options(yield_per=at_once)).partitions():
        if has_times:
            writing.execute(insert(table), [row._asdict() for row in rows])
        else:
            bulk.insert(writing, table, dict(zip(table.c.keys(), zip(*rows, strict=True), strict=True)))
        count += len(rows)
    return count
