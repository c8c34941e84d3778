"""From what an analyst types to a run, a rule, a passage or a term, or else to a clear refusal."""

from typing import Any

from workbench.errors import WorkbenchError
from workbench.language.folding import fold
from workbench.settings.passages import Recipe
from workbench.store import passage_rules, passage_spans, passage_statistics, runs
from workbench.store.database import Connection, Database
from workbench.store.passage_rules import NOT_MINED, PassageRule
from workbench.store.passage_spans import Passage, Tolerant

PART = "passages"
MOST_DISAMBIGUATED = 200
"""Words in a rule. Each is compared with every other."""


def run_id(database: Database, asked: int | None = None) -> int:
    """The current run, or the complete one that was asked for."""
    complete = [run.id for run in runs.every(database) if run.part == PART and run.status == "complete"]
    if not complete:
        raise WorkbenchError(NOT_MINED)
    if asked is not None and asked not in complete:
        raise WorkbenchError(f"Run {asked} is no complete run of passages. `sitac runs` lists them.")
    return asked or complete[0]


def rule(connection: Connection, run: int, named: int | str) -> PassageRule:
    if found := passage_rules.one(connection, run, named):
        return found
    raise WorkbenchError(f"There is no passage rule {named}. `sitac rules passages` lists them.")


def passage(connection: Connection, run: int, number: int) -> Passage:
    if found := passage_spans.read(connection, run, [number]):
        return found[number]
    raise WorkbenchError(
        f"Run {run} has no passage {number}, or its document has changed. `sitac passages list DOCUMENT` numbers them."
    )


def tolerance_class(connection: Connection, run: int, typed: str) -> list[Tolerant]:
    """Of the term that a word in any form, or an accepted name, belongs to."""
    typed = typed.strip()
    term = passage_spans.find_term(connection, run, fold(typed))
    if term is None and typed:
        from workbench.language.stemming import stem_finder

        recipe = Recipe(**passage_statistics.facts(connection, run)["settings"])
        term = passage_spans.find_term(connection, run, stem_finder(recipe)(typed))
    if term is None:
        raise WorkbenchError(f"“{typed}” is no term of run {run}. A term is one word, or a name in an accepted pair.")
    return passage_spans.tolerance_class(connection, run, term)


def sense_entropy(of_rule: PassageRule) -> list[dict[str, Any]]:
    """In bits, for the rule, and for the word-level rule that has only the leading keyword of each side."""
    from workbench.language.senses import rule_entropy

    if (size := sum(map(len, of_rule.passages))) > MOST_DISAMBIGUATED:
        raise WorkbenchError(f"Rule {of_rule.rank} has {size} words, and the limit here is {MOST_DISAMBIGUATED}.")
    rows = []
    for level, sides in (("passage", of_rule.passages), ("word", [side[:1] for side in of_rule.passages])):
        bits, words = rule_entropy(sides), sum(map(len, sides))
        totals = {"none": bits.plain, "local": bits.local, "global": bits.whole}
        each = {f"{name}_per_word": value / words for name, value in totals.items()}
        rows.append({"level": level, "words": words, **totals, **each, "passages": sides})
    return rows
