import random
import shutil

import numpy as np
import pytest
from pytest import approx

from tests.archives import YEARS, write_archive
from workbench.discovery.candidates import Candidates
from workbench.discovery.profiles import Profiles
from workbench.discovery.signals import handover
from workbench.errors import WorkbenchError
from workbench.project import Project, View
from workbench.settings import read_settings


def names(pairs):
    return [(pair.old, pair.new) for pair in pairs]


def rewritten(archive, folder, change):
    """A copy of the archive, with `change(text, source, year)` applied to each speech."""
    for path in shutil.copytree(archive, folder).rglob("*.txt"):
        path.write_text(change(path.read_text("utf-8"), path.name[:3], int(path.parent.name)), "utf-8")
    return folder


def test_a_pair_has_its_hand_over_date_and_each_names_period_of_use(mined):
    pair = mined.pair("Velmora", "Ashkent")
    assert (pair.old_from, pair.old_to, pair.handed_over, pair.new_from, pair.new_to) == (
        "1960",
        "1974",
        "1975",
        "1975",
        "1989",
    )


def test_one_change_is_one_row(mined):
    wrapped = ("Government of Velmora", "Government of Ashkent")
    assert wrapped in names(mined.pairs(View(variants=True)))
    assert [pair for pair in names(mined.pairs()) if pair[0] in ("Velmora", wrapped[0]) and "Ashkent" in pair[1]] == [
        ("Velmora", "Ashkent")
    ]


def test_lookup_goes_forward_and_back_and_agrees_with_the_list(mined):
    (later,) = mined.lookup("velmora", limit=1).counterparts
    (earlier,) = mined.lookup("Ashkent", earlier=True, limit=1).counterparts
    assert (later.counterpart, earlier.counterpart) == ("Ashkent", "Velmora")
    assert later.score == approx(earlier.score) == approx(mined.pair("Velmora", "Ashkent").score)


def test_lookup_and_evidence_reach_pairs_that_were_not_shortlisted(mined):
    listed = mined.pairs(limit=2)[1]
    mined.mine("pairs", settings=read_settings(assignments=["pairs.most=1"]))
    assert mined.pair(listed.old, listed.new) is None
    (found,) = mined.lookup(listed.old, limit=1).counterparts
    assert (found.counterpart, found.score) == (listed.new, approx(listed.score, abs=1e-4))
    assert mined.evidence(listed.old, listed.new).score == approx(listed.score, abs=1e-4)


def test_each_signal_explains_itself_and_points_at_its_evidence(mined):
    found = mined.evidence("Upper Tarsk", "Doru Bané")
    said = {finding.signal: finding for finding in found.findings}
    assert all(finding.text for finding in found.findings)
    assert said["link"].line.excerpt(200)[1] == "Upper Tarsk, now Doru Bané"
    assert said["source"].text.startswith("UPT has 100%")
    assert "millet" in said["context"].text
    assert {line.excerpt(80)[1] for line in found.old.lines} == {"Upper Tarsk"}
    assert [point.mentions for point in found.old.curve] == [3] * 10 + [1] + [0] * 19


def test_a_name_that_returns_gives_both_changes(project, archive, tmp_path):
    def away_and_back(text, source, year):
        return text.replace("Orlandia", "Kesh") if 1970 <= year < 1980 else text

    project.ingest(rewritten(archive, tmp_path / "returns", away_and_back))
    project.mine("pairs")
    top = {(pair.old, pair.new): pair.handed_over for pair in project.pairs(limit=6)}
    assert (top[("Orlandia", "Kesh")], top[("Kesh", "Orlandia")]) == ("1970", "1980")


def test_the_hand_over_of_a_name_that_came_back_is_its_last():
    old = [2, 1, 3, 1, 4, 0, 0, 0, 3, 14, 16, 5, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    new = [0, 0, 0, 0, 0, 3, 5, 30, 10, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1]
    profiles = Profiles({"counts": np.array([old, new]), "period_sizes": np.full(24, 10_000)}.__getitem__)
    assert handover.periods(Candidates(profiles, [0, 1], [1, 0])).tolist() == [14, 9]


def test_office_holders_are_a_succession_and_a_changed_letter_a_respelling(project, archive, tmp_path):
    def more(text, source, year):
        chair = "Alder" if year < 1978 else "Birchley"
        text += f"\nWe thank our secretary, Mr. {chair}, for his annual report.\n"
        return text.replace("Quisland", "Quizland") if year >= 1980 else text

    project.ingest(rewritten(archive, tmp_path / "kinds", more))
    project.mine("pairs")
    assert ("Alder", "Birchley") in names(project.pairs(View(kind="succession"), limit=1))
    assert ("Quisland", "Quizland") in names(project.pairs(View(kind="respelling"), limit=1))
    assert ("Alder", "Birchley") not in names(project.pairs(limit=4))


def test_renames_are_found_without_sources_in_noisy_text_and_uneven_periods(project, archive, tmp_path):
    chance, folder = random.Random(3), tmp_path / "noisy"
    folder.mkdir()
    for number, path in enumerate(sorted(archive.rglob("*.txt"))):
        for copy in range(6 if path.parent.name in ("1961", "1985") else 1):
            text = "".join(
                chance.choice("ilc") if c.islower() and chance.random() < 0.01 else c for c in path.read_text("utf-8")
            )
            (folder / f"{path.parent.name} n{number}x{copy}.txt").write_text(text, "utf-8")
    project.ingest(folder)
    project.mine("pairs")
    assert {("Velmora", "Ashkent"), ("Upper Tarsk", "Doru Bané")} <= set(names(project.pairs(limit=4)))


def test_the_lexicon_and_the_glossary_count_unless_turned_off(mined, tmp_path):
    def lexicon(old, new):
        return next(finding.value for finding in mined.evidence(old, new).findings if finding.signal == "lexicon")

    assert (lexicon("mankind", "humankind"), lexicon("Velmora", "Ashkent")) == (1, 0)
    (tmp_path / "terms.csv").write_text("velmora; Ashkent\n")
    mined.add_glossary(tmp_path / "terms.csv")
    mined.mine("pairs")
    assert lexicon("Velmora", "Ashkent") == 1
    mined.mine("pairs", settings=read_settings(assignments=["pairs.lexicon=false"]))
    assert (lexicon("mankind", "humankind"), lexicon("Velmora", "Ashkent")) == (0, 0)


def test_ingesting_in_steps_and_mining_again_give_the_very_same_pairs(mined, tmp_path):
    with Project(tmp_path / "steps.db") as stepwise:
        for years in (YEARS[20:], YEARS[:20]):
            stepwise.ingest(write_archive(tmp_path / "speeches", years))
        for _ in range(2):  # The second run loads the index that the first built.
            stepwise.mine("pairs")
            assert stepwise.pairs(View(variants=True)) == mined.pairs(View(variants=True))


def test_undated_documents_take_no_part_in_pairs(mined, tmp_path):
    before = mined.evidence("Velmora", "Ashkent")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "memo.txt").write_text("We hear that Velmora, now Ashkent, trades with Nowhereland.\n" * 30)
    mined.ingest(tmp_path / "notes")
    mined.mine("pairs")
    after = mined.evidence("Velmora", "Ashkent")
    assert after.old.curve == before.old.curve
    assert not any(finding.line for finding in after.findings)
    assert mined.pairs(View(text="Nowhereland", variants=True)) == []
    assert mined.lookup("Nowhereland").counterparts == []


def test_evaluation_counts_ranks_and_ignores_verdicts_and_weights(mined, tmp_path):
    second = mined.lookup("mankind", limit=2).counterparts[1].counterpart
    gold = tmp_path / "gold.csv"
    gold.write_text(
        f"Old;New\nVelmora;Nowhere|Ashkent\nmankind;{second}\nAtlantis;Mu\nUpper Tarsk;Doru Bane\n", "utf-8"
    )
    summary, _ = mined.evaluate(gold, top=3)
    assert summary == {
        "pairs": 4,
        "in_archive": 3,
        "mrr@10": (1 + 1 / 2 + 0 + 1) / 4,
        "hit@1": 2 / 4,
        "hit@10": 3 / 4,
        "top": 3,
        "found_in_top": 2 / 4,
    }
    mined.judge("Velmora", "Ashkent", "rejected")
    mined.stop("Ashkent")
    mined.set_weight("handover", -20)
    assert mined.evaluate(gold, top=3)[0] == summary


@pytest.mark.parametrize("texts", [("Tin.", "Copper."), ("and of the", "it is so")])
def test_the_smallest_archives_mine_or_say_why_not(project, tmp_path, texts):
    for year, text in zip((1990, 1991), texts, strict=True):
        (tmp_path / f"{year}.txt").write_text(text)
    project.ingest(tmp_path / "1990.txt", tmp_path / "1991.txt")
    if texts[0] == "Tin.":
        project.mine("pairs")
        assert project.lookup("tin").counterparts[0].counterpart == "copper"
    else:
        with pytest.raises(WorkbenchError, match="no concept"):
            project.mine("pairs")
        assert [run["status"] for run in project.runs()] == ["failed"]
