"""Strikes a working process at random moments, and checks the database after each. A reviewer works in it meanwhile.

    python -m tests.trials DATABASE FOLDER FAULT...

Each victim is forked from this process, which has imported and compiled all that it needs.
"""

import json
import os
import random
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from threading import Thread

from tests.archives import write_archive
from workbench.errors import WorkbenchError
from workbench.project import Project, View
from workbench.runs.lifecycle import tidy
from workbench.store.tables import metadata

FAULTS = {
    "kill": lambda pid: os.kill(pid, signal.SIGKILL),
    "interrupt": lambda pid: os.kill(pid, signal.SIGINT),
    "full": lambda pid: resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, 1)),  # No file can be written any further.
}
PROPOSED = View(status="unreviewed")
STRUCK, FAULTY = 1, 2


def run_ids(project):
    """Of every row in the tables that belong to runs."""
    derived = [f"SELECT run_id FROM {table.name}" for table in metadata.tables.values() if table.info.get("derived")]
    return {run_id for (run_id,) in project.sql(" UNION ".join(derived))[1]}


class Trials:
    def __init__(self, db, folder):
        self.db, self.export = db, folder / "pairs.csv"
        self.later = write_archive(folder / "later", range(1990, 2020))
        self.works = {
            "ingest": lambda project: project.ingest(self.later),
            "mine": lambda project: project.mine(),
            "export": lambda project: [project.export("csv", self.export, PROPOSED, replace=True) for _ in range(3)],
        }
        self.saved = set()
        self.seconds = {}
        with Project(db) as project:
            self.names = {document["name"] for document in project.documents()}
            project.mine()
            for name in ("mine", "export", "ingest"):
                began = time.perf_counter()
                self.works[name](project)
                self.seconds[name] = time.perf_counter() - began
            self.whole = self.sizes(project)
            self.results, self.exported = self.mined(project), self.export.read_bytes()
            self.remove_later(project)

    def strike(self, number, work, fault, share):
        """Whether the victim was still at work. One that ends by an error of any other kind fails the trial."""
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            os._exit(self.suffer(number, work, writing))
        os.close(writing)
        time.sleep(share * self.seconds[work])
        FAULTS[fault](pid)
        with os.fdopen(reading) as pipe:
            self.saved |= set(pipe.read().split())
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert code != FAULTY
        return code != 0

    def suffer(self, number, work, pipe):
        def review():
            with suppress(WorkbenchError), Project(self.db, reviewer="bob") as project:
                for name in (f"Old{number}x{at}" for at in count()):
                    project.judge(name, "New", "accepted", as_typed=True)
                    os.write(pipe, f"{name}\n".encode())
                    time.sleep(0.02)

        try:
            try:
                Thread(target=review, daemon=True).start()
                with Project(self.db) as project:
                    self.works[work](project)
            finally:
                signal.signal(signal.SIGINT, signal.SIG_IGN)
        except (KeyboardInterrupt, WorkbenchError):
            return STRUCK
        except BaseException:
            traceback.print_exc()
            return FAULTY
        return 0

    def check(self, work):
        with Project(self.db) as project:
            assert self.saved <= {pair.old for pair in project.pairs(View(status="accepted"))}
            assert self.mined(project) == self.results
            assert self.export.read_bytes() == self.exported
            assert all(run["status"] != "running" for run in project.runs())
            tidy(project.database)
            assert run_ids(project) <= {at for (at,) in project.sql("SELECT id FROM runs WHERE status = 'complete'")[1]}
            documents, tokens, passages, promised = self.sizes(project)
            assert (documents, passages) == (tokens, promised)
            if work == "ingest":
                project.ingest(self.later)
                assert self.sizes(project) == self.whole
                self.remove_later(project)

    def remove_later(self, project):
        project.remove_documents(*({document["name"] for document in project.documents()} - self.names))

    @staticmethod
    def mined(project):
        pairs = [(pair.old, pair.new, round(pair.score, 9)) for pair in project.pairs(PROPOSED)]
        return pairs, project.concept_rules(), project.passage_rules()

    @staticmethod
    def sizes(project):
        counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in ("document_tokens", "passages"))
        return project.sql(f"SELECT count(*), {counts}, sum(passage_count) FROM documents")[1][0]


def main(db, folder, *faults):
    trials, chance, struck = Trials(db, Path(folder)), random.Random(0), Counter()
    works = cycle(["mine", "ingest", "mine", "export", "mine"])
    numbers = count()
    for fault in faults:
        work, share = next(works), chance.random()
        # A victim that finished first does not count.
        while not (was_struck := trials.strike(next(numbers), work, fault, share)) and share > 0.001:
            trials.check(work)
            share *= chance.random()
        trials.check(work)
        struck[fault] += was_struck
    print(json.dumps({"struck": struck, "verdicts": len(trials.saved)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
