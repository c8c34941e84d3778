"""Passage mining: its speed on Reuters beside the usual libraries, and its time, memory and rows on the UN debates.

python -m benchmarks.passages [--scratch FOLDER] [--only reuters|un-debates]
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sqlalchemy import Table

from benchmarks import corpora, measure, workspace
from benchmarks.passage_script import SLACK, blocked_product, scaled
from workbench import parallel
from workbench.mining.matching import Matcher, distinct_nodes, join
from workbench.mining.passage_mining import represent
from workbench.project import Project
from workbench.settings import read_settings
from workbench.store.corpus import load_corpus
from workbench.store.tables import passages as tables

PRESETS = ("thesis", "default")


def timed(function, repeats=1):
    """The best of some timings, and the result."""
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = function()
        seconds.append(time.perf_counter() - began)
    return min(seconds), result


def assignments(preset):
    """The script does not split long paragraphs, and knows no bound on closed sets."""
    return [f"passages.preset={preset}", "passages.longest=0", "passages.most_sets=1000000"]


def peers(first, second, recipe, most, repeats):
    """The seconds and the edges of each library's join."""
    from sparse_dot_topn import sp_matmul_topn

    def top_n():
        sides = map(csr_matrix, scaled(first, second, recipe.measure))
        return sp_matmul_topn(*sides, most, threshold=recipe.threshold - SLACK, n_threads=parallel.workers())

    yield timed(lambda: blocked_product(first, second, recipe.measure, recipe.threshold), repeats)
    yield timed(top_n, repeats)


def joins(passages, preset, executor):
    """From the enriched passages to their matches: as they are, and with identical ones merged beforehand."""
    recipe, every = passages.recipe, Matcher.of(passages.keywords, passages.classes, None, passages.recipe)
    nodes, keywords = distinct_nodes(passages.keywords, weighted=False)
    merged = Matcher.of(keywords, passages.classes, None, recipe)
    merging, _ = timed(lambda: distinct_nodes(passages.keywords, weighted=False), 3)
    joining, edges = timed(lambda: join(replace(merged), executor), 5)  # A copy has no inverted index yet.
    for given, matcher, of_rows, seconds, repeats in (
        ("passages", every, nodes, merging + joining, 1),
        ("merged passages", merged, np.arange(merged.size), joining, 2),
    ):
        wanted = edges.astype(bool)[of_rows][:, of_rows]
        theirs = []
        for taken, found in peers(matcher.first, matcher.second, recipe, int(np.diff(wanted.indptr).max()), repeats):
            if (found.astype(bool) != wanted).nnz:
                raise SystemExit(f"The joins disagree, under the preset {preset}.")
            theirs.append(taken)
        yield {
            "preset": preset,
            "input": given,
            "edges": f"{wanted.nnz:,}",
            "workbench, s": f"{seconds:.3f}",
            "SciPy, s": theirs[0],
            "sparse_dot_topn, s": theirs[1],
            "times as fast": min(theirs) / seconds,
        }


def whole_run(ingested, paragraphs, recipe, preset):
    """Whole processes, from paragraphs that are already read."""
    database = Path(shutil.copy(ingested, ingested.with_stem(preset)))
    options = [part for assignment in assignments(preset) for part in ("--set", assignment)]
    ours = measure.sitac(database, "mine", "passages", *options)
    settings = database.with_suffix(".json")
    settings.write_text(json.dumps(asdict(recipe)))
    script = measure.run(sys.executable, "-m", "benchmarks.passage_script", paragraphs, settings)
    with Project(database) as project:
        supports = [[row["value"], row["frequency"]] for row in project.passage_histogram("support")]
    if supports != json.loads(script.output):
        raise SystemExit(f"The closed sets disagree, under the preset {preset}.")
    return {
        "preset": preset,
        "closed sets": f"{sum(count for _, count in supports):,}",
        "script, s": script.seconds,
        "workbench, s": ours.seconds,
        "times as fast": script.seconds / ours.seconds,
    }


def query(database, text):
    return json.loads(measure.sitac(database, "sql", text, "--format", "json").output)


def reuters(scratch):
    ingested, paragraphs = scratch / "reuters.db", scratch / "paragraphs.json"
    measure.sitac(ingested, "ingest", corpora.folder("reuters", scratch))
    documents = {}
    for row in query(ingested, "select document_id, body from passages order by id"):
        documents.setdefault(row["document_id"], []).append(row["body"])
    paragraphs.write_text(json.dumps(list(documents.values())))

    with Project(ingested) as project, parallel.threads() as executor:
        (run,) = project.mine("passages")  # This leaves nothing to compile.
        project.delete_run(run["id"])
        corpus, _ = load_corpus(project.database)
        recipes = {preset: read_settings(None, assignments(preset)).passages.recipe() for preset in PRESETS}
        represented = {preset: represent(corpus, recipe, [], executor) for preset, recipe in recipes.items()}
        measure.table([row for preset in PRESETS for row in joins(represented[preset], preset, executor)])
    measure.table([whole_run(ingested, paragraphs, represented[preset].recipe, preset) for preset in PRESETS])


def un_debates(scratch, whole, baseline):
    tenth = scratch / "tenth"
    tenth.mkdir()
    for path in corpora.text_files(whole)[::10]:
        shutil.copy(path, tenth)

    names = [table.name for table in vars(tables).values() if isinstance(table, Table)]
    counting = "select " + " + ".join(f"(select count(*) from {name})" for name in names) + " as stored"
    rows = []
    for folder in (tenth, whole):
        database = scratch / f"{folder.name}.db"
        measure.sitac(database, "ingest", folder)
        size = database.stat().st_size
        mining = measure.sitac(database, "mine", "passages")
        stored = query(database, counting)[0]["stored"]
        with Project(database) as project:
            totals = {row["name"]: row["value"] for row in project.passage_statistics()}
        rows.append(
            {
                "archive": folder.name,
                "passages": f"{totals['passages']:,}",
                "edges": f"{totals['edges']:,}",
                "stored rows": f"{stored:,}",
                "rows a passage": stored / totals["passages"],
                "MB stored": (database.stat().st_size - size) / 2**20,
                "seconds": mining.seconds,
                "peak MB": round(mining.megabytes),
            }
        )
    measure.table(rows)
    measure.table([{"word2vec, s": baseline, "share": mining.seconds / baseline}])
    print(measure.sitac(database, "rules", "passages", "--limit", 20).output)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=["reuters", "un-debates"])
    with workspace.scratch(parser) as (options, kept), tempfile.TemporaryDirectory(dir=kept) as scratch:
        if options.only != "un-debates":
            reuters(Path(scratch))
        if options.only != "reuters":
            whole = corpora.folder("un-debates", kept)
            un_debates(Path(scratch), whole, workspace.word2vec("un-debates", kept)["seconds"])


if __name__ == "__main__":
    main()
