"""One reader for each format, and the choice between them. A reader turns a file into records."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import IO

from workbench.archive import limits
from workbench.archive.encodings import text_of
from workbench.archive.files import uncompressed
from workbench.archive.formats.record import Problem, Record
from workbench.archive.limits import UnreadableError, check_size
from workbench.archive.options import Options

HEAD_BYTES = 3000
"""So much of a file tells its format."""


class Format(Enum):
    TEXT = auto()
    """One document, which needs no reader."""
    ANTHOLOGY = auto()
    """Text that may hold many."""
    MARKDOWN = auto()
    TABLE = auto()
    JSON = auto()
    JSON_LINES = auto()
    XML = auto()
    TREC = auto()
    PAGE = auto()


TABULAR = (Format.TABLE, Format.JSON, Format.JSON_LINES, Format.XML)

_BY_SUFFIX = {
    suffix: found
    for found, suffixes in {
        Format.MARKDOWN: "md markdown",
        Format.TABLE: "csv tsv tab xlsx xlsm xls ods",
        Format.JSON: "json",
        Format.JSON_LINES: "jsonl ndjson",
        Format.XML: "xml",
        Format.TREC: "sgml sgm trec",
        Format.PAGE: "html htm xhtml",
    }.items()
    for suffix in suffixes.split()
}
_UNSUPPORTED = {
    suffix: advice
    for advice, suffixes in {
        "save it as text first": "pdf doc docx odt rtf epub ppt pptx pages ps tex eml mbox",
        "save it as CSV first": "parquet feather rds rdata dta sav pkl numbers",
        "save the page as HTML first": "mht mhtml webarchive warc",
        "unpack it first": "7z rar zst lz4 z",
        "it holds no documents": "png jpg jpeg gif tif tiff bmp webp svg ico mp3 mp4 wav mov avi css js py pyc r sh "
        "exe dll so db db-wal db-shm sqlite sql ini cfg toml yaml yml log bak tmp dtd xsd xsl ipynb woff woff2 ttf",
    }.items()
    for suffix in suffixes.split()
}
_ABOUT_THE_ARCHIVE = re.compile(r"(?:read_?me|licen[cs]e|copying)(?:\.\w+)*", re.IGNORECASE)
_BY_START = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(?:(?P<PAGE>(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html))"
    rb"|(?P<TREC>(?-i:<DOC[\s>])|<doc>\s*<docno>)|(?P<XML><\?xml)"
    rb"|(?P<TABLE>(?=[^\n]*\b(?:date|year)\b)(?:[\w\" ]{0,30}\t)*\"?text\"?(?=[\t\r\n])(?:\t[\w\" ]{0,30})*[\r\n]))",
    re.IGNORECASE | re.DOTALL,
)
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d")
_HEADING_YEAR = re.compile(rb"(?:1[4-9]|20)\d\d(?:[^\r\n]{0,6}[\r\n]|-\d\d-| ?[-:] )")


def refusal(name: str) -> str | None:
    """Why a file of this name is not opened, if it is not."""
    suffix = _suffix(name)
    if suffix in _UNSUPPORTED:
        return f".{suffix} is not read; {_UNSUPPORTED[suffix]}"
    return f"its path is longer than {limits.LONGEST_NAME} characters" if len(name) > limits.LONGEST_NAME else None


def describes_the_archive(name: str) -> bool:
    return bool(_ABOUT_THE_ARCHIVE.fullmatch(name.rpartition("/")[2]))


def format_of(name: str, head: bytes, options: Options) -> Format:
    """By the file's name and its first `HEAD_BYTES`, and so the same whatever it is ingested with."""
    head = head.replace(b"\0", b"")  # Which leaves of UTF-16 all that is needed here.
    named = _BY_SUFFIX.get(_suffix(name))
    start = _BY_START.match(head)
    if start and start.lastgroup and named in (None, Format.XML):
        return Format[start.lastgroup]
    if named:
        return named
    if options.split or b"Project Gutenberg" in head or b"PROJECT GUTENBERG" in head:
        return Format.ANTHOLOGY
    return Format.ANTHOLOGY if _may_split(name, options) and _HEADING_YEAR.search(head) else Format.TEXT


def read(
    found: Format, stream: IO[bytes], name: str, options: Options, *, as_metadata: bool = False
) -> Iterator[Record | Problem]:
    """The file's records. Each reader, and its library, is imported when a file needs it."""
    if as_metadata and found not in TABULAR:
        raise UnreadableError("it is no table; use CSV, TSV, XLSX, JSON or XML")
    match found:
        case Format.TABLE:
            from workbench.archive.formats import tables

            return tables.read(stream, name, options, as_metadata=as_metadata)
        case Format.JSON | Format.JSON_LINES:
            from workbench.archive.formats import json_records

            reader = json_records.read if found == Format.JSON else json_records.read_lines
            return reader(stream, options, as_metadata=as_metadata)
        case Format.XML:
            from workbench.archive.formats import xml_records

            return xml_records.read(stream, options, as_metadata=as_metadata)
        case Format.TREC:
            from workbench.archive.formats import trec

            return trec.read(stream, options)
        case Format.PAGE:
            from workbench.archive.formats import pages

            return pages.read(stream)
    from workbench.archive.formats import anthologies, markdown

    check_size(stream.seek(0, 2), limits.LARGEST_DOCUMENT)
    if found == Format.MARKDOWN:
        whole = markdown.page(text_of(stream))
        is_one = bool(whole.date) or not _may_split(name, options)
        return anthologies.split(whole, options.split or (False if is_one else None))
    return anthologies.split(Record(text=text_of(stream), is_whole_file=True), options.split)


def _suffix(name: str) -> str:
    _, dot, suffix = uncompressed(name).rpartition(".")
    return suffix.lower() if dot else ""


def _may_split(name: str, options: Options) -> bool:
    """A file named for one year is one document, whatever dated letters it quotes."""
    return options.split is None and len(set(_YEAR.findall(name.rpartition("/")[2]))) != 1
