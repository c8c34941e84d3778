"""Arrays that a run keeps for later, in pieces small enough to write between two verdicts."""

import zlib
from io import BytesIO
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from sqlalchemy import select

from workbench.errors import WorkbenchError
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.tables.runs import run_arrays

PIECE_BYTES = 1 << 20
SAMPLE_BYTES = 1 << 16
DEFLATED = 0.45
"""The share of its size to which an array must shrink, to be worth inflating at each look-up."""


def save_arrays(database: Database, run_id: int, arrays: dict[str, NDArray[Any]]) -> None:
    """Each in NumPy's .npy format, and deflated if that saves much."""
    for name, array in sorted(arrays.items()):
        file = BytesIO()
        np.save(file, array, allow_pickle=False)
        content = file.getvalue()
        sample = content[len(content) // 2 :][:SAMPLE_BYTES]
        if len(zlib.compress(sample, 1)) < DEFLATED * len(sample):
            content = zlib.compress(content, 1)
        pieces = [content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES)]
        bulk.load(
            database, run_arrays, {"run_id": run_id, "name": name, "piece": range(len(pieces)), "content": pieces}
        )


def load_array(database: Database, run_id: int, name: str) -> NDArray[Any]:
    query = select(run_arrays.c.content).where(run_arrays.c.run_id == run_id, run_arrays.c.name == name)
    content = bytearray()
    with database.read() as connection:
        for piece in connection.scalars(query.order_by(run_arrays.c.piece).execution_options(blobs=True)):
            content += piece  # Joining them would hold each twice.
    if not content:
        raise WorkbenchError(f"Run {run_id} was deleted while it was being read. Try again.")
    if not content.startswith(npy.MAGIC_PREFIX):
        content = bytearray(zlib.decompress(content))
    # In place: `np.load` would copy it once more.
    header = BytesIO(content[:SAMPLE_BYTES])
    npy.read_magic(header)
    shape, by_column, dtype = npy.read_array_header_1_0(header)
    return np.frombuffer(content, dtype, offset=header.tell()).reshape(shape, order="F" if by_column else "C")
