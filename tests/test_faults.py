"""Real processes that are killed, interrupted, out of disk, or all at work at once."""

import json
import os
import resource
import signal
import subprocess
import sys
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

from tests import servers
from tests.trials import run_ids
from workbench.errors import WorkbenchError
from workbench.project import Project, View
from workbench.runs import lifecycle
from workbench.store import runs

KILLS = int(os.environ.get("SITAC_TEST_KILLS", 4))
ROOT = Path(__file__).parents[1]


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, cwd=ROOT, **options)


@pytest.mark.engines
def test_faults_at_random_moments_lose_no_verdict_and_no_complete_run(mined, db, engine, tmp_path):
    mined.close()
    faults = ["kill"] * KILLS + ["interrupt"] * (KILLS // 2) + ["full"] * (KILLS * 3 // 4) * (engine == "sqlite")
    output, _ = python("-m", "tests.trials", db, tmp_path, *faults, stdout=subprocess.PIPE).communicate()
    outcome = json.loads(output)
    print(outcome)
    assert outcome["struck"] == Counter(faults)
    assert outcome["verdicts"] > 0
    if engine == "sqlite":
        assert servers.execute(db, "PRAGMA integrity_check") == [("ok",)]


REVIEWING = """
import sys
from workbench.project import Pair, Project
with Project(sys.argv[1], reviewer=sys.argv[2]) as project:
    for number in range(500):
        verdict = "accepted" if sys.argv[2] == "ann" or number % 2 else "rejected"
        project.curate([Pair(0, f"Old {number}", "New", "rename")], verdict)
"""


@pytest.mark.engines
def test_two_reviewers_and_a_run_lose_none_of_a_thousand_verdicts(mined, db):
    reviewers = [python("-c", REVIEWING, db, name) for name in ("ann", "bob")]
    while any(reviewer.poll() is None for reviewer in reviewers):
        mined.mine("pairs")
    assert [reviewer.returncode for reviewer in reviewers] == [0, 0]
    assert mined.count_steps() == 1000
    assert [mined.count_pairs(View(status=status)) for status in ("accepted", "disputed")] == [250, 250]
    assert mined.sql("SELECT count(*) FROM runs WHERE log_position BETWEEN 1 AND 999")[1][0][0] > 0


@pytest.mark.engines
def test_a_killed_run_shows_as_failed_and_the_next_one_clears_its_rows(mined, db):
    script = (
        "import os, sys; from workbench.project import Project\n"
        "Project(sys.argv[1]).mine('pairs', "
        "progress=lambda stage, *_: stage == 'Storing pairs' and os.kill(os.getpid(), 9))"
    )
    assert python("-c", script, db).wait() == -signal.SIGKILL
    killed = mined.runs()[0]
    assert (killed["status"], killed["id"] in run_ids(mined)) == ("failed", True)
    mined.mine("pairs")
    assert killed["id"] not in run_ids(mined)


@pytest.mark.engines
def test_a_silent_run_on_another_machine_is_taken_for_dead_and_can_then_never_publish(mined):
    def amend(run_id, **values):
        with mined.database.write() as connection:
            runs.amend(connection, run_id, **values)

    with (
        pytest.raises(WorkbenchError, match="taken for dead"),
        lifecycle.running(mined.database, "pairs", {}, 0, print) as run,
    ):
        amend(run.id, host="elsewhere", alive_at=runs.now() - runs.SILENCE - timedelta(seconds=5))
        assert mined.runs()[0]["status"] == "failed"
        runs.beat(mined.database, run.id)
        assert mined.runs()[0]["status"] == "running"
        amend(run.id, alive_at=runs.now() - runs.SILENCE * 2)
        lifecycle.tidy(mined.database)
    assert [run["status"] for run in mined.runs()] == ["failed", "complete"]


MIGRATION = """
import os, resource, signal
from alembic import op
revision, down_revision = "0002", "0001"
def upgrade():
    op.execute("UPDATE curations SET note = 'migrated'")
    op.execute("CREATE TABLE added AS SELECT * FROM pairs")
    {fault}
"""
UPGRADING = """
import os, resource, sys
from workbench.cli import main
from workbench.store import upgrading
settings, folder = upgrading.settings(), sys.argv.pop()
settings.set_main_option("path_separator", "os")
settings.set_main_option("version_locations", f"{settings.get_main_option('script_location')}/versions:{folder}")
upgrading.settings, upgrading.REVISION = lambda: settings, "0002"
main()
"""


def upgraded(db, folder, fault="", **options):
    """The exit code and the messages of a later version, whose migration ends with that fault."""
    (folder / "versions").mkdir(exist_ok=True)
    (folder / "versions" / "0002.py").write_text(MIGRATION.format(fault=fault))
    process = python("-B", "-c", UPGRADING, "--db", db, "runs", folder / "versions", stderr=subprocess.PIPE, **options)
    return process.communicate()[1], process.returncode


@pytest.mark.parametrize(
    ("engine", "fault", "said"),
    [
        ("sqlite", "os.kill(os.getpid(), signal.SIGKILL)", ""),
        ("sqlite", "os.kill(os.getpid(), signal.SIGINT)", ""),
        ("sqlite", "resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))", "check the disk"),
        ("postgresql", "os.kill(os.getpid(), signal.SIGKILL)", ""),
    ],
)
def test_a_migration_that_is_struck_leaves_the_database_as_it_was(mined, db, tmp_path, fault, said):
    mined.judge("Velmora", "Ashkent", "accepted", note="mine")
    before = mined.pairs()
    mined.close()
    messages, code = upgraded(db, tmp_path, fault)
    assert code != 0 and said in messages and "Traceback" not in messages
    with Project(db) as reopened:
        assert reopened.pairs() == before


@pytest.mark.engines("sqlite")
def test_a_file_is_backed_up_before_a_migration_or_not_migrated(mined, db, tmp_path):
    mined.judge("Velmora", "Ashkent", "accepted", note="mine")  # Still open, so this is in the write-ahead log alone.
    db.chmod(0o600)
    backup = tmp_path / "test.db.format-0001.bak"

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (db.stat().st_size // 2,) * 2)

    assert "could not first be copied" in upgraded(db, tmp_path, preexec_fn=small_disk)[0]
    assert list(tmp_path.glob("*.bak*")) == []
    assert upgraded(db, tmp_path) == ("", 0)
    assert servers.execute(db, "SELECT note FROM curations") == [("migrated",)]
    assert backup.stat().st_mode & 0o777 == 0o600
    with Project(backup) as restored:
        assert [pair.note for pair in restored.pairs(View(status="accepted"))] == ["mine"]


ENDLESS = "SELECT count(*) FROM passages a, passages b, passages c, passages d, passages e"


@pytest.mark.engines
def test_ctrl_c_stops_a_query_on_the_server_too(mined, db, engine):
    script = (
        "import sys; from workbench.project import Project\n"
        "Project(sys.argv[1]).sql_until(lambda: print(flush=True), sys.argv[2])"
    )
    process = python("-c", script, db, ENDLESS, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=20)
    assert process.returncode == -signal.SIGINT
    if engine == "postgresql":
        fetching = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'FETCH%' AND state = 'active'"
        assert servers.execute(db, fetching) == []
