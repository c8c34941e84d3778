"""A database with a million pairs, made by adding chance pairs of real concepts to a mined one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np

from workbench.discovery.weights import BIAS
from workbench.language.folding import folded_pair
from workbench.project import Project
from workbench.store import bulk
from workbench.store.tables.pairs import SIGNAL_NAMES, pairs


def inflated(source: Project, path: Path, size: int = 1_000_000) -> Project:
    """Each added pair takes its kind and dates from one real pair, and each of its signals from another."""
    if path.exists():
        return Project(path)
    draft, run_id, chance = path.with_suffix(".draft"), source.current_run(), np.random.default_rng(0)
    with closing(sqlite3.connect(source.database.path)) as original, closing(sqlite3.connect(draft)) as copy:
        original.backup(copy)
    names, rows = source.sql(f"SELECT * FROM pairs WHERE run_id = {run_id}")
    real = {name: np.array(column) for name, column in zip(names, zip(*rows, strict=True), strict=True)}
    _, concepts = source.sql(
        f"SELECT id, label FROM concepts WHERE run_id = (SELECT index_id FROM runs WHERE id = {run_id})"
    )
    ids, labels = np.array([at for at, _ in concepts]), dict(concepts)

    drawn = chance.choice(ids, (2, size * 11 // 10)).astype(np.int64)
    keys = (drawn[0] << 32 | drawn[1])[drawn[0] != drawn[1]]
    keys = chance.permutation(np.setdiff1d(keys, real["old_id"] << 32 | real["new_id"]))[: size - source.count_pairs()]
    like = chance.integers(len(rows), size=len(keys))
    added = {name: column[like] for name, column in real.items() if name != "variant_of"}
    added |= {name: chance.choice(real[name], len(keys)) for name in SIGNAL_NAMES}
    weights = {row["signal"]: row["weight"] for row in source.weights()}
    added["merit"] = weights[BIAS] + sum(weights[name] * added[name] for name in SIGNAL_NAMES)
    added |= {"id": np.arange(len(keys)) + real["id"].max() + 1, "old_id": keys >> 32, "new_id": keys & 0xFFFFFFFF}
    added |= {f"{side}_name": [labels[at] for at in added[f"{side}_id"].tolist()] for side in ("old", "new")}
    added["folded_names"] = list(map(folded_pair, added["old_name"], added["new_name"]))

    with Project(draft) as project, project.database.write() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -1000000")
        for index in pairs.indexes:
            index.drop(connection)
        for start in range(0, len(keys), 50_000):
            bulk.insert(connection, pairs, {name: column[start : start + 50_000] for name, column in added.items()})
        for index in pairs.indexes:
            index.create(connection)
    project = Project(draft.rename(path))
    project.database.unanalysed.add(pairs)
    bulk.analyse(project.database)
    return project
