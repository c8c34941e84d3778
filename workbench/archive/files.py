"""The files in a folder, a tar, a zip or a compressed file, at any depth, by their names within it."""

import bz2
import gzip
import lzma
import os
import re
import stat
import tarfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from workbench.archive import limits
from workbench.archive.account import Note, Outcome
from workbench.archive.limits import MB, UnreadableError

UNREADABLE = (
    *(UnreadableError, OSError, EOFError, RuntimeError, UnicodeError),
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)
"""What reading a damaged, encrypted or forbidden file raises."""

SETTLED_SECONDS = 2
"""A file changed this recently could change again without its times showing it."""

_TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.IGNORECASE)
_PACKED = re.compile(r"\.(tar|tgz|tbz2?|txz|zip|gz|bz2|xz)$", re.IGNORECASE)
_COMPRESSED = re.compile(r"(\.(gz|bz2|xz))+$", re.IGNORECASE)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}
_HIDDEN = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX(?:/|$))|~$|(?:^|/)(?:[Tt]humbs\.db|[Dd]esktop\.ini)$")
_LITTER = "it is hidden, or left by the system or an editor"


@dataclass(frozen=True, slots=True)
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    """A stream that can seek. For an unpacked file, good only once and until the next file is asked for."""
    on_disk: bool = False
    stamp: str | None = None
    """Changes whenever a file on disk does."""


@dataclass(frozen=True)
class Spoilt:
    """A tar that turned out to be damaged or too large. Nothing that came from it can be trusted."""

    prefix: str
    """Of its files' names."""
    note: Note


Found = File | Note | Spoilt


def is_packed(path: Path) -> bool:
    """Whether it is a tar or a zip."""
    return bool(_TAR.search(path.name) or path.suffix.lower() == ".zip") and not path.is_dir()


def uncompressed(name: str) -> str:
    """The name without `.gz` and the like."""
    return _COMPRESSED.sub("", name) if name[-1:] in "zZ2" else name


def readable(path: str) -> str:
    """A path as text that any database can hold, spelt the same on macOS and elsewhere."""
    return path if path.isascii() else unicodedata.normalize("NFC", os.fsencode(path).decode(errors="backslashreplace"))


def cause(error: BaseException) -> str:
    """Why a file cannot be read, in a few words."""
    if isinstance(error, UnreadableError):
        return str(error)
    if reason := getattr(error, "strerror", None):
        return f"it cannot be read ({reason})"
    if "password" in str(error):
        return "it is encrypted; unpack it with its password first"
    return f"it is damaged ({(str(error) or type(error).__name__).splitlines()[0].rstrip(':.')})"


def files(path: Path, scratch: Path) -> Iterator[Found]:
    """Every file, or a note on why it is passed over, in the order that is quickest to read."""
    if path.is_dir():
        found = _folder(str(path), "", {os.path.realpath(path)})
    else:
        found = iter([_on_disk(str(path), path.name)])
    for file in found:
        if isinstance(file, File) and _PACKED.search(file.name):
            yield from _Unpacker(file.size, scratch).unpack(file, "" if is_packed(path) else f"{file.name}/", 1)
        else:
            yield file


def _on_disk(path: str, name: str) -> File | Note:
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path takes longer than the call)
    except OSError as error:
        return Note(Outcome.FAILED, readable(name), cause(error))
    if not stat.S_ISREG(status.st_mode):
        return Note(Outcome.UNSUPPORTED, readable(name), "it is not an ordinary file")
    is_settled = time.time() - status.st_ctime > SETTLED_SECONDS
    stamp = (
        f"{status.st_ino:x}-{status.st_size:x}-{status.st_mtime_ns:x}-{status.st_ctime_ns:x}" if is_settled else None
    )
    return File(readable(name), status.st_size, lambda: Path(path).open("rb"), True, stamp)


def _folder(path: str, prefix: str, visited: set[str]) -> Iterator[File | Note]:
    try:
        with os.scandir(path) as listing:
            entries = {entry.name: entry for entry in listing}
    except OSError as error:
        yield Note(Outcome.FAILED, readable(prefix or "."), cause(error))
        return
    for name, entry in sorted(entries.items()):
        if _HIDDEN.search(name):
            yield Note(Outcome.IGNORED, readable(prefix + name), _LITTER)
        elif not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):  # noqa: PTH112
            yield _on_disk(entry.path, prefix + name)
        elif name.endswith("_files") and {f"{name[:-6]}.htm", f"{name[:-6]}.html"} & entries.keys():
            yield Note(Outcome.IGNORED, readable(prefix + name), "it holds a saved page's pictures and scripts")
        elif (real := os.path.realpath(entry)) in visited:
            yield Note(Outcome.IGNORED, readable(prefix + name), "it is a folder that was already read through a link")
        else:
            visited.add(real)
            yield from _folder(entry.path, f"{prefix}{name}/", visited)


class _OverflowError(UnreadableError):
    """Ends the unpacking of the outermost file."""


class _Unpacker:
    """Unpacks one file on disk, and those within it, out of one allowance."""

    def __init__(self, size: int, scratch: Path) -> None:
        self._limit = self._room = limits.UNPACKED_ALLOWANCE + limits.UNPACKED_RATIO * size
        self._scratch = scratch

    def unpack(self, file: File, prefix: str, depth: int) -> Iterator[Found]:
        try:
            if depth > limits.DEEPEST_NESTING:
                raise UnreadableError(f"it is packed more than {limits.DEEPEST_NESTING} deep; unpack it first")
            with file.open() as stream:
                if _TAR.search(file.name):
                    yield from self._tar(stream, prefix, depth)
                elif file.name.lower().endswith(".zip"):
                    yield from self._zip(stream, prefix, depth)
                else:
                    yield from self._member(file.name, _decompressed(stream), depth, file.name.rpartition(".")[0])
        except UNREADABLE as error:
            if isinstance(error, _OverflowError) and depth > 1:
                raise
            yield Spoilt(prefix, Note(Outcome.FAILED, file.name, cause(error)))

    def _tar(self, stream: IO[bytes], prefix: str, depth: int) -> Iterator[Found]:
        plain = _decompressed(stream)
        with tarfile.open(fileobj=plain, mode="r:") as tar:
            for member in tar:
                self._check(member.size)
                name = prefix + _member_name(member.name)
                if member.isdir():
                    continue
                if _HIDDEN.search(name):
                    self._room -= member.size
                    yield Note(Outcome.IGNORED, name, _LITTER)
                elif content := _tar_content(tar, member):
                    yield from self._member(name, content, depth)
                else:
                    yield Note(Outcome.UNSUPPORTED, name, "it is a link or a device")
            # The library ends quietly at a bad header, and stops before the checksum of a compressed stream.
            if plain.tell() != tar.offset + tarfile.BLOCKSIZE or any(part.strip(b"\0") for part in self._blocks(plain)):
                raise UnreadableError("it is damaged (it is cut short, or a header is unreadable)")

    def _zip(self, stream: IO[bytes], prefix: str, depth: int) -> Iterator[Found]:
        with zipfile.ZipFile(stream) as zipped:
            entries = [entry for entry in zipped.infolist() if not entry.is_dir()]
            self._check(sum(entry.file_size for entry in entries))
            for entry in entries:
                name = prefix + _member_name(entry.filename)
                if _HIDDEN.search(name):
                    yield Note(Outcome.IGNORED, name, _LITTER)
                    continue
                try:
                    with zipped.open(entry) as content:
                        yield from self._member(name, content, depth)
                except _OverflowError:
                    raise
                except UNREADABLE as error:  # Each member has a checksum of its own, so the rest can be trusted.
                    yield Note(Outcome.FAILED, name, cause(error))

    def _member(self, name: str, content: IO[bytes], depth: int, inner_name: str | None = None) -> Iterator[Found]:
        with SpooledTemporaryFile(8 * MB, dir=str(self._scratch)) as copy:
            size = sum(map(copy.write, self._blocks(content)))
            copy.seek(0)
            if _PACKED.search(inner_name or name):
                yield from self.unpack(File(inner_name or name, size, lambda: copy), f"{name}/", depth + 1)
            else:
                yield File(name, size, lambda: copy)

    def _blocks(self, stream: IO[bytes]) -> Iterator[bytes]:
        while block := stream.read(MB):
            self._check(len(block))
            self._room -= len(block)
            yield block

    def _check(self, size: int) -> None:
        if size > self._room:
            raise _OverflowError(f"it unpacks to more than {self._limit // MB:,} MB; if that is right, unpack it first")


def _decompressed(stream: IO[bytes]) -> IO[bytes]:
    """By its first bytes, since a browser may have decompressed it and kept the name."""
    start = stream.read(3)
    stream.seek(0)
    return next((opener(stream) for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), stream)


def _tar_content(tar: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes] | None:
    try:
        return tar.extractfile(member) if member.isfile() or member.islnk() else None
    except KeyError:  # A hard link to a file that is not in the tar.
        return None


def _member_name(name: str) -> str:
    return readable("/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))
