"""An exported file appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO

from workbench.errors import WorkbenchError
from workbench.store.database import Database


def opened(
    target: str | Path | IO[str], database: Database, *, replace: bool, encoding: str = "utf-8"
) -> AbstractContextManager[IO[str]]:
    """The stream itself, or a file that takes the path once the block has ended well.

    An existing file is replaced only on request, and the database never.
    """
    if not isinstance(target, str | Path):
        return nullcontext(target)
    path = Path(target).expanduser()
    if database.path and str(path.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.path.resolve()):
        raise WorkbenchError(f"{path} is the database itself. Name another file.")
    return _drafted(path, replace, encoding)


@contextmanager
def _drafted(path: Path, replace: bool, encoding: str) -> Iterator[IO[str]]:
    if path.exists() and not path.is_file():
        raise WorkbenchError(f"{path} is not a file. Name a file to write.")
    if path.exists() and not replace:
        raise WorkbenchError(f"{path} exists. Pass --force to replace it.")
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("x", encoding=encoding, newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise WorkbenchError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
