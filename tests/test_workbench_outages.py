"""The workbench on a server that goes away, or is busy."""

import asyncio
import time

import pytest

from tests import servers
from tests.driving import workbench
from workbench.tui import watching

pytestmark = pytest.mark.engines("postgresql")


@pytest.fixture(autouse=True)
def quick_watch(monkeypatch):
    monkeypatch.setattr(watching, "SECONDS", 0.05)


async def test_an_outage_is_shown_while_it_lasts_and_the_list_comes_back_as_it_was(mined, postgresql):
    listed = mined.pairs()
    async with workbench(mined) as ann:
        await ann.press("space")
        postgresql.crash()
        try:
            await ann.sees("Error", "connection", seconds=2)
            await ann.press("end", "g")
            await ann.sees("connection")
            assert "proposes no pair" not in ann.screen
            await ann.press("r")
            await ann.sees("The verdict was not saved")
        finally:
            postgresql.start()
        await ann.sees("The connection is back. The verdict was not saved", "mentions", listed[-1].old, "1 selected")
        assert (ann.row, mined.count_verdicts()) == (listed[-1], {})
        await ann.press("r", "g")
        assert (ann.row.old, ann.row.new) == (listed[-1].old, listed[-1].new)
        assert "Error" not in ann.screen
    assert mined.pairs(limit=1)[0].status == "rejected"


async def test_a_locked_table_does_not_hold_up_an_idle_workbench(mined, db):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    async with workbench(mined) as ann:
        await ann.sees("mentions", "ann on")
        with mined.database.write() as other:
            other.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '5s'; LOCK TABLE steps, runs")
            start = time.monotonic()
            while not servers.execute(db, waiting) and time.monotonic() < start + 4:
                await asyncio.sleep(0.02)
            await ann.press("question_mark")
            await ann.sees("Swap direction")
            assert time.monotonic() < start + 4
