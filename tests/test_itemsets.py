from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from workbench.arrays import offsets
from workbench.errors import WorkbenchError
from workbench.mining.itemsets import TooManyError, frequent_itemsets
from workbench.mining.strongest import strongest
from workbench.mining.support import find_rules
from workbench.settings.rules import RuleSettings

# Items lie far apart, and rows repeat, so that blocks of items and words of bits are both crossed.
ROWS = st.lists(st.lists(st.sampled_from([0, 1, 2, 63, 64, 130, 131]), max_size=9), max_size=12)
REPEATS = st.sampled_from([1, 1, 23])


def matrix(rows):
    """An item that a row repeats is stored twice."""
    items = np.array([item for row in rows for item in row], np.int32)
    return csr_array((np.ones(len(items)), items, offsets([len(row) for row in rows])), shape=(len(rows), 200))


def subsets(items, largest=0):
    return [part for size in range(1, (largest or len(items)) + 1) for part in combinations(sorted(items), size)]


def counted(rows, largest=0):
    return Counter(part for row in rows for part in subsets(set(row), largest))


def listed(rules):
    counts = zip(rules.counts, rules.antecedent_counts, rules.consequent_counts, strict=True)
    return sorted((tuple(sorted(a)), tuple(sorted(c)), *n) for (a, c), n in zip(rules.sides(), counts, strict=True))


def assert_itemsets(rows, support, largest):
    found = frequent_itemsets(matrix(rows), support, max_items=largest, most=100_000)
    members = (found.members(np.array([at]), size)[0] for at, size in enumerate(found.sizes))
    assert sorted((tuple(sorted(items)), count) for items, count in zip(members, found.counts, strict=True)) == sorted(
        (items, count) for items, count in counted(rows, largest).items() if count >= support
    )


@given(ROWS, REPEATS, st.integers(1, 4), st.integers(0, 4))
def test_itemsets_agree_with_brute_force(rows, repeats, support, largest):
    assert_itemsets(rows * repeats, support * repeats, largest)


def test_itemsets_of_many_items_agree_with_brute_force():
    assert_itemsets(np.random.default_rng(1).integers(0, 200, (600, 9)).tolist(), 2, 4)


@given(ROWS, st.integers(1, 3), st.sampled_from(["0", "0.3", "0.5", "75%", "1"]), st.integers(0, 3), st.booleans())
def test_rules_agree_with_brute_force(rows, support, confidence, largest, ascending):
    settings = RuleSettings(min_support=support, min_confidence=confidence, max_items=largest)
    counts, expected = counted(rows, largest), []
    for items, count in counts.items():
        for left in subsets(items)[:-1]:
            right = tuple(item for item in items if item not in left)
            confident = count >= support and Fraction(count, counts[left]) >= settings.confidence
            if confident and (max(left) < min(right) or not ascending):
                expected.append((left, right, count, counts[left], counts[right]))
    assert listed(find_rules(matrix(rows), settings, np.less if ascending else None).rules) == sorted(expected)


@pytest.mark.parametrize("share", [0.28, "0.28", "28%"])
def test_a_share_exactly_on_the_threshold_is_enough(share):
    found = find_rules(matrix([[0, 1]] * 7 + [[0]] * 18), RuleSettings(min_support=share, min_confidence=share))
    assert listed(found.rules) == [((0,), (1,), 7, 25, 7), ((1,), (0,), 7, 7, 25)]


@given(ROWS, st.integers(1, 30))
def test_automatic_support_is_the_lowest_that_meets_the_aim(rows, aim):
    def at(support):
        return listed(find_rules(matrix(rows), RuleSettings(min_support=support)).rules)

    found = find_rules(matrix(rows), RuleSettings(aim=aim))
    assert listed(found.rules) == at(found.min_count)
    assert len(found.rules) <= aim or not at(found.min_count + 1)
    assert found.min_count == 2 or len(at(found.min_count - 1)) > aim


def test_the_bound_on_itemsets_is_exact():
    assert len(frequent_itemsets(matrix([range(10)]), 1, most=1023)) == 1023
    with pytest.raises(TooManyError):
        frequent_itemsets(matrix([range(10)]), 1, most=1022)


@pytest.mark.parametrize(("items", "bound"), [(60, "rules.most_itemsets"), (13, r"\(rules.most\)")])
def test_an_explosion_names_the_setting_to_raise(items, bound):
    with pytest.raises(WorkbenchError, match=f"{bound}.* Raise rules.min_support"):
        find_rules(matrix([range(items)] * 2), RuleSettings(min_support=2, max_items=0))


def test_automatic_support_stops_above_a_bound_and_says_so():
    found = find_rules(matrix([range(60)] * 2 + [[0, 1]]), RuleSettings(most=100))
    assert (len(found.rules), found.min_count, found.bound) == (2, 3, "more than 100 rules (rules.most)")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), max_size=20), st.integers(0, 4))
def test_the_strongest_agree_with_sorting(entries, keep):
    groups, weights = np.array(entries, int).reshape(-1, 2).T
    members = np.arange(len(groups))[::-1].copy()
    for group, row in enumerate(strongest(groups, members, weights, 3, keep)):
        ranked = sorted((-w, m) for g, m, w in zip(groups, members, weights, strict=True) if g == group and w)
        assert row[row >= 0].tolist() == [member for _, member in ranked[:keep]]
