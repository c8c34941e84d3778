"""The tables by which an analyst chooses thresholds (Nagai, Tables 3.1, 5.2 and 5.3)."""

from itertools import accumulate
from typing import Any

from workbench.errors import WorkbenchError
from workbench.store import passage_statistics
from workbench.store.database import Connection
from workbench.store.pairs import check_choice

COUNTED = ("keywords", "classes", "matches", "support")
TOPICS = ("run", *COUNTED)

_SUPPORTS = (2, 3, 4, 5, 7, *(step * 10**power for power in range(1, 9) for step in (1, 2, 5)))


def table(connection: Connection, run_id: int, topic: str) -> list[dict[str, Any]]:
    check_choice("topic", topic, TOPICS)
    facts = passage_statistics.facts(connection, run_id)
    if topic == "run":
        settings = {f"passages.{name}": value for name, value in facts["settings"].items()}
        return [{"name": name, "value": value} for name, value in (facts["totals"] | settings).items()]
    histograms = passage_statistics.histograms(connection, run_id, topic)
    if topic == "support":
        return _by_support(histograms, facts["settings"]["min_support"], facts["totals"]["documents"])
    return [{"variant": variant, **summary(histogram)} for variant, histogram in histograms.items()]


def histogram(connection: Connection, run_id: int, topic: str, variant: str | None) -> list[dict[str, int]]:
    """Of the run's own choice, or of another variant in the topic's table."""
    check_choice("histogram", topic, COUNTED)
    histograms = passage_statistics.histograms(connection, run_id, topic)
    if not histograms:
        raise WorkbenchError(f"Run {run_id} has no passage with keywords, so it counted no {topic}.")
    variant = variant or ("closed sets" if topic == "support" else "run")
    check_choice("variant", variant, list(histograms))
    return [{"value": value, "frequency": frequency} for value, frequency in histograms[variant].items()]


def summary(histogram: dict[int, int]) -> dict[str, Any]:
    """Of the values, which rise. The variance is the population's."""
    count, total = sum(histogram.values()), sum(value * times for value, times in histogram.items())
    if not count:
        return {"count": 0, "total": 0} | dict.fromkeys(["mean", "variance", "median", "mode", "largest"])
    running = list(zip(histogram, accumulate(histogram.values()), strict=True))
    middle = [next(value for value, seen in running if seen > at) for at in ((count - 1) // 2, count // 2)]
    return {
        "count": count,
        "total": total,
        "mean": total / count,
        "variance": sum((value - total / count) ** 2 * times for value, times in histogram.items()) / count,
        "median": sum(middle) / 2,
        "mode": max(histogram, key=histogram.__getitem__),
        "largest": max(histogram),
    }


def _by_support(histograms: dict[str, dict[int, int]], lowest: int, documents: int) -> list[dict[str, Any]]:
    """A set is closed whatever the minimum support, so one run gives the exact count at every higher one."""

    def reaching(variant: str, level: int) -> int:
        return sum(times for value, times in histograms.get(variant, {}).items() if value >= level)

    levels = [lowest, *(level for level in _SUPPORTS if level > lowest and reaching("closed sets", level))]
    return [
        {
            "min_support": level,
            "percent": 100 * level / documents,
            "passages": reaching("passages", level),
            "closed_sets": reaching("closed sets", level),
        }
        for level in levels
    ]
