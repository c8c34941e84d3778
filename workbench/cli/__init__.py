"""The `sitac` command: a thin face on `Project`. Data goes to stdout; messages and progress go to stderr."""

import atexit
import gc
import io
import os
import sys

from workbench.cli import archive, copying, curation, exports, pairs, passages, rules, runs, search, start, watching
from workbench.cli.app import app
from workbench.cli.output import say
from workbench.errors import WorkbenchError
from workbench.terminal import without_passwords

__all__ = ["app", "main"]

# Importing a module registers its commands.
_COMMANDS = (archive, copying, curation, exports, pairs, passages, rules, runs, search, start, watching)


def main() -> None:
    _start_quickly()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Data is UTF-8 in any locale, and a terminal shows what it can.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        if not start.open_at_once(sys.argv[1:]):
            app(prog_name="sitac")
    except WorkbenchError as error:
        say(without_passwords(str(error)))
        sys.exit(1)
    except UnicodeEncodeError as error:
        say(f"“{error.object}” is not text in this terminal's encoding, {sys.getfilesystemencoding()}. Check LANG.")
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename or 'The system says'}: {error.strerror or error}.")
        sys.exit(1)


def _start_quickly() -> None:
    # Imports make little garbage, and at Python's usual pace looking for it slows the start.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)  # Nor is there any need to look for it at the end.
    # Shards fill the cores already, and OpenBLAS's own threads would spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
