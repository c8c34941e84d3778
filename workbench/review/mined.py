"""The current run of pairs, as look-ups and evidence read it."""

from dataclasses import dataclass

from workbench.discovery.profiles import Profiles
from workbench.errors import WorkbenchError
from workbench.store import runs
from workbench.store.arrays import load_array
from workbench.store.database import Database


@dataclass(frozen=True)
class Mined:
    database: Database
    run_id: int
    index_id: int
    profiles: Profiles


def current(database: Database, known: Mined | None = None) -> Mined:
    """The one already known, with all that it has read, for as long as it is current."""
    with database.read() as connection:
        run = runs.current(connection, "pairs")
    if run is None or run.index_id is None:
        raise WorkbenchError("No pairs have been mined yet. Run `sitac mine pairs`.")
    if known and known.run_id == run.id:
        return known
    run_id = run.id
    return Mined(database, run_id, run.index_id, Profiles(lambda name: load_array(database, run_id, name)))
