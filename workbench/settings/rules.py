"""Settings for mining rules."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from workbench.dates import iso
from workbench.errors import WorkbenchError
from workbench.settings.section import Section

_NUMBER = re.compile(r"(\d{1,12}|\d{0,12}\.\d{1,30})(e-\d\d?)? ?(%?)")
_DATE = r"(\d{4}(?:-\d\d){0,2})"
_RANGE = re.compile(rf"{_DATE}(?: ?(?:[-–—/:]|\.\.|to) ?{_DATE})?")


class RuleSettings(Section, frozen=True):
    kind: Annotated[
        Literal["auto", "temporal", "concept"],
        Meta(description="temporal, concept or auto: temporal if there are two periods and no `within`"),
    ] = "auto"
    within: Annotated[int | str, Meta(description="Use only the documents of a date range, such as 1790-1810")] = ""
    min_support: Annotated[
        int | float | str, Meta(description="Transactions that hold a rule: a count (5), a share (0.02, 2%) or auto")
    ] = "auto"
    min_confidence: Annotated[
        int | float | str, Meta(description="The share of the antecedent's transactions that hold the consequent")
    ] = 0.3
    max_items: Annotated[int, Meta(ge=0, description="The most items in a rule; 0 for any number, as in Weka")] = 2
    forward: Annotated[bool, Meta(description="A temporal rule leads from earlier periods to later ones")] = True
    min_change: Annotated[
        int,
        Meta(ge=0, le=1000, description="How many times rarer each concept is in the other's period; 0 for no limit"),
    ] = 10
    queries: Annotated[str, Meta(description="A file of queries, one a line; by default, the recurring topics")] = ""
    topics: Annotated[int, Meta(ge=1, le=100_000, description="The most recurring topics to use as queries")] = 4000
    associates: Annotated[int, Meta(ge=0, le=100, description="The associates that join a topic's concept")] = 6
    periods: Annotated[
        int, Meta(ge=2, le=1000, description="The index's periods are merged into at most this many")
    ] = 6
    retrieved: Annotated[
        int, Meta(ge=1, le=100, description="The documents that a query retrieves from each period")
    ] = 3
    key_concepts: Annotated[
        int, Meta(ge=0, le=1000, description="The most concepts in a document's transaction; 0 suits the archive")
    ] = 0
    min_documents: Annotated[
        int, Meta(ge=0, description="A period's documents in which a concept must be key; 0 scales with the archive")
    ] = 0
    aim: Annotated[int, Meta(ge=1, description="Automatic support is the lowest that gives at most so many rules")] = (
        900
    )
    most: Annotated[int, Meta(ge=1, le=5_000_000, description="A run that finds more rules stops")] = 100_000
    most_itemsets: Annotated[
        int, Meta(ge=1, le=200_000_000, description="A run that finds more frequent itemsets stops")
    ] = 5_000_000

    def __post_init__(self) -> None:
        """A mistyped setting is refused before anything is mined."""
        _ = self.support, self.confidence, self.date_range

    @property
    def support(self) -> int | Fraction | None:
        """A count, an exact share, or None for automatic."""
        text = str(self.min_support).strip().lower()
        if text == "auto":
            return None
        if (number := _exact(text)) and (text.isdigit() or number <= 1):
            return int(number) if text.isdigit() else number
        raise WorkbenchError(f"rules.min_support: “{text}” is no support. Write a count (5) or a share (0.02, 2%).")

    @property
    def confidence(self) -> Fraction:
        number = _exact(str(self.min_confidence))
        if number is None or number > 1:
            raise WorkbenchError(f"rules.min_confidence: “{self.min_confidence}” is no share. Write 0.9 or 90%.")
        return number

    @property
    def date_range(self) -> tuple[str, str] | None:
        """The first and last date of `within`, both included."""
        text = " ".join(str(self.within).split())
        if not text:
            return None
        if found := _RANGE.fullmatch(text):
            with suppress(ValueError):
                first, last = (iso(*map(int, date.split("-"))) for date in (found[1], found[2] or found[1]))
                if first[: len(last)] <= last:
                    return first, last
        raise WorkbenchError(
            f"rules.within: “{text}” is no date range. Write 1790-1810 or 1987-03..1987-06, the earlier date first."
        )


def _exact(text: str) -> Fraction | None:
    """The number as it was typed: 0.28 of 25 is 7, where floating point says more."""
    found = _NUMBER.fullmatch(text.strip())
    return Fraction(found[1] + (found[2] or "")) / (100 if found[3] else 1) if found else None
