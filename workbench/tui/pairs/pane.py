"""The keys of the Pairs tab: verdicts at once, and dialogs for the rest."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from workbench.errors import WorkbenchError
from workbench.project import KINDS, SORTS, STATUSES, Pair, View
from workbench.terminal import printable
from workbench.tui.forms import YES_NO, Field, Form, Values
from workbench.tui.journal import number
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.pairs.listing import PairList
from workbench.tui.picker import Picker, pick

if TYPE_CHECKING:  # It imports SciPy, for which the first rows need not wait.
    from workbench.review.lookup import Counterpart

_ORDERS = {
    "score": "The likeliest first",
    "old": "The old name, from A to Z",
    "new": "The new name, from A to Z",
    "when": "The earliest hand-over first",
    "importance": "The most important first",
    "paper_cosine": "Roychoudhury's cosine of time and frequency",
    "ontology": "Roychoudhury's O: how close the two are in the lexicon",
    "intersection": "Roychoudhury's I: the transactions that hold both",
    "correlation": "Roychoudhury's S: I times O",
}
_COUNTERPART: list[Column[Counterpart]] = [
    Column("name", lambda row: row.counterpart),
    Column("kind", lambda row: row.kind, 10),
    Column("when", lambda row: row.handed_over, 10),
    Column("score", lambda row: f"{row.score:.2f}", 5, right=True),
]
_ATTRIBUTES = {"hand-over": "handed_over", "holds from": "valid_from", "holds to": "valid_to"}
_AS_IS = "as is"
_PAUSE = 0.4


class PairsPane(PairList):
    HELP = (
        "Pairs of an old name and a new one, the likeliest first, with the evidence for one of them below. "
        "✓ accepted, ✗ rejected, ? unsure, ! disputed, ● selected, ⊘ stopped. Each step is saved at once and can be "
        "undone. The list keeps its order until you reload it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "judge('accepted')", "accept", "Accept: the two names mean the same thing"),
        key("r", "judge('rejected')", "reject", "Reject the pair"),
        key("s", "judge('unsure')", "unsure", "Unsure: set the pair aside for later"),
        key("u", "app.undo", "undo", "Undo your last step"),
        key("slash", "find", "find", "Find pairs by part of a name"),
        key("f", "filter", "filter", "Filter by kind, status, period and score"),
        key("enter", "evidence", "more", "Show all the evidence"),
        key("o", "order", "order", "Sort by score, name, date or any signal"),
        key("n", "note", "note", "Write a note on the pair"),
        key("e", "edit", "edit", "Edit kind, importance and dates"),
        key("x", "swap", "swap", "Swap direction: accept the pair the other way round"),
        key("c", "counterpart(False)", "counterpart", "Choose another new name from the look-up"),
        key("C", "counterpart(True)", "", "Choose another old name from the look-up"),
        key("w", "judge('unreviewed')", "", "Withdraw your verdict"),
        key("d", "settle", "", "Settle a dispute between reviewers"),
        key("K", "shift(-1)", "", "Move the pair up by hand"),
        key("J", "shift(1)", "", "Move the pair down by hand"),
        key("p", "add", "", "Add a pair that is not proposed"),
        key("l", "look_up", "", "Look up the later or earlier names of any term"),
        key("z", "stop", "", "Stop a concept: keep it out of the list"),
        key("y", "copy", "", "Copy the pair, or the selected ones"),
    ]
    _unchecked: tuple[Pair, ...] = ()

    def action_judge(self, status: str) -> None:
        with self.workbench.keeping_up.saving():
            pairs = self.table.targets()
            summary = self.project.curate(pairs, status)
        self.finish_step(summary, advance=status != "unreviewed")
        self._check_chains(pairs)

    def action_settle(self) -> None:
        pairs = self.table.targets()

        def take(status: str) -> None:
            self.finish_step(self.project.curate(pairs, status, settle=True), advance=False)

        meaning = "Sets all earlier verdicts aside"
        self.workbench.open(pick(f"Settle {_named(pairs)}", dict.fromkeys(("accepted", "rejected"), meaning), take))

    def action_note(self) -> None:
        pairs = self.table.targets()
        field = Field("note", pairs[0].note or "" if len(pairs) == 1 else "")
        self.workbench.open(Form(_named(pairs), [field], lambda values: self._change(pairs, note=values["note"])))

    def action_edit(self) -> None:
        pairs = self.table.targets()

        def shared(name: str, shown: Callable[[Any], str] = str) -> str:
            values = {getattr(pair, name) for pair in pairs}
            return _AS_IS if len(values) > 1 else "" if None in values else shown(values.pop())

        def choice(name: str, value: str, meaning: str, choices: tuple[str, ...]) -> Field:
            return Field(name, value, meaning, (_AS_IS,) * (value == _AS_IS) + choices)

        fields = [
            choice("kind", shared("kind"), "Rename, respelling and wording name the same thing, and so chain.", KINDS),
            choice("importance", shared("importance"), "1 is the highest.", ("1", "2", "3", "by score")),
            Field("hand-over", shared("handed_over"), "When the new name took over. Empty gives the mined date."),
            Field("holds from", shared("valid_from"), "The old name means the new one only from this date."),
            Field("holds to", shared("valid_to"), "The old name means the new one only until this date."),
            choice("chains", shared("chains", lambda on: YES_NO[not on]), "Joins its names into one entity.", YES_NO),
        ]

        def take(values: Values) -> None:
            changed = {_ATTRIBUTES.get(f.name, f.name): values[f.name] for f in fields if values[f.name] != f.value}
            meant = {"yes": True, "no": False, "by score": None}
            if changed:
                self._change(pairs, **{name: meant.get(value, value) for name, value in changed.items()})

        self.workbench.open(Form(_named(pairs), fields, take))

    def action_swap(self) -> None:
        self._supersede(self.row, self.row.new, self.row.old)

    def action_counterpart(self, earlier: bool) -> None:
        pair = self.row
        kept, dropped = (pair.new, pair.old) if earlier else (pair.old, pair.new)

        def take(name: str) -> None:
            name = self.project.label(name)
            if name == dropped:
                raise WorkbenchError(f"The pair has “{name}” already.")
            self._supersede(pair, *((name, kept) if earlier else (kept, name)))

        rows = [row for row in self._counterparts(kept, earlier) if row.counterpart != dropped]
        heading = f"Accept as the {'earlier' if earlier else 'later'} name of {kept}, in place of {dropped}"
        self.workbench.open(Picker(heading, _COUNTERPART, rows, lambda row: take(row.counterpart), take))

    def action_look_up(self) -> None:
        def take(values: Values) -> Picker[Counterpart]:
            earlier = values["direction"] == "earlier"

            def add(row: Counterpart) -> None:
                old, new = (row.counterpart, row.term) if earlier else (row.term, row.counterpart)
                self._add(self.project.find_pair(old, new))

            heading = f"{values['direction'].capitalize()} names of {values['term']}: enter accepts one"
            return Picker(heading, _COUNTERPART, self._counterparts(values["term"], earlier), add)

        fields = [
            Field("term", "", "Any word or name in the archive."),
            Field("direction", choices=("later", "earlier")),
        ]
        self.workbench.open(Form("Look up", fields, take))

    def action_add(self) -> None:
        fields = [
            Field("old", "", "The earlier name."),
            Field("new", "", "The later name."),
            Field("as typed", "no", "Yes allows a name that the archive lacks.", YES_NO),
        ]

        def take(values: Values) -> None:
            self._add(self.project.find_pair(values["old"], values["new"], as_typed=values["as typed"] == "yes"))

        self.workbench.open(Form("Add a pair, as accepted", fields, take))

    def action_shift(self, step: int) -> None:
        if self.view.sort != "score" or (self.held and self.held.outdated_by()):
            raise WorkbenchError("Pairs are moved within the present order by score. Press o to sort, or g to reload.")
        if neighbour := self.table.row(self.table.cursor + step):
            self.workbench.stepped(self.project.move_past(self.row, neighbour))
            self.table.action_move(step)

    def action_stop(self) -> None:
        names = dict.fromkeys((self.row.old, self.row.new), "Its unreviewed pairs leave the list")
        self.workbench.open(pick("Stop", names, lambda name: self.finish_step(self.project.stop(name), advance=False)))

    def action_filter(self) -> None:
        view = self.view
        fields = [
            Field("status", view.status or "any", "What reviewers have said.", ("any", *STATUSES)),
            Field("kind", view.kind or "any", "What sort of change it is.", ("any", *KINDS)),
            Field("text", view.text, "Part of either name, whatever its case and accents."),
            Field("from", view.since or "", "Handed over then or later: 1975, 1975-06 or 1975-06-30."),
            Field("to", view.until or "", "Handed over then or earlier."),
            Field("score", f"{view.min_score:g}" if view.min_score else "", "The least score, from 0 to 1."),
            Field("variants", YES_NO[not view.variants], "Also pairs that repeat a better one.", YES_NO),
        ]

        def take(values: Values) -> None:
            kind, status = (None if values[name] == "any" else values[name] for name in ("kind", "status"))
            score = number(values["score"], "score") if values["score"] else None
            variants = values["variants"] == "yes"
            self.show_view(View(kind, status, values["text"], view.sort, variants, values["from"], values["to"], score))

        self.workbench.open(Form("Filter", fields, take))

    def action_order(self) -> None:
        meanings = _ORDERS | {row["signal"]: row["meaning"] for row in self.project.weights()}
        orders = {name: meanings.get(name, "") for name in SORTS}
        self.workbench.open(pick("Sort by", orders, lambda name: self.show_view(replace(self.view, sort=name))))

    def action_copy(self) -> None:
        pairs = self.table.targets()
        self.workbench.copy("\n".join(f"{pair.old}\t{pair.new}" for pair in pairs), _named(pairs))

    def _check_chains(self, judged: list[Pair]) -> None:
        """Warn if rejected names now chain into one entity. That reads every verdict, so it waits for a pause."""
        self._unchecked = (*self._unchecked, *judged)

        async def check() -> None:
            await asyncio.sleep(_PAUSE)
            pairs = self.held.now(self._unchecked) if self.held else []
            warning = await asyncio.to_thread(self.project.chain_warning, pairs, None)
            self._unchecked = ()
            if warning:
                self.notify(printable(warning), title="Chained", severity="warning", timeout=15, markup=False)

        self.run_worker(check(), group="chains", exclusive=True)

    def _counterparts(self, term: str, earlier: bool) -> list[Counterpart]:
        found = self.project.lookup(term, earlier=earlier, limit=30)
        if found.unknown:
            raise found.unknown[0]
        return found.counterparts

    def _change(self, pairs: list[Pair], **changes: Any) -> None:
        self.finish_step(self.project.curate(pairs, **changes), advance=False)
        self._check_chains(pairs)

    def _supersede(self, pair: Pair, old: str, new: str) -> None:
        with self.workbench.keeping_up.saving():
            summary = self.project.supersede(pair, old, new)
        self.finish_step(summary, advance=False)

    def _add(self, pair: Pair) -> None:
        self.workbench.stepped(self.project.curate([pair], "accepted"))
        self.show_view(self.view, pair)
        self._check_chains([pair])


def _named(pairs: list[Pair]) -> str:
    return f"{pairs[0].old} → {pairs[0].new}" if len(pairs) == 1 else f"{len(pairs):,} pairs"
