"""Recall by an entity's current name, with and without translation, and how long a search takes.

python -m benchmarks.search [--scratch FOLDER]

The gold pairs are accepted, and taken back at the end. The passages about an entity are found without the index, by
regular expressions for its gold names over the passages' text.
"""

import argparse
import re
import time
from collections import defaultdict
from itertools import product
from statistics import mean, median

from benchmarks import corpora, measure, workspace
from workbench.archive.sheets import read_columns
from workbench.project import Project
from workbench.store import runs

ARCHIVE = "un-debates"
QUERIES = (
    "aid to Sri Lanka",
    "sanctions against Zimbabwe",
    "future of humankind",
    "debt of developing countries",
    "United Nations peace",
    "international peace security development cooperation",
    '"law of the sea"',
    '"peace and security"',
)


def gold_pairs() -> list[tuple[str, str]]:
    rows = read_columns(corpora.gold(ARCHIVE), "old", "new")
    return [pair for _, (old, new) in rows for pair in product(old.split("|"), new.split("|"))]


def pattern(name: str) -> re.Pattern[str]:
    """The name with a space or a hyphen between its words; a common noun also capitalised or in the plural."""
    words = [re.escape(word).replace("'", "['’]") for word in re.split("[ -]", name)]
    if name.islower():
        words = [f"[{word[0]}{word[0].upper()}]" + re.sub("y$", "(?:y|ies)", word[1:]) + "s?" for word in words]
    return re.compile(r"\b" + "[ -]?".join(words) + r"\b")


def recall(project: Project, pairs: list[tuple[str, str]]) -> None:
    label = {name: project.find_pair(*pair, as_typed=True) for pair in pairs for name in pair}
    entity_of = {name.label: entity for entity in project.entities() for name in entity.names}
    written = defaultdict(set)
    for name, pair in label.items():
        written[entity_of[pair.old].current.label].add(name)
    passages = project.sql("SELECT id, body FROM passages")[1]
    rows = []
    for current, names in sorted(written.items()):
        about = set()
        for name in names:
            # Nearly every passage is ruled out by a few letters, far faster than by the pattern.
            clue, exact = max(re.findall("[A-Za-z]+", name), key=len)[name.islower() : 6], pattern(name)
            about |= {at for at, text in passages if clue in text and exact.search(text)}
        plain, translated = (
            {hit.passage_id for hit in project.search(f'"{current}"', limit=None, expand=expand).hits}
            for expand in (False, True)
        )
        rows.append(
            {
                "current name": current,
                "passages": len(about),
                "recall without": len(plain & about) / len(about),
                "recall with": len(translated & about) / len(about),
                "precision with": len(translated & about) / len(translated),
            }
        )
    means = {title: mean(row[title] for row in rows) for title in list(rows[0])[2:]}
    measure.table([*rows, {"current name": f"Mean of {len(rows)}", "passages": ""} | means])


def latency(project: Project) -> None:
    def milliseconds(query: str) -> float:
        times = []
        for _ in range(5):
            began = time.perf_counter()
            project.search(query)
            times.append(1000 * (time.perf_counter() - began))
        return median(times)

    named = [milliseconds(entity.current.label) for entity in project.entities()]
    rows = [{"query": "each current name, median", "ms": round(median(named))}]
    rows += [{"query": "each current name, slowest", "ms": round(max(named))}]
    measure.table(rows + [{"query": query, "ms": round(milliseconds(query))} for query in QUERIES])
    whole = median(measure.sitac(project.database.path, "search", QUERIES[0]).seconds for _ in range(5))
    stages = runs.stages(project.database, project.current_run("index"))
    stored = project.sql("SELECT sum(length(postings)) FROM stem_postings GROUP BY run_id")[1][-1][0]
    measure.table([{"whole process, s": whole, "indexing words, s": stages["Indexing words"], "MB": stored / 2**20}])


def main() -> None:
    with (
        workspace.scratch(argparse.ArgumentParser(description=__doc__)) as (_, folder),
        workspace.mined(ARCHIVE, folder) as project,
    ):
        pairs = gold_pairs()
        found = [project.find_pair(*pair, as_typed=True) for pair in pairs]
        project.curate(list({(pair.old, pair.new): pair for pair in found}.values()), "accepted", kind="rename")
        try:
            latency(project)
            recall(project, pairs)
        finally:
            project.undo()


if __name__ == "__main__":
    main()
