"""What the settings of every part have in common."""

from msgspec import Struct


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Settings that cannot change, and among which a misspelt one is an error."""
