"""The files in a folder, a tar or a zip, by their names within it."""

import lzma
import mimetypes
import os
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from workbench.errors import WorkbenchError

LARGEST_DOCUMENT = 200 * 2**20
LONGEST_NAME = 900

_ABOUT_THE_ARCHIVE = frozenset({"readme", "license", "licence", "copying"})
_TEXT_TYPES = (None, "text/plain", "text/markdown")

UNREADABLE = (OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
"""What reading a damaged, encrypted or forbidden file raises."""


@dataclass(frozen=True)
class File:
    name: str
    size: int
    read: Callable[[], bytes]
    """In a tar or zip, good only until the next file is asked for."""

    def refusal(self) -> str | None:
        """Why it is not read as a document, if it is not."""
        path = PurePosixPath(self.name)
        media_type, compression = mimetypes.guess_type(path.name) if not path.suffix[1:].isdigit() else (None, None)
        if path.stem.lower() in _ABOUT_THE_ARCHIVE:
            return "it describes the archive"
        if media_type not in _TEXT_TYPES or compression:
            return f"{path.suffix} is not plain text"
        if self.size > LARGEST_DOCUMENT:
            return f"it is larger than {LARGEST_DOCUMENT // 2**20} MB"
        if len(self.name) > LONGEST_NAME:
            return f"its path is longer than {LONGEST_NAME} characters"
        return None


def is_container(path: Path) -> bool:
    """Whether the path holds files, rather than being a document itself."""
    return path.is_dir() or mimetypes.guess_type(path.name)[0] == "application/x-tar" or path.suffix.lower() == ".zip"


def is_packed(path: Path) -> bool:
    return is_container(path) and not path.is_dir()


def files(path: Path) -> Iterator[File]:
    """Every file that is not hidden, in the order that is quickest to read."""
    if not path.exists():
        raise WorkbenchError(f"{path}: no such file or folder.")
    asked_for = not is_container(path)
    try:
        for name, size, read in _members(path):
            parts = PurePosixPath(name).parts
            if asked_for or not any(part.startswith(".") or part == "__MACOSX" for part in parts):
                yield File(readable("/".join(parts).lstrip("/")), size, read)
    except UNREADABLE as error:
        raise WorkbenchError(f"{path} cannot be read: {str(error).splitlines()[0].rstrip(':')}.") from error


def readable(path: str) -> str:
    """A path as text that any database can hold, spelt the same on macOS and elsewhere."""
    return unicodedata.normalize("NFC", os.fsencode(path).decode(errors="backslashreplace"))


def _members(path: Path) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    if not is_container(path):
        yield path.name, path.stat().st_size, path.read_bytes
    elif path.is_dir():
        yield from _folder(path)
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, partial(zipped.read, entry)
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                if (member.isfile() or member.islnk()) and (content := tar.extractfile(member)):
                    yield member.name, member.size, content.read


def _folder(root: Path) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    def refuse(error: OSError) -> None:
        raise error

    visited = set()
    for folder, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        here = Path(folder)
        visited.add(here.resolve())
        folders[:] = sorted(name for name in folders if name[0] != "." and (here / name).resolve() not in visited)
        within = here.relative_to(root).as_posix()
        for name in sorted(names):
            file = here / name
            if file.is_file():
                yield f"{within}/{name}", file.stat().st_size, file.read_bytes
            elif not file.exists():  # A broken link, which reading will report.
                yield f"{within}/{name}", 0, file.read_bytes
