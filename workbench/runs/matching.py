"""Which stored document, if any, each incoming one is.

A name alone is never enough: two folders can each have their own `1990.txt`, and a table's fifth row need not be
last month's fifth row. In doubt, both documents are kept.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from pathlib import Path

from workbench.archive.listing import Entry
from workbench.archive.placement import Basis, Placement
from workbench.store.documents import StoredDocument

MOST_MOVES = 50
"""Of folders at once, within which edited files are followed. Unedited ones are followed anywhere."""


class Matches:
    """Pairs each entry with the stored document that it continues: the same one, perhaps edited, moved or renamed."""

    def __init__(self, entries: Sequence[Entry], stored: Sequence[StoredDocument], roots: Iterable[str]) -> None:
        self.known: list[StoredDocument | None] = [None] * len(entries)
        self.free = {document.id: document for document in stored}
        """The stored documents that no entry continues."""
        self._entries = entries
        self._roots = tuple(roots)
        self._exists = cache(_exists)
        self._in_place(lambda placement: placement.path)
        moves = self._moves()
        if moves:
            self._in_place(lambda placement: _moved(placement.path, moves) if self.is_gone(placement) else None)
        # A renamed file: the same bytes in the same origin, and nothing left under the old name.
        self._claim(
            lambda new: (new.origin, new.digest, new.part),
            lambda old: (old.origin, old.digest, "") if not old.part and self.is_covered(old) else None,
        )

    def is_covered(self, placement: Placement) -> bool:
        """Whether it lies within the paths that are being ingested."""
        return f"{placement.path}/".startswith(self._roots)

    def is_gone(self, placement: Placement) -> bool:
        """Whether a document that no entry continues is no longer where it was found."""
        return self.is_covered(placement) or not self._exists(placement.path)

    def duplicates(self) -> dict[int, Placement]:
        """Once all are labelled, the document that each new entry repeats. One whose twin has gone takes its place."""
        new = [at for at, known in enumerate(self.known) if known is None]
        digests = {self._entries[at].placement.digest for at in new}
        held: dict[Hashable, list[tuple[Placement, StoredDocument | None]]] = defaultdict(list)
        for entry, known in zip(self._entries, self.known, strict=True):
            if known and entry.placement.digest in digests:
                held[_identity(entry.placement)].append((entry.placement, None))
        for document in self.free.values():
            if document.placement.digest in digests:
                held[_identity(document.placement)].append((document.placement, document))
        found = {}
        for at in new:
            placement = self._entries[at].placement
            twins = held[_identity(placement)]
            twin = next((twin for twin in twins if _is_same_occasion(placement, twin[0])), None)
            if twin and not (twin[1] and self.is_gone(twin[0])):
                found[at] = twin[0]
                continue
            if twin and twin[1]:
                twins.remove(twin)
                self.known[at] = self.free.pop(twin[1].id)
                placement = self._entries[at].placement = placement.after(twin[0])
            twins.append((placement, None))
        return found

    def _claim(self, new_key: Callable[[Placement], Hashable], old_key: Callable[[Placement], Hashable]) -> None:
        waiting = [at for at, known in enumerate(self.known) if known is None]
        if not (waiting and self.free):
            return
        offered = defaultdict(list)
        for document in reversed(self.free.values()):
            if (key := old_key(document.placement)) is not None:
                offered[key].append(document.id)
        for at in waiting:
            if ids := offered.get(new_key(self._entries[at].placement)):
                self.known[at] = self.free.pop(ids.pop())

    def _in_place(self, where: Callable[[Placement], str | None]) -> None:
        """Match within each file, given where each stored document's file now is."""

        def claim(key: Callable[[Placement], Hashable], allowed: Callable[[Placement], bool] = bool) -> None:
            self._claim(
                lambda new: (new.path, key(new)),
                lambda old: (path, key(old)) if (path := where(old)) and allowed(old) else None,
            )

        parts = [document for document in self.free.values() if document.placement.part]
        claim(lambda placement: (placement.part, placement.digest))
        # Numbers name the same rows as before only in a table of which most has stayed as it was.
        stayed = Counter[str]()
        for document in parts:
            stayed[document.placement.path] += -1 if document.id in self.free else 1
        claim(lambda placement: (placement.digest, placement.date, placement.source), _is_numbered)
        claim(lambda placement: (placement.digest, placement.source), _is_redated)
        claim(lambda placement: placement.part, lambda old: not _is_numbered(old))
        claim(
            lambda placement: (
                (placement.part, placement.date, placement.source) if ":" in placement.part else placement.part
            ),
            lambda old: stayed[old.path] >= 0,
        )

    def _moves(self) -> dict[str, str]:
        """The new path of each folder that has moved: most files that it shares with its successor are the same."""
        new = [entry.placement for entry, known in zip(self._entries, self.known, strict=True) if known is None]
        twins = {(placement.file_name, placement.part, placement.digest): placement.path for placement in new}
        old = [document.placement for document in self.free.values()] if new else []
        votes = Counter(
            _differing_starts(placement.path, path)
            for placement in old
            if (path := twins.get((placement.file_name, placement.part, placement.digest))) and self.is_gone(placement)
        )
        places = {(placement.path, placement.part) for placement in new}
        moves: dict[str, str] = {}
        for (before, now), same in votes.most_common(MOST_MOVES):
            shared = sum((now + p.path[len(before) :], p.part) in places for p in old if p.path.startswith(before))
            if same * 2 > shared:
                moves.setdefault(before, now)
        return moves


def _is_numbered(placement: Placement) -> bool:
    return placement.part[1:].isdigit()


def _is_redated(placement: Placement) -> bool:
    return _is_numbered(placement) and placement.dated_by != Basis.CONTENT


def _identity(placement: Placement) -> Hashable:
    """What two copies of a document share. Equal text is not enough: a wire service repeats itself under new names."""
    if not placement.part:
        return placement.digest, placement.file_name
    return placement.digest, placement.source, placement.part if placement.part[0] == "#" else ""


def _is_same_occasion(new: Placement, old: Placement) -> bool:
    """Where the analyst has dated only one of them, their dates say nothing."""
    return new.date == old.date or (new.dated_by != old.dated_by and old.dated_by in (Basis.TOLD, Basis.HAND))


def _differing_starts(before: str, now: str) -> tuple[str, str]:
    """Two paths without the steps that they end in alike."""
    old, new = before.split("/"), now.split("/")
    while len(old) > 1 and len(new) > 1 and old[-1] == new[-1]:
        del old[-1], new[-1]
    return "/".join([*old, ""]), "/".join([*new, ""])


def _moved(path: str, moves: dict[str, str]) -> str | None:
    return next((now + path[len(before) :] for before, now in moves.items() if path.startswith(before)), None)


def _exists(path: str) -> bool:
    """Whether the file is there, or the tar or zip that held it."""
    try:
        Path(path).stat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return True
