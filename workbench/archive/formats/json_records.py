"""JSON and JSON Lines, with one document an object."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from workbench.archive import limits
from workbench.archive.encodings import lines_of, text_of
from workbench.archive.formats.columns import TITLES, NoColumnError, Row, plain_title, records
from workbench.archive.formats.record import Problem, Record
from workbench.archive.limits import UnreadableError, check_size
from workbench.archive.options import Options
from workbench.archive.sheets import cell_text

_DECODER = json.JSONDecoder(strict=False)


def read(stream: IO[bytes], options: Options, *, as_metadata: bool = False) -> Iterator[Record | Problem]:
    """An array of objects, bare or within an object; objects by their ids; one object; or objects end to end."""
    check_size(stream.seek(0, 2), limits.LARGEST_WHOLE, "save it as JSON Lines")
    values = list(_values(text_of(stream)))
    whole = values[0] if len(values) == 1 else values
    objects = _objects(whole, options)
    if objects is None and not isinstance(whole, dict):
        raise NoColumnError("it holds no objects")
    rows = ((None, _cells(each)) for each in ([whole] if objects is None else objects))
    for record in records(rows, options, as_metadata=as_metadata):
        yield replace(record, is_whole_file=objects is None)


def read_lines(stream: IO[bytes], options: Options, *, as_metadata: bool = False) -> Iterator[Record | Problem]:
    """An object on each line. A bad line does not stop the rest."""
    problems: list[Problem] = []
    lines = lines_of(stream)
    if lines.readline(1000).strip() in ("[", "{"):  # Ordinary JSON under this name.
        yield from read(stream, options, as_metadata=as_metadata)
        return
    lines.seek(0)

    def rows() -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            try:
                for value in _values(line):
                    for each in value if isinstance(value, list) else [value]:
                        yield number, _cells(each)
            except UnreadableError as error:
                problems.append(Problem(str(error).replace("line 1, ", ""), number))

    yield from records(rows(), options, as_metadata=as_metadata)
    yield from problems


def _values(text: str) -> Iterator[Any]:
    at = 0
    while True:
        while at < len(text) and text[at] in " \t\n,\ufeff\x1a":
            at += 1
        if at == len(text):
            return
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise UnreadableError(
                f"it is not JSON at line {error.lineno}, column {error.colno} ({error.msg})"
            ) from error
        except (RecursionError, ValueError) as error:
            raise UnreadableError("it is nested too deeply, or holds a number of thousands of digits") from error
        yield value


def _objects(value: Any, options: Options, depth: int = 0) -> list[Any] | None:
    """The objects that are documents, unless the value is one itself."""
    if isinstance(value, list):
        return value if not value or any(isinstance(each, dict) for each in value) else None
    if not isinstance(value, dict) or depth > 5:
        return None
    texts = {plain_title(options.text_column)} if options.text_column else set(TITLES["text"][:12])
    if any(plain_title(key) in texts and isinstance(each, str) for key, each in value.items()):
        return None
    if len(value) > 1 and all(isinstance(each, dict) for each in value.values()):
        first, *others = (each.keys() for each in value.values())
        if all(first & keys for keys in others):
            return [{"id": key} | each for key, each in value.items()]
    within = (_objects(each, options, depth + 1) for each in value.values())
    return max(filter(None, within), key=lambda objects: len(str(objects[0])) * len(objects), default=None)


def _cells(value: Any, path: str = "", depth: int = 0) -> dict[str, str]:
    """An object's values by their paths, such as `meta.date`. The items of a list are paragraphs."""
    if depth > limits.DEEPEST_RECORD:
        raise UnreadableError(f"it is nested more than {limits.DEEPEST_RECORD} deep")
    if not isinstance(value, dict | list):
        return {path: cell_text(value)} if path else {}
    cells: dict[str, list[str]] = {}
    for key, each in value.items() if isinstance(value, dict) else (("", each) for each in value):
        for title, cell in _cells(each, f"{path}.{key}".strip("."), depth + 1).items():
            cells.setdefault(title, []).append(cell)
    return {title: "\n\n".join(parts) for title, parts in cells.items()}
