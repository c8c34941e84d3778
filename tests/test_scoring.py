import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit

from workbench.discovery.candidates import Candidates
from workbench.discovery.signals import SIGNALS
from workbench.discovery.spaces import spread
from workbench.discovery.weights import BIAS, default_weights
from workbench.discovery.windows import strongest
from workbench.project import View
from workbench.review import learning
from workbench.review import mined as mined_run
from workbench.store import bulk, scoring
from workbench.store.tables.pairs import SIGNAL_NAMES, vectors
from workbench.store.tables.runs import concept_counts, periods

pytestmark = pytest.mark.engines


def stored_pairs(project):
    columns, rows = project.sql("SELECT * FROM pairs ORDER BY id")
    return {name: np.array(column) for name, column in zip(columns, zip(*rows, strict=True), strict=True)}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(arrays(np.int64, (4, 5), elements=st.integers(0, 9)), arrays(np.int64, 5, elements=st.integers(1, 3)))
def test_cosine_and_correlation_in_sql_agree_with_numpy(mined, drawn, sizes):
    # Beside those drawn: a zero vector, and a series whose rate is constant.
    counts = np.vstack([drawn, np.zeros(5, int), sizes * 7])
    old, new = np.indices((6, 6)).reshape(2, -1)
    concept, place = np.nonzero(counts)
    with mined.database.read() as connection:  # Never committed.
        cells = {"run_id": 99, "concept_id": concept}
        bulk.insert(connection, vectors["context"], cells | {"feature": place, "weight": counts[concept, place]})
        bulk.insert(connection, concept_counts, cells | {"period": place, "mentions": counts[concept, place]})
        fixed = {"run_id": 99, "starts": "2000", "ends": "2000", "document_count": 1}
        bulk.insert(connection, periods, fixed | {"period": range(5), "token_count": sizes * 1000})
        found = scoring.score_stored(connection, 99, 99, old, new, dict.fromkeys(SIGNAL_NAMES, np.zeros(36)))

    def cosines(rows):
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        unit = np.where(lengths > 1e-9, rows / np.maximum(lengths, 1e-9), 0)
        return (unit @ unit.T).ravel()

    rates = counts / sizes
    assert found["context"] == approx(spread("context", cosines(counts)).tolist(), abs=1e-9)
    assert found["trend"] == approx(cosines(rates - rates.mean(axis=1, keepdims=True)).tolist(), abs=1e-7)


def test_what_sql_stores_is_what_the_shortlist_estimated(mined):
    stored = stored_pairs(mined)
    pairs = Candidates(mined_run.current(mined.database).profiles, stored["old_id"], stored["new_id"])
    for name in scoring.IN_SQL:
        assert stored[name].std() > 0
        assert stored[name] == approx(SIGNALS[name].measure(pairs), abs=1e-4)


def test_every_signal_has_a_weight_and_stays_in_its_range(mined):
    assert [BIAS, *SIGNALS] == list(default_weights())
    stored = stored_pairs(mined)
    assert max(np.abs(stored[name]).max() for name in SIGNALS) <= 1 + 1e-6


@pytest.mark.parametrize("changed", [False, True])
def test_the_score_is_the_logistic_of_the_weighted_sum_and_importance_its_band(mined, changed):
    if changed:
        mined.set_weight("spelling", 9.5)
    stored, weights = stored_pairs(mined), {row["signal"]: row["weight"] for row in mined.weights()}
    scores = expit(weights[BIAS] + sum(weights[name] * stored[name] for name in SIGNALS))
    expected = dict(zip(zip(stored["old_name"], stored["new_name"], strict=True), scores, strict=True))
    listed = mined.pairs(View(variants=True))
    assert [pair.score for pair in listed] == approx(sorted(scores, reverse=True))
    assert [pair.score for pair in listed] == approx([expected[pair.old, pair.new] for pair in listed])
    assert [pair.importance for pair in listed] == [3 - (p.score >= 0.5) - (p.score >= 0.8) for p in listed]
    assert mined.count_pairs(View(variants=True, min_score=0.3)) == (scores >= 0.3).sum()


@given(st.integers(0, 10**6), st.booleans())
def test_the_strongest_features_of_windows_agree_with_counting(seed, by_ratio):
    chance = np.random.default_rng(seed)
    features = chance.integers(0, 12, 80).astype(np.int32)
    rates = chance.uniform(0.001, 0.08, (12, 2)).astype(np.float32)
    windows = np.sort(chance.integers(0, 81, (9, 4))).astype(np.uint32)
    eras = chance.integers(0, 2, 9).astype(np.uint8)
    columns, weights = strongest(features, rates, np.array([0, 4, 4, 9]), windows, eras, 3, by_ratio)
    for group, members in enumerate((range(4), (), range(4, 9))):
        texts = [(eras[at], [*features[slice(*windows[at, :2])], *features[slice(*windows[at, 2:])]]) for at in members]
        wanted = {}
        for feature in range(12):
            seen, expected = (
                sum(feature in text for _, text in texts),
                sum(len(t) * rates[feature, e] for e, t in texts),
            )
            if seen > expected + 0.1:
                deviance = seen * np.log(seen / (expected + 0.1)) - (seen - expected - 0.1)
                ratio = np.log((seen + 0.3) / (expected + 0.3)) * (1 + np.log(seen))
                wanted[feature] = ratio if by_ratio else deviance**0.5
        kept = weights[group] > 0
        assert weights[group][kept] == approx(sorted(wanted.values(), reverse=True)[:3], abs=1e-2)
        assert weights[group][kept] == approx([wanted[feature] for feature in columns[group][kept]], abs=1e-2)


@pytest.mark.parametrize("seed", range(3))
def test_refitting_finds_the_optimum_that_scipy_finds(seed):
    chance = np.random.default_rng(seed)
    signals, accepted, defaults = chance.random((40, 4)), chance.random(40) < 0.5, chance.normal(0, 5, 5)

    def loss(weights):
        merits, moved = weights[0] + signals @ weights[1:], weights - defaults
        distance = (moved[0] + moved[1:] @ signals.mean(axis=0)) ** 2 + moved[1:] @ moved[1:]
        return (np.logaddexp(0, merits) - accepted * merits).sum() + learning.TRUST_IN_DEFAULTS / 2 * distance

    assert learning.refit(signals, accepted, defaults) == approx(minimize(loss, defaults).x, abs=1e-3)


def test_learning_moves_the_list_towards_the_verdicts_and_can_be_reset(mined):
    before = mined.pairs()
    mined.curate([pair for pair in before[:30] if pair.kind == "rename"], "rejected")
    mined.curate([pair for pair in before[:30] if pair.kind == "wording"], "accepted")
    mined.learn_weights()
    assert mined.pairs(limit=1)[0].kind == "wording"
    assert mined.pair("Velmora", "Ashkent").score < 0.6 < before[1].score
    mined.reset_weights()
    assert [pair.score for pair in mined.pairs()] == approx([pair.score for pair in before])
