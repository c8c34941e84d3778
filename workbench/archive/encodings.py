"""Bytes to text."""

import io
from functools import partial
from typing import IO

from workbench.archive.limits import UnreadableError

_BLOCK = 1 << 16
_EVIDENCE = 1 << 20


def decode(content: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    encoding = _encoding(content)
    return content.decode(encoding, errors="replace").lstrip("\ufeff") if encoding else None


def text_of(stream: IO[bytes]) -> str:
    """All of a file's text, with plain line ends."""
    stream.seek(0)
    if (text := decode(stream.read())) is None:
        raise UnreadableError("it is not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(stream: IO[bytes]) -> IO[str]:
    """A file of any size as text, with plain line ends. Closing the result closes the file."""
    # A table can be ASCII for thousands of rows, so the evidence is its start and the first lines that are not.
    stream.seek(0)
    evidence = bytearray(stream.read(_BLOCK))
    if b"\0" not in evidence:
        evidence += stream.readline(_EVIDENCE)
        for block in iter(partial(stream.readlines, _BLOCK), []):
            evidence += b"".join(line for line in block if not line.isascii())
            if len(evidence) > _EVIDENCE:
                break
    if (encoding := _encoding(evidence)) is None:
        raise UnreadableError("it is not text")
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, errors="replace")


def _encoding(content: bytes | bytearray) -> str | None:
    import chardet

    # Among all encodings ever used, a short Windows-1252 text is often taken for a rare one.
    modern = chardet.EncodingEra.MODERN_WEB
    # Form feeds count as a sign of binary data.
    evidence = content.replace(b"\f", b"\n")
    return chardet.detect(evidence, encoding_era=modern, prefer_superset=True, max_bytes=len(content) + 1)["encoding"]
