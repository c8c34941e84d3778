"""Every feature through each interface, on SQLite and PostgreSQL and on three archives; then the races against peers.

    python -m benchmarks.everything [--scratch FOLDER] [--only SECTION ...] [--engines sqlite postgresql]

It takes about 70 minutes and 20 GB of disk. Run it alone, in a new scratch folder.
"""

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import corpora, growing, interfaces, measure, postgresql, workspace
from benchmarks.terminal import Terminal
from workbench.project import Project

DEMO, DEBATES, TENFOLD, ONEFOLD = "state-of-the-union", "un-debates", "generated-10x", "generated-1x"
PEERS = ("renames", "itemsets", "passages", "workbench", "search", "formats")
SECTIONS = ("starting", DEMO, DEBATES, "growth", *PEERS)
SEED = 2027
BARE_TYPER = "import typer\napp = typer.Typer()\n@app.command()\ndef main(name: str = ''): pass\napp()"
INGESTING = """
import sys, time, workbench.runs.ingest
from workbench.project import Project
began = time.perf_counter()
Project(sys.argv[1]).ingest(sys.argv[2])
print(time.perf_counter() - began)
"""


def starting() -> None:
    """Help beside a bare Typer app's; and the demo until its first rows, with nothing compiled yet."""
    commands = ((sys.executable, "-c", BARE_TYPER), (sys.executable, "-m", "workbench"))
    rounds = [[measure.run(*command, "--help").seconds for command in commands] for _ in range(9)]
    bare, ours = map(median, zip(*rounds, strict=True))
    with TemporaryDirectory() as folder:
        fresh = ("env", "-C", folder, f"NUMBA_CACHE_DIR={folder}")
        with Terminal(*fresh, sys.executable, "-m", "workbench", "demo") as terminal:
            demo = terminal.wait("by score", silence=0, patience=300).seconds
        with Project(Path(folder, "sitac-demo.db")) as project:
            while project.activity().status == "running":  # Its other parts would disturb what is timed next.
                measure.run("sleep", 1)
    measure.table([{"bare Typer, s": bare, "--help, s": ours, "ratio": ours / bare, "first demo, s": demo}])


class Builds:
    """Ingests and mines each archive on each engine, and keeps what that cost."""

    def __init__(self, scratch: Path, engines: list[str], server_url: str) -> None:
        self.scratch, self.engines, self.server_url = scratch, engines, server_url
        self.costs: dict[tuple[str, str], dict[str, measure.Cost]] = {}

    def database(self, name: str, engine: str) -> str | Path:
        return (
            self.scratch / f"{name}.db" if engine == "sqlite" else f"{self.server_url}?schema={name.replace('-', '_')}"
        )

    def build(self, archive: str, files: Path) -> None:
        rows, tops = [], []
        for engine in self.engines:
            database = self.database(archive, engine)
            costs = self.costs[archive, engine] = interfaces.built_by_commands(database, files)
            workspace.record(self.scratch, f"{archive}-{engine}", {name: vars(cost) for name, cost in costs.items()})
            total = sum(cost.seconds for cost in costs.values())
            row = {"archive": archive, "engine": engine}
            row |= {name: f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB" for name, cost in costs.items()}
            row["over the first engine"] = total / sum(c.seconds for c in self.costs[archive, self.engines[0]].values())
            row["size over the text"] = _bytes(database) / sum(
                path.stat().st_size for path in corpora.text_files(files)
            )
            tops.append(_top(database))
            rows.append(row | {"same top 200 pairs and rules": tops[-1] == tops[0]})
        measure.table(rows)

    def review(self, archive: str) -> None:
        for engine in self.engines:
            print(f"{archive}, on {engine}:\n")
            measure.table(interfaces.reviewing(self.database(archive, engine), self.scratch))

    def build_otherwise(self, files: Path) -> None:
        """Through the other two interfaces. What they add shows most on the smallest archive."""
        ways = {"Python": interfaces.built_by_python, "workbench": interfaces.built_by_workbench}
        measure.table(
            [
                {
                    "ingest and mine, on": engine,
                    "commands, s": sum(c.seconds for c in self.costs[DEMO, engine].values()),
                }
                | {f"{name}, s": way(self.database(f"by-{name}", engine), files) for name, way in ways.items()}
                for engine in self.engines
            ]
        )

    def add_a_hundredth(self, archive: str, files: Path) -> None:
        """To a copy of the project: new documents in the same folder, which is ingested again."""
        rows, originals = [], corpora.text_files(files)[::100]
        for engine in self.engines:
            database, first = self.database(f"{archive}-more", engine), self.costs[archive, engine]["ingest"].seconds
            copying = measure.sitac(self.database(archive, engine), "copy", database)
            added = [shutil.copy(path, path.with_name(f"X{path.name}")) for path in originals]
            whole = measure.sitac(database, "ingest", files).seconds
            added += [shutil.copy(path, path.with_name(f"Y{path.name}")) for path in originals]
            call = float(measure.run(sys.executable, "-c", INGESTING, database, files).output)
            for path in added:
                path.unlink()
            rows.append(
                {
                    "engine": engine,
                    "copy": f"{copying.seconds:.0f} s, {copying.megabytes:.0f} MB",
                    "1% more, as a command": f"{whole:.1f} s, {whole / first:.1%} of the first ingest",
                    "without its imports": f"{call:.1f} s, {call / first:.1%}",
                }
            )
        measure.table(rows)

    def growth(self) -> None:
        for archive, times in ((ONEFOLD, 1), (TENFOLD, 10)):
            files = self.scratch / archive
            self.build(archive, files if files.exists() else growing.generate(files, times, SEED))
        measure.table(
            [
                {"ten times the archive, on": engine}
                | {
                    name: f"{cost.seconds / self.costs[ONEFOLD, engine][name].seconds:.1f}x"
                    for name, cost in costs.items()
                }
                for (archive, engine), costs in self.costs.items()
                if archive == TENFOLD
            ]
        )
        self.review(TENFOLD)


def _bytes(database: str | Path) -> int:
    if isinstance(database, Path):
        return database.stat().st_size
    query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = current_schema()"
    with Project(database) as project:
        return project.sql(query)[1][0][0]


def _top(database: str | Path) -> object:
    with Project(database) as project:
        pairs = [(pair.old, pair.new, pair.kind, round(pair.score, 6)) for pair in project.pairs(limit=200)]
        return pairs, project.concept_rules(limit=200), project.passage_rules(limit=200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--engines", nargs="+", choices=["sqlite", "postgresql"], default=["sqlite", "postgresql"])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with workspace.scratch(parser) as (options, scratch), ExitStack() as stack:
        server_url = stack.enter_context(postgresql.running()).url if "postgresql" in options.engines else ""
        builds = Builds(scratch, options.engines, server_url)
        with TemporaryDirectory() as folder:  # Leaves nothing to compile.
            interfaces.built_by_python(Path(folder, "warm.db"), corpora.folder(DEMO, scratch))
        for section in options.only:
            print(f"## {section}\n", flush=True)
            if section == "starting":
                starting()
            elif section == "growth":
                builds.growth()
            elif section in PEERS:
                subprocess.run([sys.executable, "-m", f"benchmarks.{section}", "--scratch", scratch], check=True)
            else:
                files = corpora.folder(section, scratch)
                builds.build(section, files)
                builds.review(section)
                builds.build_otherwise(files) if section == DEMO else builds.add_a_hundredth(section, files)


if __name__ == "__main__":
    main()
