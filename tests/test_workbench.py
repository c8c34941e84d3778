import os
import signal
import sys

import pytest

from benchmarks.terminal import Terminal
from tests.driving import workbench
from workbench.errors import WorkbenchError
from workbench.project import Project, Settings
from workbench.settings import described, read_settings
from workbench.settings.presets import PRESETS
from workbench.tui.app import TABS


async def test_an_empty_database_asks_for_an_archive(project, archive):
    async with workbench(project) as ann:
        await ann.sees("Start", "Name your archive")
        await ann.enter("/no/such/folder")
        await ann.sees("does not exist")
        await ann.press("ctrl+u")
        await ann.type(str(archive)[:-3], "tab")
        await ann.sees("1960/")
        assert ann.app.screen.values["archive"] == f"{archive}/"


async def test_a_first_run_survives_a_hang_up_and_shows_on_reopening(project, db, archive):
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        terminal.wait("Name your archive")
        terminal.send(f"{archive}\r", "Running", silence=0)
        os.killpg(terminal.process.pid, signal.SIGHUP)
        assert terminal.process.wait(10) == -signal.SIGHUP
    async with workbench(project) as ann:
        await ann.sees("Running")
        await ann.press("1")
        await ann.sees("Velmora", "Ashkent", seconds=180)
        await ann.sees("The run is complete. 150 documents added", seconds=180)


async def test_the_form_has_every_setting_and_its_run_can_be_cancelled(mined):
    async with workbench(mined, (160, 48)) as ann:
        await ann.press("m")
        assert set(ann.app.screen.values) >= {row["setting"] for row in described()}
        await ann.press("down", "space", "space")
        await ann.sees("A short list", "2000")
        await ann.press("down", "down")
        await ann.enter("few")
        await ann.sees("Bad setting")
        await ann.press("ctrl+u", "enter", "a", "m", "enter")
        await ann.sees("A run is under way")
        await ann.press("escape", str(list(TABS).index("Runs") + 1), "x")
        await ann.sees("cancelled. Cancelled by ann", seconds=60)
    assert mined.count_verdicts() == {"accepted": 1}
    assert (mined.activity().status, mined.runs()[-1]["status"]) == ("cancelled", "complete")


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_are_valid_settings(preset):
    settings = read_settings(None, [f"{name}={value}" for name, value in PRESETS[preset][1].items()])
    assert (settings == Settings()) == (preset == "defaults")


def test_a_run_is_watched_and_cancelled_from_elsewhere(mined, db):
    seen = []

    def watch(stage, done, total):
        if (activity := other.activity()) and activity.reached.stage != "Starting" and not seen:
            seen.append(activity.status)
            other.cancel()

    with Project(db, reviewer="bob") as other, pytest.raises(WorkbenchError, match="Cancelled by bob"):
        mined.mine("pairs", progress=watch)
    assert seen == ["running"]
    assert [run["status"] for run in mined.runs()] == ["cancelled", "complete"]


async def test_runs_are_compared_and_deleted(mined, sitac):
    assert "no earlier run" in sitac("compare").err
    before = {(pair.old, pair.new) for pair in mined.pairs()}
    mined.mine("pairs", settings=read_settings(None, ["pairs.most=3"]))
    gone = before - {(pair.old, pair.new) for pair in mined.pairs()}
    changes = sitac("compare", "--format", "json").json
    assert {(row["old"], row["new"]) for row in changes if row["change"] == "went"} == gone != set()
    async with workbench(mined) as ann:
        await ann.press(str(list(TABS).index("Runs") + 1), "c")
        await ann.sees("→ 3", f"{len(gone)} went")
        await ann.press("escape", "d", "enter")
        await ann.sees("Deleted run")
    assert mined.current_run() == 1


async def test_the_console_reads_refuses_to_write_and_can_be_interrupted(mined):
    async with workbench(mined) as ann:
        await ann.press(str(len(TABS)))
        await ann.sees("documents")
        await ann.enter("eSELECT count(*) AS n, '[/b]' || char(27) FROM documents")
        await ann.sees("1 row", "150 [/b]�")
        await ann.press("e", "ctrl+u")
        await ann.enter("DELETE FROM steps")
        await ann.sees("only SELECT")
        await ann.press("ctrl+u")
        await ann.enter("WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c")
        await ann.sees("Running")
        await ann.press("escape")
        await ann.sees("interrupted")
        await ann.press("escape", "p")
        await ann.enter("year")
        await ann.sees("30 rows", "1960")


async def test_help_and_the_palette_offer_the_keys(mined):
    async with workbench(mined, (160, 48)) as ann:
        await ann.press("question_mark")
        await ann.sees("Swap direction", "Go to SQL", "Select all")
        await ann.press("question_mark", "colon")
        await ann.type("reject the")
        await ann.sees("Key: r")
        await ann.press("enter")
        await ann.sees("1 rejected")


async def test_a_fault_is_a_message_and_work_goes_on(mined, monkeypatch):
    async with workbench(mined) as ann:
        with monkeypatch.context() as broken:
            for name in ("evidence", "curate", "hold_pairs", "activity"):
                broken.setattr(mined, name, lambda *_, **__: 1 / 0)
            for keys in (["down"], ["a"], ["slash", "enter"], []):
                ann.app.say("")
                await ann.press(*keys)
                await ann.sees("ZeroDivisionError")
        ann.app.faults.clear()
        await ann.enter("/tarsk")
        await ann.press("a")
    assert mined.pair("Upper Tarsk", "Doru Bané").status == "accepted"


async def test_every_tab_survives_a_tiny_terminal(mined):
    async with workbench(mined, (12, 5)) as ann:
        await ann.press("enter", "escape", "f", "escape", *map(str, range(len(TABS), 0, -1)), "a")
    assert mined.count_verdicts() == {"accepted": 1}


async def test_documents_are_read_redated_and_removed(mined):
    async with workbench(mined) as ann:
        await ann.press("D")
        await ann.sees("1 of 150")
        await ann.enter("/vel_03")
        await ann.sees("1 of 1:")
        await ann.press("enter")
        await ann.sees("passage 1 of", "Velmora")
        await ann.press("escape", "e", "ctrl+u", "enter")
        await ann.sees("undated")
        assert [row["name"] for row in mined.documents(undated=True)] == ["1962/VEL_03_1962.txt"]
        await ann.press("d", "enter", "a")
        await ann.sees("The last ingest", "added")
        await ann.press("escape", "escape")
        await ann.sees("stale: m mines again")
    assert mined.count_documents() == 149


async def test_the_ranking_is_evaluated(mined, tmp_path):
    (tmp_path / "gold.csv").write_text("old,new\nVelmora,Ashkent\nAtlantis,Sea\n")
    async with workbench(mined) as ann:
        await ann.enter(f"V{tmp_path}/gold.csv")
        await ann.sees("hit@1: 0.5")


async def test_the_schema_beside_the_console_opens_a_table_and_its_rows(project):
    project.judge("Ceylon", "Sri Lanka", "accepted", as_typed=True)
    async with workbench(project, (160, 48)) as ann:
        await ann.press("escape", str(len(TABS)), "tab")
        await ann.press(*["down"] * (list(project.tables()).index("curations") + 1), "enter")
        await ann.sees("SELECT * FROM curations", "1 row", "old_name")
        await ann.press("escape", "enter")
        await ann.sees("Row 1", "Sri Lanka")


async def test_a_run_shows_its_own_settings_and_is_repeated_from_them(mined, monkeypatch):
    mined.mine("pairs", settings=read_settings(None, ["pairs.most=3"]))
    started = []
    monkeypatch.setattr(mined, "start_job", lambda *parts, settings, cluster: started.append(settings.pairs.most))
    async with workbench(mined) as ann:
        await ann.press(str(list(TABS).index("Runs") + 1))
        await ann.sees("Settings: pairs.most=3")
        await ann.press("enter", "enter", "down")
        await ann.sees("Settings: the defaults")
        await ann.press("enter", "enter")
    assert started == [3, Settings().pairs.most]
