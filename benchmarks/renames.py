"""How well changes of name are found, with default settings, beside word2vec.

    python -m benchmarks.renames [--scratch FOLDER] [--no-peer]

Ingesting and mining are timed as whole processes, so run it alone, in a new scratch folder.
"""

import argparse
import sys
from pathlib import Path

from benchmarks import corpora, judging, workspace
from benchmarks.measure import Cost, sitac, table
from workbench.project import Project, View
from workbench.settings import read_settings

MOST_RESPELLINGS = 15


def top_fifty(project: Project, archive: str) -> int:
    """How many name the same thing. One that has not been judged counts as wrong, and is printed."""
    judged, top = judging.judged(archive), project.pairs(limit=50)
    if unjudged := sorted(f"{pair.old},{pair.new}" for pair in top if (pair.old, pair.new) not in judged):
        print(f"Not judged, in {archive}:", *unjudged, sep="\n", file=sys.stderr)
    kinds = [pair.kind for pair in top if judged.get((pair.old, pair.new), "no") != "no"]
    return len(kinds) - max(kinds.count("respelling") - MOST_RESPELLINGS, 0)


def planted_first(archive: str, scratch: Path) -> dict[str, str]:
    """With another seed than the weights were fitted on. A name that is no concept counts as missed."""
    project, planted = workspace.planted(archive, scratch, seed=2)
    answers = project.lookup(*(each.old for each in planted), limit=2).counterparts
    ranks = {(row.term, row.counterpart): row.rank for row in answers}
    labels = {each: project.find_pair(each.old, each.new, as_typed=True) for each in planted}
    common = [each for each in planted if each.mentions >= 30]
    groups = {
        "30+ mentions a side, ranked first": (common, 1),
        "30+, first or second": (common, 2),
        "30+ and gradual, first": ([each for each in common if each.gradual], 1),
        "10 to 29, first": ([each for each in planted if 10 <= each.mentions < 30], 1),
    }
    rank = {each: ranks.get((pair.old, pair.new), 3) for each, pair in labels.items()}
    return {
        f"Planted, {title}": f"{sum(rank[each] <= depth for each in group) / len(group):.0%} of {len(group)}"
        for title, (group, depth) in groups.items()
    }


def figures(archive: str, scratch: Path, *, peer: bool) -> dict[str, object]:
    files, gold, database = corpora.folder(archive, scratch), corpora.gold(archive), scratch / f"{archive}.db"
    steps = {"ingest": ("ingest", files), "mine pairs": ("mine", "pairs")}
    timed = workspace.recorded(
        scratch, f"{archive}-sqlite", lambda: {name: vars(sitac(database, *step)) for name, step in steps.items()}
    )
    costs = [Cost(**timed[name]) for name in steps]
    found: dict[str, object] = {}
    with Project(database) as project:
        (without,) = project.mine("pairs", settings=read_settings(assignments=["pairs.lexicon=false"]))
        found["Look-up MRR@10, `--no-lexicon`"] = f"{project.evaluate(gold)[0]['mrr@10']:.3f}"
        project.delete_run(without["id"])
        summary, _ = project.evaluate(gold)
        found["Look-up MRR@10, with the lexicon"] = f"{summary['mrr@10']:.3f}"
        found["Gold pairs in the top 500"] = f"{summary['found_in_top']:.0%} of {summary['pairs']}"
        found["Of the top 50, the same thing"] = top_fifty(project, archive)
    found |= planted_first(archive, scratch)
    seconds = sum(cost.seconds for cost in costs)
    found["`ingest` + `mine pairs`"] = f"{costs[0].seconds:.0f} + {costs[1].seconds:.0f} s"
    found["Peak memory"] = f"{max(cost.megabytes for cost in costs):,.0f} MB"
    if peer:
        word2vec = workspace.word2vec(archive, scratch)
        found["word2vec: look-up MRR@10"] = word2vec["mrr@10"]
        found["word2vec: time"] = f"{word2vec['seconds']:.0f} s"
        found["Our time over word2vec's"] = seconds / word2vec["seconds"]
    return found


def paper_pairs(project: Project) -> list[dict[str, object]]:
    listed = {(pair.old, pair.new): pair.rank for pair in project.pairs(View())}
    rows = []
    for outcome in project.evaluate(corpora.gold("paper-pairs"))[1]:
        pair, lookup_rank = project.find_pair(outcome.old, outcome.new, as_typed=True), "not a concept"
        if outcome.in_archive:
            ranks = {row.counterpart: row.rank for row in project.lookup(outcome.old, limit=400).counterparts}
            lookup_rank = ranks.get(pair.new, "over 400")
        rows.append(
            {
                "old": outcome.old,
                "new": outcome.new,
                "look-up": lookup_rank,
                "list": listed.get((pair.old, pair.new), ""),
            }
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave out word2vec, which takes minutes")
    with workspace.scratch(parser) as (options, scratch):
        found = {archive: figures(archive, scratch, peer=not options.no_peer) for archive in corpora.ARCHIVES}
        titles = found[corpora.ARCHIVES[0]]
        table([{"Measure": title} | {archive: found[archive][title] for archive in found} for title in titles])
        table(paper_pairs(workspace.mined("state-of-the-union", scratch)))


if __name__ == "__main__":
    main()
