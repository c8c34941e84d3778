"""Fit the default weights, and cross-validate the fit.

    python -m benchmarks.fit_weights [--write] [--scratch FOLDER]

It learns from three things: look-ups of the changes in `labels/*-known.csv`, look-ups of planted changes, and the
listed pairs judged in `labels/*-judged.csv`. The gold lists are kept out, so that they can measure the result.

Rivalry is computed under the match weights as they stand, so after a change to the signals, write twice.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks import corpora, judging, workspace
from benchmarks.measure import table
from workbench import parallel
from workbench.archive.sheets import read_columns
from workbench.arrays import offsets
from workbench.discovery.candidates import Candidates
from workbench.discovery.shortlist import Measured, counterparts, measure, shortlist
from workbench.discovery.weights import BIAS, FILE, default_weights
from workbench.project import Project, Settings
from workbench.review import mined
from workbench.store import names

NAMES = list(default_weights())
TARGETS = {"change": 1.0, "same": 0.4, "no": 0.0}
"""A real change of name belongs above a mere synonym or a matter of house style, and that above a wrong pair."""
PLANTED_SHARE, JUDGED_SHARE, SHRINKAGE = 0.1, 0.6, 0.02
SHARPNESS = 1.5
"""Knowing that a name has a successor makes its candidates' odds steeper than the list's."""
CONTENDERS = 150
DEEP = 2_000
AGAINST = {"trend", "siblings", "routine", "fragment", "abbreviation", "succession"}
"""These can only count against a pair, and the others only for it, so that every weight can be explained."""
FOLDS = 5


@dataclass(frozen=True)
class Question:
    """One look-up: the signals of its candidates, and which of them are right."""

    group: str
    signals: np.ndarray
    right: np.ndarray


@dataclass(frozen=True)
class Data:
    questions: list[Question]
    judged: np.ndarray
    targets: np.ndarray

    def part(self, folds: set[int]) -> "Data":
        # A known change is asked twice running, and both go to one fold.
        rows = np.isin(np.arange(len(self.targets)) % FOLDS, list(folds))
        return Data(
            [q for at, q in enumerate(self.questions) if at // 2 % FOLDS in folds],
            self.judged[rows],
            self.targets[rows],
        )


class Reader:
    """The signals of a project's concepts, with rivals as the present default weights give them."""

    def __init__(self, project: Project, *, lexicon: bool = True) -> None:
        self.mined = mined.current(project.database)
        _, stored = project.sql(f"SELECT DISTINCT name FROM run_arrays WHERE run_id = {self.mined.run_id}")
        arrays = {name: self.mined.profiles[name] for (name,) in stored}
        arrays["synonyms.values"] = arrays["synonyms.values"] * lexicon
        with parallel.threads() as executor:
            self.listed = shortlist(arrays, executor, most=Settings().pairs.most)
        self.profiles = self.listed.pairs.profiles

    def concepts(self, cell: str) -> list[int]:
        with self.mined.database.read() as connection:
            found = (names.find(connection, self.mined.index_id, name) for name in cell.split("|"))
            return [named.id for named in found if named]

    def questions(self, group: str, rows: list[tuple[str, str]]) -> list[Question]:
        known = [(olds[0], news) for old, new in rows if (olds := self.concepts(old)) and (news := self.concepts(new))]
        every = counterparts(self.profiles, np.array([old for old, _ in known]))
        asked = [found.best(default_weights(), CONTENDERS) for found in every]
        return [
            Question(group, matrix(found), np.isin(found.pairs.new, news))
            for found, (_, news) in zip(asked, known, strict=True)
        ]

    def pairs(self, pairs: list[tuple[int, int]]) -> np.ndarray:
        return matrix(measure(Candidates(self.profiles, *np.array(pairs).T)).with_rivalry())


def matrix(measured: Measured) -> np.ndarray:
    return np.column_stack([np.ones(len(measured.pairs)) if name == BIAS else measured.signals[name] for name in NAMES])


def collect(scratch: Path) -> Data:
    questions, judged, targets = [], [], []
    for archive in corpora.ARCHIVES:
        reader = Reader(workspace.mined(archive, scratch))
        known = [cells for _, cells in read_columns(judging.LABELS / f"{archive}-known.csv", "old", "new")]
        without = Reader(workspace.mined(archive, scratch), lexicon=False).questions(f"{archive}, no lexicon", known)
        questions += [each for twice in zip(reader.questions(archive, known), without, strict=True) for each in twice]
        gold = {old for _, cells in read_columns(corpora.gold(archive), "old") for old in reader.concepts(cells[0])}
        rows = [
            (reader.concepts(old), reader.concepts(new), verdict)
            for (old, new), verdict in judging.judged(archive).items()
        ]
        rows = [(olds[0], news[0], verdict) for olds, news, verdict in rows if olds and news and olds[0] not in gold]
        judged.append(reader.pairs([(old, new) for old, new, _ in rows]))
        targets += [TARGETS[verdict] for _, _, verdict in rows]
        # A change that is read backwards is none.
        seen = {(old, new) for old, new, _ in rows}
        backwards = [(new, old) for old, new, verdict in rows if verdict == "change" and (new, old) not in seen]
        judged.append(reader.pairs(backwards))
        targets += [0.0] * len(backwards)
        # Far down the list next to nothing is right, which the fit needs to know as well.
        judged.append(matrix(reader.listed)[DEEP::20])
        targets += [0.0] * len(judged[-1])
        project, planted = workspace.planted(archive, scratch, seed=1)
        questions += Reader(project).questions("planted", [(each.old, each.new) for each in planted])
    return Data(questions, np.concatenate(judged), np.array(targets))


def fit(
    data: Data, used: np.ndarray, *, judged_share: float = JUDGED_SHARE, sharpness: float = SHARPNESS
) -> np.ndarray:
    """Softmax loss over each look-up's candidates, plus logistic loss over the judged pairs."""
    questions = [question for question in data.questions if question.right.any()]
    signals = np.concatenate([question.signals for question in questions])
    right = np.concatenate([question.right for question in questions])
    sizes = [len(question.right) for question in questions]
    starts, owners = offsets(sizes)[:-1], np.repeat(np.arange(len(sizes)), sizes)
    shares = np.array([PLANTED_SHARE if question.group == "planted" else 0.5 for question in questions])
    shrinkage = SHRINKAGE * (np.array(NAMES) != BIAS)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        merits = sharpness * (signals @ weights)
        odds = np.exp(merits - np.maximum.reduceat(merits, starts)[owners])
        every, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts) + 1e-300
        value = shares @ np.log(every / wanted) + judged_share * log_losses(data, weights).sum()
        slope = sharpness * ((odds * (shares / every)[owners] - odds * right * (shares / wanted)[owners]) @ signals)
        slope += judged_share * (expit(data.judged @ weights) - data.targets) @ data.judged
        return value + shrinkage @ weights**2, (slope + 2 * shrinkage * weights) * used

    start = np.array(list(default_weights().values())) * used
    bounds = [(None, 0) if name in AGAINST or name == BIAS else (0, None) for name in NAMES]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 150}).x


def reciprocal_rank(question: Question, weights: np.ndarray) -> float:
    merits = question.signals @ weights
    rank = (merits > merits[question.right].max()).sum() + 1 if question.right.any() else np.inf
    return 1 / rank if rank <= 10 else 0


def log_losses(data: Data, weights: np.ndarray) -> np.ndarray:
    merits = data.judged @ weights
    return np.logaddexp(0, merits) - data.targets * merits


def cross_validate(data: Data, used: np.ndarray) -> dict[str, float]:
    """MRR@10 for each group of look-ups, and the mean log loss of the judged pairs, each from folds not fitted to."""
    found: dict[str, list[float]] = {}
    for fold in range(FOLDS):
        weights, held = fit(data.part(set(range(FOLDS)) - {fold}), used), data.part({fold})
        for question in held.questions:
            found.setdefault(question.group, []).append(reciprocal_rank(question, weights))
        found.setdefault("judged (log loss)", []).extend(log_losses(held, weights))
    return {group: float(np.mean(values)) for group, values in sorted(found.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the default weights")
    with workspace.scratch(parser) as (options, scratch):
        data = collect(scratch)
    every, for_match = np.ones(len(NAMES)), ~np.isin(NAMES, [BIAS, "rivalry"])
    table([cross_validate(data, every)])
    fitted = {
        "score": (fit(data, every), every),
        "match": (fit(data, for_match, judged_share=0, sharpness=1), for_match),
    }
    text = "\n".join(
        f"[{title}]\n"
        + "".join(
            f"{name} = {weight + 0:.2f}\n" for name, weight, kept in zip(NAMES, weights, used, strict=True) if kept
        )
        for title, (weights, used) in fitted.items()
    )
    print(text)
    if options.write:
        FILE.write_text(text)


if __name__ == "__main__":
    main()
