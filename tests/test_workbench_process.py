import sys

from benchmarks.terminal import Terminal
from workbench.project import View


def test_a_kill_right_after_a_verdict_appears_loses_nothing(mined, db):
    first = mined.pairs(limit=1)[0]
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        terminal.wait("by score", silence=0)
        terminal.send("a", "✓", silence=0)
    assert terminal.process.returncode == -9
    assert [(pair.old, pair.new) for pair in mined.pairs(View(status="accepted"))] == [(first.old, first.new)]


def test_a_file_that_is_no_database_ends_the_workbench_with_one_line(db):
    db.write_text("Dear diary, " * 100)
    with Terminal(sys.executable, "-m", "workbench", "--db", db) as terminal:
        said = terminal.wait("is not a database", silence=0).output
        assert terminal.process.wait(30) == 1
    assert b"Traceback" not in said
