import pytest

from tests.driving import workbench
from workbench.project.rules import RuleView
from workbench.settings import read_settings


@pytest.fixture
def ruled(mined):
    mined.mine("rules", settings=read_settings(None, ["rules.kind=concept"]))
    return mined


def keys(ann):
    table = ann.app.pane.table
    return [table.row(at).key for at in range(table.total)]


async def test_concept_rules_are_filtered_and_pruned_in_place(ruled):
    listed = [rule.key for rule in ruled.concept_rules(RuleView(text="copper", sort="lift"))]
    async with workbench(ruled) as ann:
        await ann.enter("2/copper")
        await ann.enter("olift")
        await ann.sees(f"{len(listed)} rules", "transactions that hold the left side", "mentions")
        await ann.press("space", "space", "r")
        await ann.sees("✗", "Pruned 2 rules")
        assert (keys(ann), ruled.pruned_keys("rules")) == (listed, sorted(listed[:2]))
        await ann.press("P", "w", "escape")
        assert ruled.pruned_keys("rules") == sorted(listed[:2])[1:]
        await ann.press("g")
        assert keys(ann) == [key for key in listed if key not in ruled.pruned_keys("rules")]
        await ann.press("t", "enter")
        await ann.sees("The concept transactions", "_1960")


async def test_the_first_run_of_rules_fills_the_empty_tab(mined):
    async with workbench(mined) as ann:
        await ann.press("2")
        await ann.sees("Press m to mine")
        mined.mine("rules")
        ann.app.keeping_up.catch_up()
        assert keys(ann) == [rule.key for rule in mined.concept_rules()] != []
        await ann.press("p")
    assert mined.count_verdicts() == {"accepted": 1}
