"""The `sitac` command: a thin face on `Project`. Data goes to stdout; messages and progress go to stderr."""

import sys

from workbench.cli import archive, copying, curation, exports, pairs, passages, rules, runs, search, start, watching
from workbench.cli.app import app
from workbench.cli.output import say
from workbench.errors import WorkbenchError

__all__ = ["app", "main"]

# Importing a module registers its commands.
_COMMANDS = (archive, copying, curation, exports, pairs, passages, rules, runs, search, start, watching)


def main() -> None:
    try:
        app(prog_name="sitac")
    except WorkbenchError as error:
        say(str(error))
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename or 'The system says'}: {error.strerror or error}.")
        sys.exit(1)
