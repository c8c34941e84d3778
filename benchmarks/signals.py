"""What each signal adds: how much worse the fit does when it is fitted again without it. Before that, how
well the whole fit does under cross-validation.

    python -m benchmarks.signals [--scratch FOLDER]

Rivalry is made of the other signals and would smuggle one back in, so they are compared with rivalry left out.
"""

import argparse

import numpy as np

from benchmarks import corpora, workspace
from benchmarks.fit_weights import NAMES, Reader, collect, cross_validate, fit, log_losses, reciprocal_rank
from benchmarks.measure import table
from workbench.archive.sheets import read_columns


def main() -> None:
    with workspace.scratch(argparse.ArgumentParser(description=__doc__)) as (_, scratch):
        data = collect(scratch)
        real = [question for question in data.questions if question.group in corpora.ARCHIVES]
        for archive in corpora.ARCHIVES:
            gold = [cells for _, cells in read_columns(corpora.gold(archive), "old", "new")]
            real += Reader(workspace.mined(archive, scratch)).questions(archive, gold)
    table([cross_validate(data, np.ones(len(NAMES)))])
    planted = [question for question in data.questions if question.group == "planted"]

    def quality(*left_out: str) -> np.ndarray:
        weights = fit(data, ~np.isin(NAMES, left_out))
        ranks = [np.mean([reciprocal_rank(question, weights) for question in group]) for group in (real, planted)]
        return np.array([*ranks, -log_losses(data, weights).mean()])

    base = quality("rivalry")
    gains = {name: base - quality("rivalry", name) for name in NAMES[1:] if name != "rivalry"} | {
        "rivalry": quality() - base
    }
    titles = ("MRR@10, real", "MRR@10, planted", "log loss, judged")
    table(
        [
            {"signal": name} | {t: f"{g:+.3f}" for t, g in zip(titles, gain * (1, 1, -1), strict=True)}
            for name, gain in gains.items()
        ]
    )


if __name__ == "__main__":
    main()
