"""A program in a real pseudo-terminal, as an SSH session would hold it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Response:
    seconds: float
    """Until the awaited texts had arrived."""
    output: bytes
    """All that arrived before the program fell silent."""


class Terminal:
    def __init__(self, *command: object, size: tuple[int, int] = (80, 24)) -> None:
        self.end, other = pty.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        settings = {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        settings["PYTHONDONTWRITEBYTECODE"] = ""  # An installed package has its bytecode.
        self.sent_at = time.perf_counter()
        self.process = subprocess.Popen(
            [str(part) for part in command],
            stdin=other,
            stdout=other,
            stderr=other,
            env=os.environ | settings,
            start_new_session=True,
        )
        os.close(other)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        """Kill the program, with no chance to tidy up."""
        self.process.kill()
        self.process.wait()
        os.close(self.end)

    def send(self, keys: str, *texts: str, silence: float = 0.05) -> Response:
        self.sent_at = time.perf_counter()
        os.write(self.end, keys.encode())
        return self.wait(*texts, silence=silence)

    def wait(self, *texts: str, silence: float = 0.05, patience: float = 20) -> Response:
        """Read until the texts have come, then until so many seconds bring nothing. Times count from the last key."""
        output = b""
        while not output or not all(text.encode() in output for text in texts):
            if not select.select([self.end], [], [], max(self.sent_at + patience - time.perf_counter(), 0))[0]:
                raise TimeoutError(f"{texts} did not appear in {output[-600:]!r}")
            output += os.read(self.end, 1 << 16)
        seconds = time.perf_counter() - self.sent_at
        while silence and select.select([self.end], [], [], silence)[0]:
            output += os.read(self.end, 1 << 16)
        return Response(seconds, output)
