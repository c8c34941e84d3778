"""Pages that lead to one another: a rule's support, a passage, its document, and a term's tolerance class."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text

from workbench.store.passage_rules import PassageRule, Support
from workbench.store.passage_spans import Passage
from workbench.tui.documents import MEASURE
from workbench.tui.reader import Lines, Link, plain, wrapped
from workbench.tui.rules.statistics import figures
from workbench.tui.screens import ReadingScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_MOST_SHOWN = 200
_DISAMBIGUATIONS = {"none": "no disambiguation", "local": "local disambiguation", "global": "global disambiguation"}
_ENTROPIES = _DISAMBIGUATIONS | {f"{name}_per_word": f"{title}, per word" for name, title in _DISAMBIGUATIONS.items()}


def _opens(app: "Workbench", page: Callable[..., ReadingScreen], *of: Any) -> Callable[[], None]:
    return lambda: app.open(page(app, *of))


def _quoted(app: "Workbench", lead: str, passage: Passage, width: int, most: int | None = None) -> Lines:
    """The passage in at most so many lines, the first of which opens it."""
    lines = wrapped(passage.text, min(width, MEASURE + 40) - len(lead) - 1)
    first, *rest = lines[:most]
    if most and len(lines) > most:
        (rest or [first])[-1].rstrip()
        (rest or [first])[-1].append("…")
    opening = Link(plain(lead, "cyan") + first, _opens(app, passage_page, passage))
    return [opening, *(Text(" " * len(lead)) + line for line in rest)]


def _place(found: Passage | Support) -> str:
    return f"{found.date or 'undated'}  {found.document}"


def support_lines(app: "Workbench", support: list[Support], width: int, most: int | None = None) -> Lines:
    lines: Lines = []
    for each in support:
        lines.append(plain(_place(each), "yellow"))
        for side, passage in enumerate(each.passages, 1):
            lines += _quoted(app, f"{side}. ", passage, width, most)
        lines += [Text()] * (most is None)
    return lines


def support_page(app: "Workbench", rule: PassageRule, written: str) -> ReadingScreen:
    support = app.project.rule_support(rule.key, limit=_MOST_SHOWN)

    def layout(width: int, height: int) -> Lines:
        return [*wrapped(plain(written, "bold"), width), Text(), *support_lines(app, support, width)]

    return ReadingScreen(f"Rule {rule.rank}: {len(support):,} of the {rule.count:,} documents that support it", layout)


def passage_page(app: "Workbench", passage: Passage, every: list[Passage] | None = None) -> ReadingScreen:
    """With its strongest matches, unless all are given."""
    similar = app.project.similar_passages(passage.id) if every is None else every

    def find_every() -> None:
        find = partial(app.project.similar_passages, passage.id, every=True, limit=_MOST_SHOWN)
        app.in_background("Matching", find, lambda found: app.open(passage_page(app, passage, found)))

    def layout(width: int, height: int) -> Lines:
        lines: Lines = [*wrapped(passage.text, min(width, MEASURE))]
        lines += [Link(plain("Open its document", "cyan"), _opens(app, document_page, passage)), Text()]
        lines.append(plain("Keywords, each of which opens its tolerance class", "bold"))
        lines += [Link(plain(word, "cyan"), _opens(app, class_page, word)) for word in passage.keywords]
        lines += [Text(), plain(f"Similar passages, in {max(passage.support - 1, 0):,} other documents", "bold")]
        for other in similar:
            lines += [plain(_place(other), "yellow"), *_quoted(app, f"{other.similarity:.2f} ", other, width, 3)]
        return lines + [Link(plain("Find more matches", "cyan"), find_every)] * (every is None)

    return ReadingScreen(_place(passage), layout, (f"{passage.text}\n({_place(passage)})", "the passage"))


def document_page(app: "Workbench", passage: Passage) -> ReadingScreen:
    passages = app.project.document_passages(passage.document)
    at = next((at for at, each in enumerate(passages) if each.id == passage.id), 0)
    near = passages[max(at - _MOST_SHOWN, 0) : at + _MOST_SHOWN]

    def layout(width: int, height: int) -> Lines:
        lines: Lines = []
        for each in near:
            first, *rest = _quoted(app, "┃ " if each.id == passage.id else "  ", each, min(width, MEASURE))
            assert isinstance(first, Link)
            lines += [Link(first.text, first.open, each.id == passage.id), *rest, Text()]
        return lines

    return ReadingScreen(f"{_place(passage)} · {len(near):,} of its {len(passages):,} mined passages", layout)


def class_page(app: "Workbench", term: str) -> ReadingScreen:
    members = app.project.tolerance_class(term)
    heading, *rows = figures(
        [
            {"term": each.term, "passages": each.passages, "strength": each.strength}
            | {"": "by an accepted pair" * each.accepted}
            for each in members
        ]
    )
    lines = [Link(row, _opens(app, class_page, member.term)) for row, member in zip(rows, members, strict=True)]
    alone = [Text(), plain("No other term is tolerant to it.")] * (len(members) == 1)
    return ReadingScreen(f"The tolerance class of {members[0].term}", lambda *_: [heading, *lines, *alone])


def entropy_page(rows: list[dict[str, Any]]) -> ReadingScreen:
    by_level = [
        {"": _ENTROPIES.get(name, name), **{row["level"]: row[name] for row in rows}} for name in list(rows[0])[1:-1]
    ]
    meaning = (
        "How unsure it is, in bits, which of their WordNet senses the words have: in this rule of passages, and in "
        "a rule of single words. The fewer bits, the less ambiguous the rule."
    )
    return ReadingScreen("Sense entropy", lambda width, _: [*wrapped(meaning, width), Text(), *figures(by_level)])
