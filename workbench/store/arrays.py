"""Arrays that a run keeps for later, in pieces small enough to write between two verdicts."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select

from workbench.errors import WorkbenchError
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.tables.runs import run_arrays

PIECE_BYTES = 1 << 20


def save_arrays(database: Database, run_id: int, arrays: dict[str, NDArray[Any]]) -> None:
    """Each in NumPy's .npy format."""
    for name, array in sorted(arrays.items()):
        file = BytesIO()
        np.save(file, array, allow_pickle=False)
        content = file.getvalue()
        pieces = [content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES)]
        bulk.load(
            database, run_arrays, {"run_id": run_id, "name": name, "piece": range(len(pieces)), "content": pieces}
        )


def load_array(database: Database, run_id: int, name: str) -> NDArray[Any]:
    query = select(run_arrays.c.content).where(run_arrays.c.run_id == run_id, run_arrays.c.name == name)
    with database.read() as connection:
        content = b"".join(connection.scalars(query.order_by(run_arrays.c.piece)))
    if not content:
        raise WorkbenchError(f"Run {run_id} was deleted while it was being read. Try again.")
    array: NDArray[Any] = np.load(BytesIO(content))
    return array
