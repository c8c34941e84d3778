"""A PostgreSQL server of our own, on loopback."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

CONTROL = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
SECRET = "tiger-lily"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """It asks for a password, and sorts text as English does, which is not as we need it."""

    def __init__(self, folder: str, options: str) -> None:
        port = free_port()
        self.url = f"postgresql://analyst:{SECRET}@127.0.0.1:{port}/postgres"
        self._folder, self._options = folder, f"-h 127.0.0.1 -p {port} -k {folder} {options}"
        self._owner = "postgres" if os.getuid() == 0 else None  # The server refuses to run as root.
        Path(folder, "password").write_text(SECRET)
        if self._owner:
            shutil.chown(folder, self._owner)
        language = "--encoding=UTF8 --locale=C --locale-provider=icu --icu-locale=en"
        self._run("init", "-o", f"--no-sync --auth=password --pwfile={folder}/password --username=analyst {language}")

    def start(self) -> None:
        self._run("start", "-l", f"{self._folder}/log", "-o", self._options)

    def crash(self) -> None:
        self._run("stop", "-m", "immediate")

    def _run(self, *arguments: str) -> None:
        command = [CONTROL, "--silent", "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._owner, cwd=self._folder, check=True)


@contextmanager
def running(options: str = "") -> Iterator[Server]:
    """With the server's default settings, apart from these options."""
    with TemporaryDirectory() as folder:
        server = Server(folder, options)
        server.start()
        try:
            yield server
        finally:
            server.crash()
