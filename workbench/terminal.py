"""Archive text on a terminal is text, never a control sequence."""

import re

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text, at the same length, without the characters that would steer a terminal or reorder its line."""
    return CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
