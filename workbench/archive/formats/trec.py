"""TREC's SGML: `<DOC>` after `<DOC>`, with no root, loose entities and tags that need not be closed."""

import html
import re
from collections.abc import Iterator
from typing import IO

from workbench.archive import limits
from workbench.archive.encodings import lines_of
from workbench.archive.formats.record import Problem, Record
from workbench.archive.limits import check_size
from workbench.archive.options import Options

_DOC = re.compile(r"(</?DOC(?:\s[^<>]*)?>)", re.IGNORECASE)
_TAG = re.compile(r"<!--.{0,2000}?-->|</?[A-Za-z][^<>]*>", re.DOTALL)
_PARAGRAPH = re.compile(r"</?P(?:\s[^<>]*)?>", re.IGNORECASE)
_OWN_ENTITIES = {"&hyph;": "-", "&blank;": " "}
_TAGS = {
    "id": ("DOCNO", "DOCID"),
    "date": ("DATE", "DATE_TIME", "DD", "PUBDATE", "DATE1"),
    "title": ("HEADLINE", "HL", "HEAD", "TITLE", "TI"),
    "source": ("SOURCE", "SO", "PUB", "BYLINE", "AUTHOR"),
    "text": ("TEXT", "BODY"),
}


def read(stream: IO[bytes], options: Options) -> Iterator[Record | Problem]:
    parts: list[str] = []
    opening, start, size = "", 0, 0
    for number, line in enumerate(lines_of(stream), 1):
        for at, piece in enumerate(_DOC.split(line) if "<" in line else [line]):
            if at % 2 == 0:
                if opening:
                    parts.append(piece)
                    check_size(size := size + len(piece), limits.LARGEST_DOCUMENT)
                continue
            if opening:
                yield _record(opening, "".join(parts), start, options)
            opening, parts, start, size = "" if piece[1] == "/" else piece, [], number, 0
    if opening:
        yield Problem("its last <DOC> is never closed: the file is cut short", start)


def _record(opening: str, document: str, line: int, options: Options) -> Record:
    found: dict[str, list[str]] = {}
    for role, tags in _TAGS.items():
        named = options.column(role)
        found[role] = next(filter(None, (_contents(document, tag) for tag in ([named] if named else tags))), [])
    if not found["text"]:
        described = (content for role in ("id", "date", "title", "source") for content in found[role])
        for content in described:
            document = document.replace(f">{content}<", "><", 1)
        found["text"] = [document]
    brief = {role: " ".join(_plain(found[role][0]).split()) if found[role] else "" for role in _TAGS if role != "text"}
    attribute = re.search(r"""\bid=["']?([^"'\s>]+)""", opening, re.IGNORECASE)
    return Record(
        text="\n\n".join(map(_plain, found["text"])),
        date=brief["date"],
        title=brief["title"],
        source=brief["source"],
        id=brief["id"] or (attribute[1] if attribute else ""),
        line=line,
        column="<DATE>",
    )


def _contents(document: str, tag: str) -> list[str]:
    """What each such element holds. One that is never closed runs to the next tag, paragraphs apart."""
    name = re.escape(tag)
    is_closed = re.search(rf"</{name}\s*>", document, re.IGNORECASE)
    end = rf"</{name}\s*>|\Z" if is_closed else r"<(?!/?P>)|\Z" if tag in _TAGS["text"] else r"<|\Z"
    return re.findall(rf"<{name}(?:\s[^<>]*)?>(.*?)(?={end})", document, re.IGNORECASE | re.DOTALL)


def _plain(content: str) -> str:
    text = _TAG.sub("", _PARAGRAPH.sub("\n\n", content))
    for entity, meaning in _OWN_ENTITIES.items():
        text = text.replace(entity, meaning)
    return html.unescape(text)
