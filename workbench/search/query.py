"""A translated query: terms that must all be found, each under any of its names."""

import re
from dataclasses import dataclass
from datetime import date

from workbench.dates import first_day, last_day
from workbench.review.years import Span, span_text


@dataclass(frozen=True)
class Wording:
    """One way to say a term."""

    text: str
    concept_id: int | None = None
    """Set if it is found as a concept; otherwise it is found by its words."""
    is_name: bool = False
    """Whether a pair names it."""
    weight: float = 1.0
    spans: tuple[Span, ...] = ()
    """The years in which it was the usual name."""
    only: tuple[Span, ...] = ()
    """The analyst's dates, outside which it does not match."""

    def __str__(self) -> str:
        years = ", ".join(map(span_text, self.only or self.spans))
        return f"{self.text} ({'only ' * bool(self.only)}{years})" if years else self.text


@dataclass(frozen=True)
class Term:
    typed: str
    wordings: tuple[Wording, ...]
    """The typed one first; none for a stop word."""


@dataclass(frozen=True)
class Translation:
    terms: tuple[Term, ...]
    any_term: bool = False
    """Whether one term is enough."""

    @property
    def sought(self) -> list[Term]:
        return [term for term in self.terms if term.wordings]

    @property
    def expanded(self) -> list[Term]:
        return [term for term in self.terms if len(term.wordings) > 1]

    @property
    def text(self) -> str:
        """As in `aid to [New Name (from 1972) | Old Name (1955–1972)]`."""
        return " ".join(
            f"[{' | '.join(map(str, term.wordings))}]" if len(term.wordings) > 1 else term.typed for term in self.terms
        )

    def lucene(self, date_field: str = "date") -> str:
        """For Lucene's classic query parser, and so for Solr and Elasticsearch."""
        clauses = ([_clause(wording, date_field) for wording in term.wordings] for term in self.sought)
        return (" OR " if self.any_term else " AND ").join(map(_either, clauses))


def _either(clauses: list[str]) -> str:
    return clauses[0] if len(clauses) == 1 else f"({' OR '.join(clauses)})"


def _clause(wording: Wording, date_field: str) -> str:
    text = wording.text
    if not text.isalnum() or text in ("AND", "OR", "NOT"):
        text = '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
    if wording.weight != 1:
        text += f"^{wording.weight:g}"
    if not wording.only:
        return text
    field = re.sub(r"[^\w.]", r"\\\g<0>", date_field)
    return f"({text} AND {_either([f'{field}:{_range(*span)}' for span in wording.only])})"


def _range(since: str | None, until: str | None) -> str:
    start = f"{date.fromordinal(first_day(since))}T00:00:00Z" if since else "*"
    end = f"{date.fromordinal(last_day(until))}T23:59:59Z" if until else "*"
    return f"[{start} TO {end}]"
