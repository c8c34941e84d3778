"""Mining on Dask, with a scheduler and workers that are real processes on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest
from distributed import Client

from tests.driving import workbench
from workbench import parallel
from workbench.errors import WorkbenchError
from workbench.language import corpus
from workbench.project import Project
from workbench.runs import cluster
from workbench.settings import read_settings

SETTINGS = ["rules.kind=concept", "passages.preset=thesis"]
TABLES = (
    "concepts forms pairs context_vectors run_arrays concept_rules tolerances edges passage_rules passage_rule_evidence"
)
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"tcp://127.0.0.1:{server.getsockname()[1]}"


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Dask:
    def __init__(self, folder):
        self.folder, self.address, self.processes = folder, free_address(), []

    def start(self, program, *options, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *options, *LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def worker(self, **environment):
        return self.start("worker", self.address, "--no-nanny", "--nthreads", "1", **environment)

    def await_workers(self, count):
        until(lambda: len(self.client.nthreads()) == count)

    def holds_nothing(self):
        return not self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


@contextmanager
def started(folder, workers):
    dask = Dask(folder)
    try:
        dask.scheduler = dask.start("scheduler", "--port", dask.address.rpartition(":")[2])
        dask.workers = [dask.worker() for _ in range(workers)]
        with Client(dask.address, timeout=120, set_as_default=False) as dask.client:
            dask.await_workers(workers)
            yield dask
    finally:
        for process in dask.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with started(tmp_path_factory.mktemp("dask"), workers=2) as running:
        yield running


@pytest.fixture(scope="module")
def ingested_file(tmp_path_factory, archive):
    path = tmp_path_factory.mktemp("ingested") / "ingested.db"
    with Project(path) as project:
        project.ingest(archive)
    return path


@pytest.fixture
def ingested(db, ingested_file, monkeypatch):
    monkeypatch.setattr(corpus, "SHARD_TOKENS", 1500)
    monkeypatch.setattr("workbench.discovery.contexts.SHARD_MENTIONS", 700)
    monkeypatch.setattr("workbench.language.mentions.RUN_MENTIONS", 300)
    with Project(shutil.copy(ingested_file, db)) as project:
        yield project


def results(project):
    rows = {table: sorted(project.sql(f"SELECT * FROM {table}")[1], key=repr) for table in TABLES.split()}
    return rows | {"settings": [run["settings"] for run in project.runs()]}


@pytest.fixture(scope="module")
def local(tmp_path_factory, ingested_file):
    with Project(shutil.copy(ingested_file, tmp_path_factory.mktemp("local"))) as project:
        project.mine(settings=read_settings(None, SETTINGS))
        found = results(project)
    assert all(found.values())
    return found


def test_a_cluster_gives_the_results_of_a_local_run(dask, ingested, local, sitac):
    before = dask.client.run(lambda dask_worker: dask_worker.state.executed_count)
    outcome = sitac("mine", "--cluster", dask.address, *(f"--set={each}" for each in SETTINGS))
    assert outcome.code == 0, outcome.err
    assert results(ingested) == local
    after = dask.client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert [after[worker] > before[worker] + 20 for worker in before] == [True, True]
    until(dask.holds_nothing)


def test_what_shards_share_reaches_each_worker_once(dask, tmp_path):
    class Shared:
        def __reduce__(self):
            """Whoever unpickles it adds a letter to a file."""
            return eval, (f"open({str(tmp_path / 'arrivals')!r}, 'ab', 0).write(b'x')",)

    with cluster.Cluster(dask.address) as executor:
        assert list(parallel.in_order(executor, partial(max, Shared()), range(1, 30))) == list(range(1, 30))
    assert (tmp_path / "arrivals").read_text() == "xx"


def test_an_error_in_a_shard_is_raised_as_it_is(dask):
    with cluster.Cluster(dask.address) as executor, pytest.raises(ValueError, match="invalid literal"):
        list(parallel.in_order(executor, int, ["1", "one"]))


def test_an_interrupted_run_leaves_nothing_on_the_cluster(dask, ingested):
    def interrupt(stage, done, total):
        if (stage, done) == ("Finding concepts", 1):
            assert not dask.holds_nothing()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ingested.mine("pairs", cluster=dask.address, progress=interrupt)
    until(dask.holds_nothing)
    assert [run["status"] for run in ingested.runs()] == ["cancelled"]


def test_another_version_is_refused(dask, ingested, monkeypatch):
    with cluster.Cluster(dask.address) as executor:
        executor._checked.clear()
        executor._edition = "0.0.1 (abc)"
        with pytest.raises(WorkbenchError, match=r"the worker tcp://\S+ has SITAC Workbench .* machine has 0\.0\.1"):
            executor.submit(int, "1")


def test_killing_a_worker_midway_changes_nothing(dask, ingested, local):
    def kill(stage, done, total):
        if (stage, done) == ("Finding mentions", 1):
            assert total > 5
            dask.workers[0].kill()

    ingested.mine(settings=read_settings(None, SETTINGS), cluster=dask.address, progress=kill)
    assert dask.workers[0].poll() is not None
    assert results(ingested) == local
    dask.workers[0] = dask.worker()
    dask.await_workers(2)


def test_a_cluster_that_cannot_work_says_why(ingested, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0)

    def fails(message, victim=None):
        def kill(stage, done, total):
            if victim and (stage, done) == ("Finding concepts", 1):
                victim.kill()

        with pytest.raises(WorkbenchError, match=message):
            ingested.mine("pairs", cluster=dask.address, progress=kill)

    (tmp_path / "bare").mkdir()
    (tmp_path / "bare" / "workbench.py").touch()
    with started(tmp_path, workers=1) as dask:
        fails("has had no workers", victim=dask.workers[0])
        fails("has had no workers")
        bare = dask.worker(PYTHONPATH=str(tmp_path / "bare"))
        dask.await_workers(1)
        fails(r"the worker tcp://\S+ lacks SITAC Workbench")
        bare.kill()
        dask.await_workers(0)
        dask.worker()
        dask.await_workers(1)
        dask.client.close()
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
        fails("the connection to the scheduler was lost", victim=dask.scheduler)
    assert [run["status"] for run in ingested.runs()] == ["failed", "failed"]


@pytest.mark.parametrize("scheme", ["tcp", "tls"])
def test_an_unreachable_scheduler_is_named(ingested, sitac, monkeypatch, scheme):
    address = free_address().replace("tcp", scheme)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    monkeypatch.setenv("SITAC_CLUSTER", address)
    outcome = sitac("mine")
    assert (outcome.code, ingested.runs()) == (1, [])
    assert f"{address}: no Dask scheduler can be reached" in outcome.err


async def test_the_workbench_hands_the_address_to_its_job(ingested, monkeypatch):
    monkeypatch.setenv("SITAC_CLUSTER", free_address().replace("tcp", "pigeon"))
    async with workbench(ingested, (200, 48)) as ann:
        await ann.press("m", "enter")
        await ann.sees("no Dask scheduler can be reached", seconds=120)
    assert ingested.activity().status == "failed"


def test_without_dask_the_extra_is_named(ingested, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkbenchError, match="Install the `cluster` extra"):
        ingested.mine(cluster=free_address())
