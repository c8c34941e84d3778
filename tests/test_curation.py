import random
import shutil

import pytest

from tests.archives import write_archive
from workbench.errors import UnknownTermError, WorkbenchError
from workbench.project import SORTS, Project, View

pytestmark = pytest.mark.engines

ACCEPTED = View(status="accepted")


def names(pairs):
    return [(pair.old, pair.new) for pair in pairs]


def test_a_verdict_outlives_new_documents_new_runs_and_deleted_runs(mined, archive, tmp_path):
    mined.judge("Velmora", "Ashkent", "accepted", note="see 1975")
    grown = write_archive(shutil.copytree(archive, tmp_path / "grown"), range(1990, 1993))
    mined.ingest(grown)
    assert mined.is_stale()
    mined.mine("pairs")
    assert [(pair.old, pair.note, pair.score > 0.8) for pair in mined.pairs(ACCEPTED)] == [
        ("Velmora", "see 1975", True)
    ]
    for run in mined.runs():
        mined.delete_run(run["id"])
    assert [(pair.old, pair.kind, pair.score) for pair in mined.pairs()] == [("Velmora", "rename", None)]


def test_a_verdict_follows_its_concept_when_another_form_becomes_the_label(mined, tmp_path):
    mined.judge("Upper Tarsk", "Doru Bané", "accepted")
    (tmp_path / "UPT_31_1990.txt").write_text("We come from Doru-Bane and we love Doru-Bane.\n" * 100)
    mined.ingest(tmp_path / "UPT_31_1990.txt")
    mined.mine("pairs")
    (pair,) = mined.pairs(ACCEPTED)
    assert (pair.new, pair.score is not None) == ("Doru-Bane", True)
    mined.undo()
    assert mined.pairs(ACCEPTED) == []


def test_the_two_directions_are_different_pairs(mined):
    mined.judge("Ashkent", "Velmora", "rejected")
    assert mined.pair("Velmora", "Ashkent").status == "unreviewed"


def test_undo_and_redo_walk_the_reviewers_own_steps_across_restarts(mined, db):
    mined.judge("Velmora", "Ashkent", "accepted")
    mined.judge("Velmora", "Ashkent", "rejected")
    with Project(db, reviewer="ben") as other:
        other.judge("mankind", "humankind", "accepted")
    with Project(db, reviewer="ann") as again:
        seen = []
        for action in (again.undo, again.undo, again.redo, again.redo, again.undo):
            action()
            seen.append(again.pair("Velmora", "Ashkent").status)
        assert seen == ["accepted", "unreviewed", "accepted", "rejected", "accepted"]
        again.judge("Upper Tarsk", "Doru Bané", "unsure")
        with pytest.raises(WorkbenchError, match="nothing to redo"):
            again.redo()
        assert again.pair("mankind", "humankind").status == "accepted"
        assert [step["undone"] for step in again.history()[-3:]] == [False, True, False]


def test_reviewers_who_disagree_dispute_a_pair_until_one_settles_it(mined, db):
    mined.judge("Velmora", "Ashkent", "accepted")
    with Project(db, reviewer="ben") as other:
        other.judge("Velmora", "Ashkent", "unsure")
        assert mined.pair("Velmora", "Ashkent").status == "accepted"
        other.judge("Velmora", "Ashkent", "rejected")
    (pair,) = mined.pairs(View(status="disputed"))
    assert mined.verdicts(pair) == {"ann": "accepted", "ben": "rejected"}
    assert mined.pairs(ACCEPTED) == []
    mined.curate([pair], "accepted", settle=True)
    assert [pair.reviewer for pair in mined.pairs(ACCEPTED)] == ["ann"]


def test_many_verdicts_are_one_step(mined):
    chosen = mined.pairs(limit=60)
    mined.curate(chosen, "rejected")
    assert mined.count_verdicts() == {"rejected": 60}
    mined.undo()
    assert mined.count_verdicts() == {}


def test_a_pair_moved_by_hand_keeps_its_place_when_weights_change(mined):
    first, second = mined.pairs(limit=2)
    mined.move_past(second, first)
    mined.set_weight("context", 0)
    top = mined.pairs(limit=2)
    assert names(top) == names([second, first])
    assert [pair.hand_rank for pair in top] == [1, 2]


def test_superseding_rejects_one_pair_and_accepts_the_other(mined):
    mined.judge("Ashkent", "Velmora", "unsure", note="backwards?")
    mined.supersede(mined.pair("Ashkent", "Velmora"), "Velmora", "Ashkent")
    assert mined.pair("Ashkent", "Velmora").status == "rejected"
    assert [(pair.old, pair.note) for pair in mined.pairs(ACCEPTED)] == [("Velmora", "backwards?")]


def test_a_stop_concept_leaves_the_list_and_the_lookups_but_not_the_accepted_pairs(mined):
    mined.judge("mankind", "humankind", "accepted")
    mined.stop("ashkent", "Humankind")
    assert [pair.new for pair in mined.pairs() if pair.new in ("Ashkent", "humankind")] == ["humankind"]
    assert "Ashkent" not in [row.counterpart for row in mined.lookup("Velmora").counterparts]
    mined.stop("Ashkent", stopped=False)
    assert ("Velmora", "Ashkent") in names(mined.pairs(limit=3))


def test_a_concept_can_be_stopped_before_anything_is_mined(project, archive):
    project.stop("doru bane")
    project.ingest(archive)
    project.mine("pairs")
    assert project.stop_concepts() == ["Doru Bané"]


def test_every_view_agrees_with_filtering_and_sorting_the_whole_list(mined):
    chance = random.Random(1)
    for pair in chance.sample(mined.pairs(), 25):
        mined.curate([pair], chance.choice(["accepted", "rejected", None]), note="seen")
    mined.judge("Atlantis", "Mu", "accepted", as_typed=True)
    everything = mined.pairs()
    for sort in SORTS:
        status, kind = chance.choice([None, "unreviewed", "accepted"]), chance.choice([None, "rename", "wording"])
        view = View(kind, status, chance.choice(["", "BANE", "a"]), sort, since=chance.choice([None, "1970-06"]))
        wanted = [
            pair
            for pair in everything
            if status in (None, pair.status)
            and kind in (None, pair.kind)
            and view.text.lower() in f"{pair.old} {pair.new}".lower().replace("é", "e")
            and (not view.since or (pair.handed_over or "") >= "1970")
        ]
        listed = mined.pairs(view)
        assert sorted(names(listed)) == sorted(names(wanted))
        assert mined.count_pairs(view) == len(wanted)
        assert mined.pairs(view, offset=2, limit=3) == listed[2:5]
        values = [pair.sorted_by for pair in listed if pair.sorted_by is not None]
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"kind": "typo"}, "no kind"),
        ({"importance": 4}, "no importance"),
        ({"valid_to": "March"}, "no date"),
        ({"valid_from": "1980", "valid_to": "1979-12"}, "earlier"),
        ({"note": "x" * 1001}, "limit is 1,000"),
    ],
)
def test_a_bad_attribute_is_refused_and_nothing_is_logged(mined, changes, message):
    with pytest.raises(WorkbenchError, match=message):
        mined.judge("Velmora", "Ashkent", "accepted", **changes)
    assert mined.history() == []


def test_a_misspelt_name_gets_a_suggestion(mined):
    with pytest.raises(UnknownTermError, match="Did you mean “Velmora”"):
        mined.judge("Velmorra", "Ashkent", "accepted")


def test_a_verdict_before_any_run_builds_the_index(project, archive):
    project.ingest(archive)
    assert project.judge("upper-tarsk", "DORU BANE", "accepted") == "Accepted Upper Tarsk → Doru Bané"
