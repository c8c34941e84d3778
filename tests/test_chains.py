from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.project import Pair
from workbench.review.chains import by_name, groups

pytestmark = pytest.mark.engines


def accept(project, old, new, when=None, **changes):
    project.judge(old, new, "accepted", as_typed=True, handed_over=when, **changes)


def pair(project, old, new):
    return project.find_pair(old, new, as_typed=True)


def described(project):
    return [[str(name) for name in entity.names] for entity in project.entities()]


def ids(project):
    return [entity.id for entity in project.entities()]


def test_a_chain_is_one_entity_with_a_current_name_and_dated_former_ones(project):
    accept(project, "European Community", "European Union", "1993")
    accept(project, "European Economic Community", "European Community", "1967")
    assert described(project) == [
        ["European Union (from 1993)", "European Economic Community (until 1967)", "European Community (1967–1993)"]
    ]


def test_a_name_that_returns_is_current_and_has_two_spans(project):
    accept(project, "Zaire", "Congo", "1997")
    accept(project, "Congo", "Zaire", "1971")
    assert described(project) == [["Congo (until 1971, from 1997)", "Zaire (1971–1997)"]]


def test_an_undated_cycle_ends_with_the_name_that_it_began_with(project):
    accept(project, "Congo", "Zaire")
    accept(project, "Zaire", "Congo")
    assert described(project) == [["Congo", "Zaire"]]


def test_dates_out_of_order_do_not_make_a_former_name_current(project):
    accept(project, "A", "B", "1990")
    accept(project, "B", "C", "1985")
    assert project.entities()[0].current.label == "C"


def test_a_full_name_is_current_rather_than_its_later_abbreviation(project):
    accept(project, "OAU", "African Union", "2002")
    accept(project, "OAU", "AU", "2004")
    assert project.entities()[0].current.label == "African Union"


def test_a_pair_without_dates_takes_its_years_from_the_archive(project, archive):
    project.ingest(archive)
    project.judge("velmora", "ashkent", "accepted")
    assert described(project) == [["Ashkent (from 1975)", "Velmora (1960–1974)"]]


def test_only_accepted_chaining_same_thing_pairs_join(project):
    for kind in ("succession", "merger", "split"):
        accept(project, "A", kind, kind=kind)
    accept(project, "A", "B", chains=False)
    project.judge("A", "C", "unsure", as_typed=True)
    assert project.entities() == []


def test_the_older_id_survives_a_merge_and_an_undo_restores_the_other(project):
    accept(project, "Y", "Z")
    [older] = ids(project)
    accept(project, "A", "B")
    apart = ids(project)
    accept(project, "B", "Y")
    assert ids(project) == [older]
    project.undo()
    assert ids(project) == apart and len(set(apart)) == 2


def test_an_id_survives_mining_and_turning_its_pair_round(mined):
    mined.judge("Ashkent", "Velmora", "accepted")
    before = ids(mined)
    accept(mined, "Ashkent", "Republic of Ashkent")
    mined.supersede(mined.pair("Ashkent", "Velmora"), "Velmora", "Ashkent")
    mined.mine("pairs")
    assert ids(mined) == before


def test_entities_whose_names_fold_alike_have_ids_of_their_own(project):
    accept(project, "Turkey", "Hindi")
    accept(project, "turkey", "hindi")
    assert len(set(ids(project))) == 2


def test_joining_two_names_whose_pair_was_rejected_warns_before_and_after(project):
    project.judge("A", "C", "rejected", as_typed=True)
    accept(project, "A", "B")
    link = pair(project, "B", "C")
    warning = project.chain_warning([link])
    assert "A → C is rejected" in warning and "A = B = C" in warning
    assert project.chain_warning([link], chains=False) is None
    assert project.chain_warning([link], kind="succession") is None
    assert project.chain_warning([link], "unsure") is None
    project.curate([link], "accepted")
    assert project.chain_warning([link]) == warning
    assert project.chain_warning([pair(project, "C", "D")]) is None


def test_rejecting_a_pair_within_an_entity_warns(project):
    accept(project, "A", "B")
    accept(project, "B", "C")
    assert "A = B = C" in project.chain_warning([pair(project, "A", "C")], "rejected")


def test_swapping_a_direction_or_changing_ones_mind_needs_no_warning(project):
    project.judge("B", "A", "rejected", as_typed=True)
    assert project.chain_warning([pair(project, "A", "B")]) is None
    assert project.chain_warning([pair(project, "B", "A")]) is None


@given(st.sets(st.sampled_from(list(combinations("abcdefgh", 2))), max_size=8))
def test_groups_match_brute_force(links):
    expected = []
    for link in links:
        met = [group for group in expected if group & set(link)]
        expected = [group for group in expected if group not in met] + [set(link).union(*met)]
    found = groups([Pair(0, old, new, "rename") for old, new in sorted(links)])
    assert sorted(sorted(by_name(group)) for group in found) == sorted(map(sorted, expected))


def test_the_command_lists_entities(project, sitac):
    accept(project, "Ceylon", "Sri Lanka", "1972")
    [entity] = sitac("entities", "--format", "json").json
    assert (entity["name"], entity["former"]) == ("Sri Lanka", ["Ceylon (until 1972)"])
    assert entity["names"][1] == {"name": "Ceylon", "from": None, "to": "1972"}
