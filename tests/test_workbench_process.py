import re
import sys

import pytest

from benchmarks.terminal import Terminal
from workbench.project import View
from workbench.tui.escaping import EscapingParser
from workbench.tui.squeezing import squeezed


def test_a_kill_right_after_a_verdict_appears_loses_nothing(mined, db):
    first = mined.pairs(limit=1)[0]
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        terminal.wait("by score", silence=0)
        terminal.send("a", "✓", silence=0)
    assert terminal.process.returncode == -9
    assert [(pair.old, pair.new) for pair in mined.pairs(View(status="accepted"))] == [(first.old, first.new)]


def test_escape_drops_a_selection_before_the_keys_that_come_with_it(mined, db):
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        terminal.wait("by score", silence=0)
        terminal.send("*\x1bjr", "Rejected", silence=0)
    assert [pair.rank for pair in mined.pairs() if pair.status == "rejected"] == [2]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1bf\x1b2\x1bK", "escape f escape 2 escape K"),
        ("\x1b/\x1b \x1b\r\x1b\t", "escape slash escape space escape enter escape tab"),
        ("\x1b\x1bj\x1b\x1b[B\x1bOA", "escape escape j escape down up"),
    ],
)
def test_escape_is_told_from_the_key_after_it(sent, keys):
    assert [event.key for event in EscapingParser().feed(sent)] == keys.split()


def test_a_file_that_is_no_database_ends_the_workbench_with_one_line(db):
    db.write_text("Dear diary, " * 100)
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        said = terminal.wait("is not a database", silence=0).output
        assert terminal.process.wait(30) == 1
    assert b"Traceback" not in said


def test_no_color_sends_no_colour(mined, db, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        sent = terminal.wait("mentions").output + terminal.send("af", "variants").output
    codes = {int(code) for found in re.findall(rb"\x1b\[([\d;]+)m", sent) for code in found.split(b";")}
    assert 7 in codes  # Reverse video marks the cursor.
    assert all(code < 30 or code in (39, 49) for code in codes)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("\x1b[39;49mplain\x1b[0m", "plain"),
        (f"\x1b[1;32;49ma{' ' * 20}b\x1b[0m", "\x1b[1;32ma\x1b[20X\x1b[20Cb\x1b[m"),
        (f"\x1b[39;49ma{' ' * 20}\x1b[0m\n\x1b[2;1H", "a\x1b[20X\n\x1b[2;1H"),
        # Reversed, underlined and coloured spaces can be seen, and 39 can be part of a colour.
        (f"\x1b[7;39;49m{' ' * 20}\x1b[0m", f"\x1b[7m{' ' * 20}\x1b[m"),
        (f"\x1b[4m{' ' * 20}\x1b[0m", f"\x1b[4m{' ' * 20}\x1b[m"),
        (f"\x1b[44m{' ' * 20}\x1b[0m", f"\x1b[44m{' ' * 20}\x1b[m"),
        ("\x1b[38;5;39mblue\x1b[0m", "\x1b[38;5;39mblue\x1b[0m"),
    ],
)
def test_output_is_shortened_only_where_the_picture_stays_the_same(written, sent):
    assert squeezed(written) == sent
