"""Which stored document, if any, each incoming file is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from workbench.store.documents import Placement, StoredDocument


def match(incoming: Sequence[Placement], stored: Sequence[StoredDocument]) -> list[StoredDocument | None]:
    """For the files of one origin, the stored document that each one updates or repeats.

    A name alone is not enough: two folders can each have their own `1990.txt`, and neither may replace the other.
    """
    found: list[StoredDocument | None] = [None] * len(incoming)
    claimed: set[int] = set()

    def claim(key: Callable[[Placement], Hashable], among: Sequence[StoredDocument] = stored) -> None:
        free = defaultdict(list)
        for document in reversed(among):
            if document.id not in claimed:
                free[key(document.placement)].append(document)
        for at, placement in enumerate(incoming):
            if found[at] is None and (documents := free.get(key(placement))):
                found[at] = document = documents.pop()
                claimed.add(document.id)

    if incoming and stored:
        claim(_location)
        moved = _earlier_origins(incoming, stored)
        claim(lambda placement: placement.name, [d for d in stored if d.placement.origin in moved])
        # The same file under another folder or packing, unless it is a repeat on another date.
        elsewhere = [d for d in stored if d.placement.origin != incoming[0].origin]
        claim(lambda placement: (placement.file_digest, _file_name(placement), placement.date), elsewhere)
        # A renamed file: the same bytes, and nothing left under the old name.
        digests = {placement.file_digest for placement, known in zip(incoming, found, strict=True) if not known}
        lost = [d for d in stored if d.placement.file_digest in digests and _is_gone(d.placement, incoming)]
        claim(lambda placement: placement.file_digest, lost)
    return found


def _location(placement: Placement) -> str:
    return f"{placement.origin.rstrip('/')}/{placement.name}"


def _file_name(placement: Placement) -> str:
    return placement.name.rpartition("/")[2]


def _is_gone(placement: Placement, incoming: Sequence[Placement]) -> bool:
    origin = Path(placement.origin)
    if origin.is_file():  # A tar or zip: only the one being read is known to have lost the name.
        return placement.origin == incoming[0].origin
    return not (origin / placement.name).exists()


def _earlier_origins(incoming: Sequence[Placement], stored: Sequence[StoredDocument]) -> set[str]:
    """The origins of which these files are a moved or copied version: half the names they share hold the same bytes."""
    digests = {placement.name: placement.file_digest for placement in incoming}
    shared: Counter[str] = Counter()
    same: Counter[str] = Counter()
    for placement in (document.placement for document in stored if document.placement.name in digests):
        shared[placement.origin] += 1
        same[placement.origin] += digests[placement.name] == placement.file_digest
    return {origin for origin in shared if same[origin] * 2 >= shared[origin]} - {incoming[0].origin}
