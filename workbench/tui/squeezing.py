"""Fewer bytes for the same picture, since the line to the analyst may be slow.

Textual writes each run of text between a full style and a reset, and clears with spaces.
"""

import re

_RUN = re.compile(r"\x1b\[([\d;]*)m([^\x1b]*)\x1b\[0m(?=(\n?\x1b\[\d+;\d+H)?)")
_GAP = re.compile(r" {11,}")
_DEFAULT_COLOURS = {"39", "49"}
_UNSEEN_ON_SPACES = {str(code) for code in (1, 2, 3, *range(30, 38), *range(90, 98))}
_LONG_COLOURS = {"38", "48", "58"}


def squeezed(output: str) -> str:
    return _RUN.sub(_run, output)


def _run(found: re.Match[str]) -> str:
    codes, text, jump = found[1].split(";"), found[2], found[3]
    if _LONG_COLOURS.intersection(codes):  # The numbers after these are no codes.
        return found[0]
    codes = [code for code in codes if code not in _DEFAULT_COLOURS]

    def erased(gap: re.Match[str]) -> str:
        """Erase that many cells (ECH) and, unless the cursor is about to jump, step over them (CUF)."""
        return f"\x1b[{len(gap[0])}X" + ("" if jump and gap.end() == len(text) else f"\x1b[{len(gap[0])}C")

    short = _GAP.sub(erased, text) if _UNSEEN_ON_SPACES.issuperset(codes) else text
    return f"\x1b[{';'.join(codes)}m{short}\x1b[m" if codes else short
