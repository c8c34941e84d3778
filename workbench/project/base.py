"""An open database and its reviewer, which all calls share."""

import getpass
import os
from contextlib import closing
from pathlib import Path
from typing import Self

from workbench.progress import Progress, silent
from workbench.review import mined
from workbench.store import runs
from workbench.store.database import Database
from workbench.store.engines.address import TARGET_PASSWORD


class Base:
    def __init__(self, location: str | Path = "sitac.db", *, reviewer: str | None = None) -> None:
        self.database = Database(location)
        self.reviewer = (reviewer or _login())[:200]
        self._mined: mined.Mined | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def name(self) -> str:
        return self.database.engine.name

    def current_run(self, part: str = "pairs") -> int | None:
        """The id of the part's newest complete run."""
        with self.database.read() as connection:
            run = runs.current(connection, part)
        return run.id if run else None

    def copy(self, target: str | Path, *, progress: Progress = silent) -> dict[str, int]:
        """Copy everything into a new database, given by a path or a URL. Returns each table's number of rows."""
        from workbench.store.copying import copy

        with closing(Database(target, password_variable=TARGET_PASSWORD)) as other:
            return copy(self.database, other, progress)

    def _current(self) -> mined.Mined:
        self._mined = mined.current(self.database, self._mined)
        return self._mined


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return f"user {os.getuid()}"
