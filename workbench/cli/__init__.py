"""The `sitac` command: a thin face on `Project`. Data goes to stdout; messages and progress go to stderr."""

import sys

from workbench.cli import archive, curation, exports, pairs, passages, rules, runs, search, start
from workbench.cli.app import app
from workbench.cli.output import say
from workbench.errors import WorkbenchError

# Importing a module registers its commands.
__all__ = ["app", "archive", "curation", "exports", "main", "pairs", "passages", "rules", "runs", "search", "start"]


def main() -> None:
    try:
        app(prog_name="sitac")
    except WorkbenchError as error:
        say(str(error))
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename or 'The system says'}: {error.strerror or error}.")
        sys.exit(1)
