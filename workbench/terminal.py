"""What a terminal must not be sent: control sequences in an archive's text, and passwords."""

import re

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PASSWORD = re.compile(r"(\w:/{1,2}[^:/@\s]*:)\S+(?=@)|(\bpassword\s*=\s*)[^&\s]+", re.IGNORECASE)


def without_passwords(message: str) -> str:
    """For a message that quotes what was typed, which may be a URL in the wrong place."""
    return _PASSWORD.sub(r"\1\2***", message)


def printable(text: str) -> str:
    """The text, at the same length, without the characters that would steer a terminal or reorder its line."""
    return CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
