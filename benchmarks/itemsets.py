"""The itemset miner against pyfim, and `mine rules` against `mine pairs`: `python -m benchmarks.itemsets`."""

import argparse
import json
import time

import fim
import numpy as np

from benchmarks import corpora, measure, workspace
from workbench.archive.sheets import read_columns
from workbench.mining.itemsets import frequent_itemsets
from workbench.progress import silent
from workbench.project import Settings
from workbench.runs.indexing import fresh_index
from workbench.store import names
from workbench.store.corpus import load_corpus

ITEMS, ITEMSETS = 300, 1_000_000
DENSITIES = {"dense": 0.21, "sparse": 0.06}
PEERS = {
    "eclat b": (fim.eclat, {"algo": "b"}),
    "eclat o": (fim.eclat, {"algo": "o"}),
    "fpgrowth c": (fim.fpgrowth, {"algo": "c"}),
}
"""pyfim's `apriori` and its simple `fpgrowth` are slower than these on both kinds, and would add a minute."""


def timed(function, *arguments, **options):
    began = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - began, result


def listed(itemsets):
    found = {}
    for size in range(1, itemsets.sizes.max() + 1):
        rows = np.flatnonzero(itemsets.sizes == size)
        members = np.sort(itemsets.members(rows, size)).tolist()
        found.update(zip(map(tuple, members), itemsets.counts[rows].tolist(), strict=True))
    return found


def compare(index, title, density):
    """On one core. pyfim is timed as it only counts itemsets, so that it pays for no Python objects."""
    counts = index.document_counts
    nearest = np.argsort(abs(np.diff(counts.indptr) / counts.shape[1] - density), kind="stable")[:ITEMS]
    matrix = counts[nearest].T.tocsr()
    support = int(density * matrix.shape[0])
    while len(itemsets := frequent_itemsets(matrix, support, most=100 * ITEMSETS)) < ITEMSETS * 0.7:
        support = int(support * 0.9)
    ours = min(timed(frequent_itemsets, matrix, support, most=len(itemsets))[0] for _ in range(3))

    rows = [row.tolist() for row in np.split(matrix.indices, matrix.indptr[1:-1])]
    seconds = {name: timed(peer, rows, supp=-support, report="#", **more)[0] for name, (peer, more) in PEERS.items()}
    print(title, "pyfim:", ", ".join(f"{name} {value:.2f} s" for name, value in seconds.items()), flush=True)
    best = min(seconds, key=seconds.get)
    peer, more = PEERS[best]
    theirs = min(seconds[best], *(timed(peer, rows, supp=-support, report="#", **more)[0] for _ in range(2)))
    expected = {tuple(sorted(items)): count for items, count in peer(rows, supp=-support, report="a", **more)}
    return {
        "transactions": f"{title}, {matrix.nnz / np.prod(matrix.shape):.0%}",
        "support": support,
        "itemsets": len(itemsets),
        "ours, s": ours,
        "pyfim's best": best,
        "pyfim, s": theirs,
        "times as fast": theirs / ours,
        "same output": listed(itemsets) == expected,
    }


def gold_among(project, index_id):
    sides = ((*rule.antecedent, *rule.consequent) for rule in project.concept_rules())
    pairs = {tuple(item.partition("@")[0] for item in items) for items in sides}
    found, gold = [], read_columns(corpora.gold("un-debates"), "old", "new")
    with project.database.read() as connection:
        for _, cells in gold:
            olds, news = ([names.find(connection, index_id, name) for name in cell.split("|")] for cell in cells)
            if any(old and new and (old.label, new.label) in pairs for old in olds for new in news):
                found.append(cells[0])
    return f"{len(found)} of {len(gold)} gold pairs are among {project.count_concept_rules()} rules: {found}"


def main(scratch):
    with workspace.mined("un-debates", scratch) as project:
        database = project.database.path
        index, index_id = fresh_index(project.database, *load_corpus(project.database), Settings().index, silent)
        measure.table([compare(index, title, density) for title, density in DENSITIES.items()])
        rows = []
        for part in ("rules", "pairs"):
            cost = measure.sitac(database, "mine", part)
            message = json.loads(measure.sitac(database, "runs", "-f", "json").output)[0]["message"]
            rows.append({"mine": part, "seconds": cost.seconds, "MB of memory": cost.megabytes, "found": message})
            if part == "rules":
                print(gold_among(project, index_id), end="\n\n", flush=True)
            project.delete_run(project.current_run(part))
        measure.table(rows)


if __name__ == "__main__":
    with workspace.scratch(argparse.ArgumentParser(description=__doc__)) as (_, folder):
        main(folder)
