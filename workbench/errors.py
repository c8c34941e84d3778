"""The failures that a user can do something about."""


class WorkbenchError(Exception):
    """Its message names the place, the cause and the way out, and is shown without a traceback."""


class UnknownTermError(WorkbenchError):
    """A term that is no concept of the archive."""

    def __init__(self, term: str, suggestions: list[str]) -> None:
        hint = f" Did you mean {' or '.join(f'“{name}”' for name in suggestions)}?" if suggestions else ""
        super().__init__(f"“{term}” is not a concept in this archive: it is absent or too rare.{hint}")
        self.term = term
        self.suggestions = suggestions
