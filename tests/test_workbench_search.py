import csv

from tests.driving import workbench
from workbench.project import View


async def test_a_search_for_the_new_name_finds_the_old_one(mined):
    mined.judge("Velmora", "Ashkent", "accepted")
    async with workbench(mined) as ann:
        await ann.enter("4/Ashkent")
        await ann.sees("90 passages", "Sought:")
        await ann.type("f", "down")
        await ann.enter("1965")
        await ann.sees("18 passages", "[Velmora]")
        await ann.press("enter")
        await ann.sees("┃", "VEL_")
        await ann.press("escape", "t", "y")
        assert "Velmora" in ann.app.clipboard
        await ann.press("escape", "escape", "e", "enter")
        await ann.sees("90 passages", '“"Ashkent"”')
        await ann.press("end")
        assert ann.row.rank == 90


async def test_an_export_replaces_nothing_unasked_and_can_be_imported(mined, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with workbench(mined) as ann:
        await ann.press("a", "a")
        accepted = [(pair.old, pair.new) for pair in mined.pairs(View(status="accepted"))]
        await ann.type("Ecsv", "enter", "enter")
        await ann.sees("Exported 2 pairs to test.csv")
        await ann.type("Ecsv", "enter", "enter")
        await ann.sees("exists")
        await ann.press("escape", "u", "u")
        await ann.enter("Itest.csv")
        await ann.sees("Not imported yet: 2 to change")
        assert mined.count_verdicts() == {}
        await ann.press("enter")
        assert mined.count_verdicts() == {"accepted": 2}
        await ann.enter("/tarsk")
        await ann.type("Ejsonl", "enter", "down", "space", "enter")
        await ann.sees(f"Exported {mined.count_pairs(View(text='tarsk'))} pairs")
    with (tmp_path / "test.csv").open(encoding="utf-8-sig") as file:
        assert [(row["old"], row["new"]) for row in csv.DictReader(file)] == accepted


async def test_a_long_passage_is_shown_from_near_its_match(project, tmp_path):
    (tmp_path / "1960.txt").write_text("Trade grows and ships sail on, " * 60 + "until the walrus sings.")
    project.ingest(tmp_path / "1960.txt")
    async with workbench(project) as ann:
        await ann.enter("4/walrus")
        await ann.sees("1 passage")
        assert ann.screen.count("[walrus]") == 2
        await ann.press("enter")
        await ann.sees("passage 1 of", "walrus")
