"""Simple XML: one record, or many elements of one name that are each a record."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from workbench.archive import limits
from workbench.archive.encodings import text_of
from workbench.archive.formats.columns import TITLES, plain_title, records
from workbench.archive.formats.record import Record
from workbench.archive.limits import UnreadableError, check_size
from workbench.archive.options import Options

_PARAGRAPHS = frozenset("p para paragraph div head heading h1 h2 h3 h4 li item l section sp br".split())
_INLINE = frozenset("a b i u em strong hi span emph q quote ref term name persname placename orgname".split())


def read(stream: IO[bytes], options: Options, *, as_metadata: bool = False) -> Iterator[Record]:
    check_size(stream.seek(0, 2), limits.LARGEST_WHOLE, "split it, or save it as JSON Lines")
    try:
        # Expat fetches no external entity, and refuses those that multiply.
        root = ElementTree.fromstring(text_of(stream).strip())
    except ElementTree.ParseError as error:
        raise UnreadableError(f"it is not well-formed XML ({error})") from error
    level = [root]
    for _ in range(limits.DEEPEST_RECORD):
        for element in level:
            element.tag = _local(element.tag)
        level = [child for element in level for child in element]
    if level:
        raise UnreadableError(f"it is nested more than {limits.DEEPEST_RECORD} deep")
    elements = _record_elements(root, options)
    rows = ((None, _cells(element)) for element in elements or [root])
    for record in records(rows, options, as_metadata=as_metadata):
        yield replace(record, is_whole_file=not elements)


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _record_elements(root: Element, options: Options) -> list[Element]:
    """The outermost repeated elements that have a date or a text of their own."""
    named = [options.text_column, options.date_column, "year", *TITLES["date"], *TITLES["text"][:12]]
    telling = {plain_title(title) for title in named if title}

    def is_record(element: Element) -> bool:
        titles = [*map(_local, element.attrib), *(inner.tag for inner in element.iter() if inner is not element)]
        return element.tag not in _PARAGRAPHS - {"item", "div"} and not telling.isdisjoint(map(plain_title, titles))

    level = [root]
    while level := [child for element in level for child in element]:
        if any(element.tag in ("text", "body") and not is_record(element) for element in level):
            break
        for tag, size in Counter(element.tag for element in level if is_record(element)).most_common(1):
            alike = [element for element in level if element.tag == tag]
            # Years or volumes that merely group the records.
            inner = Counter((id(e), child.tag) for e in alike for child in e if is_record(child))
            if size > 1 and max(inner.values(), default=0) < 2:
                return alike
    return []


def _cells(record: Element) -> dict[str, str]:
    """A record's attributes and elements by their paths. Its own text and paragraphs are its `text`."""
    cells: dict[str, list[str]] = {}

    def gather(element: Element, path: str) -> None:
        for key, value in element.attrib.items():
            cells.setdefault(path + _local(key), []).append(value)
        for child in element:
            if child.tag not in _PARAGRAPHS:
                dated = child.get("when") or child.get("value") if child.tag == "date" else None
                cells.setdefault(path + child.tag, []).append(dated or _text(child))
                if not _is_prose(child):
                    gather(child, f"{path}{child.tag}.")

    gather(record, "")
    if _is_prose(record) and not cells.keys() & set(TITLES["text"][:6]):
        titles = {title for titles in TITLES.values() for title in titles} - _INLINE - _PARAGRAPHS
        cells["text"] = [_text(record, frozenset(titles))]
    return {title: "\n\n".join(parts) if len(parts[0]) > 40 else parts[0] for title, parts in cells.items()}


def _is_prose(element: Element) -> bool:
    loose = (element.text or "") + "".join(child.tail or "" for child in element)
    return bool(loose.strip()) or any(child.tag in _PARAGRAPHS for child in element)


def _text(element: Element, without: frozenset[str] = frozenset()) -> str:
    parts = [element.text or ""]
    in_sentence = any((text or "").strip() for text in (element.text, *(child.tail for child in element)))
    for child in element:
        gap = "\n\n" if child.tag in _PARAGRAPHS or not (in_sentence or child.tag in _INLINE) else ""
        parts += [gap, "" if child.tag in without else _text(child), gap, child.tail or ""]
    return "".join(parts)
