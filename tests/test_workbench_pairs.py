import base64

import pytest

from tests.driving import workbench
from workbench.project import SORTS, Project, View
from workbench.store import held_list


def names(pairs):
    return [(pair.old, pair.new) for pair in pairs]


async def test_verdicts_are_saved_and_undone_also_after_a_restart(mined):
    first, second, third = names(mined.pairs(limit=3))
    async with workbench(mined) as ann:
        await ann.press("a", "r", "s")
        await ann.sees("✓   1", "✗   2", "✓1 ✗1 ?1")
    assert [mined.pair(*pair).status for pair in (first, second, third)] == ["accepted", "rejected", "unsure"]
    async with workbench(mined) as ann:
        await ann.press("u")
        assert (ann.row.old, ann.row.new, ann.row.status) == (*third, "unreviewed")
        await ann.press("u", "U", "h")
        await ann.sees("Redid: Rejected", "(undone) Unsure of")
        await ann.press("escape", "w")
    assert mined.count_verdicts() == {"accepted": 1}


async def test_letters_typed_in_a_burst_after_the_slash_are_no_verdicts(mined):
    async with workbench(mined) as ann:
        await ann.enter("/tarsk")
        assert ann.listed == names(mined.pairs(View(text="tarsk")))
        await ann.enter("nas agreed")
    assert mined.count_verdicts() == {}
    assert mined.pair("Upper Tarsk", "Doru Bané").note == "as agreed"


async def test_evidence_leads_to_the_passage_and_its_document(mined):
    async with workbench(mined) as ann:
        await ann.enter("/tarsk")
        await ann.sees("mentions", "by UPT", "▲1970", "former", "[Upper Tarsk]")
        await ann.press("enter")
        await ann.sees("Upper Tarsk → Doru Bané · rename", "Used by: UPT")
        await ann.press("down", "enter")
        await ann.sees("┃", "passage", "UPT_")
        await ann.press("y")
        assert "Upper Tarsk" in ann.app.clipboard
        await ann.press("escape", "escape", "tab", "enter")
        await ann.sees("┃ The former Upper Tarsk, now Doru Bané")


async def test_filtering_and_sorting_give_true_totals(mined):
    view = View(kind="rename", status="unreviewed", since="1972", min_score=0.01)
    async with workbench(mined) as ann:
        await ann.type("f", "space", "down", "space", "down", "down")
        await ann.enter("someday")
        await ann.sees("Error", "someday")
        await ann.press("ctrl+u")
        await ann.type("1972")
        await ann.press("down", "down")
        await ann.enter("0.01")
        assert ("Velmora", "Ashkent") in ann.listed == names(mined.pairs(view))
        await ann.sees(f"{mined.count_pairs(view)} pair", "from 1972")
        await ann.press("escape", "o")
        await ann.enter(SORTS[-1])
        assert ann.listed == names(mined.pairs(View(sort=SORTS[-1])))


async def test_the_list_holds_still_until_it_is_reloaded(mined, db):
    before = names(mined.pairs())
    assert len(before) > 2 * held_list.BLOCK  # So that some rows are first read after all the changes.
    async with workbench(mined) as ann:
        await ann.press("f", "space", "enter", "a", "r")
        with Project(db, reviewer="bob") as bob:
            bob.judge(*before[-1], "rejected")
            bob.stop(before[3][0])
            bob.set_weight(SORTS[5], -20)
            ann.app.keeping_up.catch_up()
            await ann.sees("new weights: g reloads")
            bob.mine("pairs")
        ann.app.keeping_up.catch_up()
        await ann.sees("another run: g reloads")
        assert (ann.listed, ann.row.rank) == (before, 3)
        await ann.press("end")
        assert ann.row.status == "rejected"
        await ann.press("g")
        assert ann.listed == names(mined.pairs(View(status="unreviewed"))) != before


@pytest.mark.parametrize("few", [0, 10_000])
def test_a_held_list_is_the_whole_list_in_every_order(mined, monkeypatch, few):
    monkeypatch.setattr(held_list, "BLOCK", 70)
    monkeypatch.setattr(held_list, "FEW", few)
    listed = mined.pairs()
    mined.curate(listed[1:3], "accepted", importance=3)
    mined.move_past(listed[0], listed[4])
    mined.judge("Nowhere", "Elsewhere", "accepted", as_typed=True)
    for sort in SORTS[:6]:
        view = View(sort=sort, text="e" * (sort == "new"))
        held = mined.hold_pairs(view)
        assert held.rows(1, held.total) == mined.pairs(view)[1:], sort
        held.close()


async def test_all_but_some_is_one_step(mined):
    listed = mined.pairs()
    async with workbench(mined) as ann:
        await ann.press("asterisk", "space", "space")
        await ann.sees(f"{len(listed) - 2} selected", "●")
        await ann.press("r")
        assert names(mined.pairs(View(status="unreviewed"))) == names(listed[:2])
        await ann.press("u")
        assert mined.count_verdicts() == {}
        await ann.press("home", "space", "down", "space", "e", "left", "enter")
    assert [pair.reviewer for pair in mined.pairs(limit=3)] == ["ann", None, "ann"]


async def test_attributes_direction_and_counterpart_can_be_changed(mined):
    async with workbench(mined) as ann:
        await ann.enter("/ashkent")
        await ann.press("e", "space", "down", "left", "left", "down")
        await ann.type("1974")
        await ann.press("down")
        await ann.enter("1961")
        pair = mined.pair("Velmora", "Ashkent")
        assert (pair.kind, pair.importance, pair.handed_over, pair.valid_from) == ("respelling", 3, "1974", "1961")
        await ann.press("x")
        assert names(mined.pairs(View(status="accepted"))) == [("Ashkent", "Velmora")]
        await ann.press("u", "C")
        await ann.enter("upper")
        assert names(mined.pairs(View(status="accepted"))) == [("Upper Tarsk", "Ashkent")]
        await ann.press("u", "c")
        await ann.enter("doru")
    assert names(mined.pairs(View(status="accepted"))) == [("Velmora", "Doru Bané")]
    assert mined.pair("Velmora", "Ashkent").status == "rejected"


async def test_a_pair_is_moved_by_hand_and_back(mined):
    one, two, three = names(mined.pairs(limit=3))
    async with workbench(mined) as ann:
        await ann.press("J", "J")
        assert ann.listed[:3] == names(mined.pairs(limit=3)) == [two, three, one]
        assert ann.row.rank == 3
        await ann.press("u")
        assert ann.listed[:3] == [two, one, three]


@pytest.mark.parametrize("keys", [["space", "K"], ["J", "space", "u"], ["J", "u", "home", "space", "U"]])
async def test_a_selection_stays_with_its_pair_when_rows_change_places(mined, keys):
    first = names(mined.pairs(limit=1))
    async with workbench(mined) as ann:
        await ann.press(*keys, "r")
    assert names(mined.pairs(View(status="rejected"))) == first


async def test_pairs_are_added_and_concepts_stopped(mined):
    async with workbench(mined) as ann:
        await ann.type("pOrlandia")
        await ann.press("down")
        await ann.enter("Quislnd")
        await ann.sees("Did you mean", "Quisland")
        await ann.press("ctrl+u")
        await ann.enter("quisland")
        assert (ann.row.old, ann.row.new, ann.row.status) == ("Orlandia", "Quisland", "accepted")
        await ann.enter("lmankind")
        await ann.sees("Later names of mankind")
        await ann.press("enter")
        assert mined.pair("mankind", "humankind").status == "accepted"
        await ann.press("z", "enter")
        await ann.sees("⊘ mankind")
        assert mined.stop_concepts() == ["mankind"]
        await ann.press("Z", "d")
    assert mined.stop_concepts() == []


async def test_reviewers_dispute_and_settle(mined):
    async with workbench(mined) as ann:
        await ann.press("a", "up")
        await ann.enter("Rbob")
        await ann.press("r", "up")
        await ann.sees("Disputed", "accepted by ann", "rejected by bob")
        assert mined.count_verdicts() == {"disputed": 1}
        await ann.press("d", "enter")
    assert mined.count_verdicts() == {"accepted": 1}


async def test_weights_are_edited_learned_and_reset(mined):
    async with workbench(mined) as ann:
        await ann.press("W", "l")
        await ann.sees("Error: Learning needs")
        await ann.press("down", "enter")
        await ann.enter("1.25")
        assert mined.weights()[1]["weight"] == 1.25
        await ann.press("escape", "a", "r", "W", "l")
        await ann.sees("Learned weights from 1 accepted and 1 rejected")
        await ann.press("r")
    assert all(row["weight"] == row["default"] for row in mined.weights())


async def test_markup_and_escape_sequences_are_text(mined):
    mined.judge("[/b]old [sic]", "new\x1b]0;title\x07", "accepted", as_typed=True, note="[@click=app.quit]x\x1b[2J")
    async with workbench(mined, (160, 48)) as ann:
        await ann.enter("/sic")
        for key in ("y", "enter", "n", "z", "h"):
            await ann.press(key)
            await ann.sees("[/b]old [sic]")
            assert "\x1b" not in ann.screen + ann.app.clipboard
            await ann.press(*["escape"] * (key != "y"))


async def test_a_copy_goes_through_the_terminal(mined, monkeypatch):
    written = []
    async with workbench(mined) as ann:
        monkeypatch.setattr(ann.app._driver, "write", written.append)
        await ann.enter("/tarsk")
        await ann.press("y")
    copied = base64.b64encode("Upper Tarsk\tDoru Bané".encode()).decode()
    assert f"\x1b]52;c;{copied}\a" in written


async def test_a_rejection_that_accepted_pairs_chain_around_is_pointed_out(mined):
    mined.judge("Velmora", "Orlandia", "accepted", kind="rename")
    mined.judge("Orlandia", "Ashkent", "accepted", kind="rename")
    async with workbench(mined, (160, 48)) as ann:
        await ann.enter("/velmora")
        assert (ann.row.old, ann.row.new) == ("Velmora", "Ashkent")
        await ann.press("r")
        await ann.sees("Chained", "Velmora → Ashkent is rejected")


def test_opening_a_list_does_not_wait_for_a_writer(mined):
    mined.curate(mined.pairs(limit=1), "accepted")
    with mined.database.write():
        held = mined.hold_pairs(View())
        assert held.rows(0, 1)[0].status == "accepted"
        held.close()
