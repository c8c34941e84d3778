"""Reading escape as a key of its own, however soon the next one follows.

Textual takes the two for alt and that key, which nothing here is bound to. For most keys its event keeps no trace of
the escape, so they have to be told apart in its parser.
"""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.drivers import linux_driver
from textual.events import Key

_ESCAPE = "\x1b"
_CONTINUING = "[O\x7f"
"""What follows escape in the code of an arrow or the like, and in alt+backspace."""


class EscapingParser(XTermParser):
    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        if len(sequence) == 2 and sequence[0] == _ESCAPE and sequence[1] not in _CONTINUING:
            yield Key("escape", _ESCAPE)
            sequence = sequence[1]
        yield from super()._sequence_to_key_events(sequence, alt)


def read_escape_alone() -> None:
    """The driver offers no other way to choose its parser."""
    vars(linux_driver)["XTermParser"] = EscapingParser
