"""A key is declared once, for the foot, the help and the command palette alike."""

from textual.binding import Binding

_NAMES = {"slash": "/", "asterisk": "*", "colon": ":", "question_mark": "?", "escape": "esc"}


def key(keys: str, action: str, brief: str, meaning: str) -> Binding:
    """The foot shows keys that have a brief name, for as far as it has room."""
    names = " ".join(_NAMES.get(name, name) for name in keys.split(","))
    return Binding(keys, action, brief, show=bool(brief), key_display=names, tooltip=meaning)


def key_name(binding: Binding) -> str:
    return binding.key_display or binding.key
