"""A message's way out, in the workbench's keys and fields where it names a command or an option."""

import re

_INSTEAD = {
    r"Run `sitac mine \w+`": "Press m to mine them",
    r"Add documents with `sitac ingest PATH`": "Press A to add documents",
    r"`sitac pairs --status disputed` lists": "The filter (f) lists",
    r" `sitac (?:settings|runs)` lists [\w ]+\.$": "",
    r"Pass --status all": "Set pairs to “as listed”",
    r"Pass --force": "Set force to yes",
    r"Pass --(items|date-order|century) ": r"Set \1 to ",
    r"; pass --(\w+-column)": r"; fill in \1",
    r"(shorter|longer) --period": r"\1 index.period",
}


def in_keys(message: str) -> str:
    for pattern, instead in _INSTEAD.items():
        message = re.sub(pattern, instead, message)
    return message
