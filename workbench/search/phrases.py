"""A quoted phrase, under every name of the things that it mentions."""

from collections.abc import Sequence

from workbench.dates import first_day, last_day
from workbench.errors import WorkbenchError
from workbench.review.years import Span
from workbench.search.query import Term, Wording

MOST_PHRASINGS = 64


def phrasings(text: str, terms: Sequence[Term]) -> tuple[Wording, ...]:
    """The typed one first. `terms` are those of the phrase's words, in order."""
    found, end = [Wording(text)], len(text)
    for term in reversed(terms):  # So that the places of those still to come stay as they are.
        start = end = text.rindex(term.typed, 0, end)
        found += [
            Wording(
                phrase.text[:start] + name.text + phrase.text[start + len(term.typed) :],
                weight=phrase.weight * name.weight,
                spans=name.spans,
                only=only,
            )
            for phrase in found
            for name in term.wordings[1:]
            if (only := _both(phrase.only, name.only)) or not (phrase.only and name.only)
        ]
        if len(found) > MOST_PHRASINGS:
            raise WorkbenchError(f"The names in “{text}” give it over {MOST_PHRASINGS} wordings. Quote less of it.")
    return tuple(found)


def _both(some: tuple[Span, ...], others: tuple[Span, ...]) -> tuple[Span, ...]:
    """The dates that two names share, where having none means always."""
    if not (some and others):
        return some or others
    shared = (
        (max(filter(None, (a, c)), key=first_day, default=None), min(filter(None, (b, d)), key=last_day, default=None))
        for a, b in some
        for c, d in others
    )
    return tuple(
        (since, until) for since, until in shared if not (since and until) or first_day(since) <= last_day(until)
    )
