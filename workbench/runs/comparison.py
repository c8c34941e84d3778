"""What changed between two runs of one part."""

from dataclasses import dataclass
from typing import Any

from workbench.errors import WorkbenchError
from workbench.runs.history import history
from workbench.store.changes import Change, changes
from workbench.store.database import Database


@dataclass(frozen=True)
class Comparison:
    before: dict[str, Any]
    after: dict[str, Any]
    counts: dict[str, int]
    changes: list[Change]
    """Of pairs, the largest first. Runs of other parts are compared by their settings and summaries."""

    def summary(self) -> list[str]:
        one, other = flat_settings(self.before), flat_settings(self.after)
        lines = [f"Run {run['id']}: {run['message']}" for run in (self.before, self.after)]
        differing = [name for name in one | other if one.get(name) != other.get(name)]
        lines += [f"{name}: {one.get(name)} → {other.get(name)}" for name in differing] or [
            "The settings are the same."
        ]
        if self.after["part"] == "pairs":
            lines.append(", ".join(f"{n:,} {sort}" for sort, n in self.counts.items()) or "No pair changed.")
        return lines


def flat_settings(run: dict[str, Any]) -> dict[str, Any]:
    """A listed run's settings, by names such as `pairs.most`."""
    return {f"{section}.{name}": value for section, values in run["settings"].items() for name, value in values.items()}


def compare(database: Database, before: int | None, after: int | None, limit: int | None) -> Comparison:
    """Without `after`, the part's current run; without `before`, the complete run before that."""
    complete = {run["id"]: run for run in history(database) if run["status"] == "complete"}
    for run_id in (before, after):
        if run_id is not None and run_id not in complete:
            raise WorkbenchError(f"There is no complete run {run_id}. `sitac runs` lists them.")
    parts = {complete[run_id]["part"] for run_id in (before, after) if run_id is not None} or {"pairs"}
    if len(parts) > 1:
        raise WorkbenchError(f"Runs {before} and {after} mined different parts. Compare two runs of one part.")
    ids = [run_id for run_id, run in complete.items() if run["part"] in parts]
    after = after or max(ids, default=0)
    before = before or max((run_id for run_id in ids if run_id < after), default=None)
    if before is None or before == after:
        raise WorkbenchError(f"There is no earlier run of {parts.pop()} to compare with. Mine again, or name two runs.")
    with database.read() as connection:
        return Comparison(complete[before], complete[after], *changes(connection, before, after, limit))
