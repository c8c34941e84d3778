"""The analyst's file of anticipated queries."""

import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from workbench.archive.documents import decode
from workbench.errors import WorkbenchError
from workbench.language.chunking import LONGEST_NAME
from workbench.language.parts_of_speech import is_function_word
from workbench.language.tokens import joined, tokens
from workbench.mining.topics import Query
from workbench.store import names
from workbench.store.database import Database

LARGEST_FILE = 2**20
LONGEST_QUERY = 300


def read_queries(database: Database, index_id: int, file: str | Path) -> list[Query]:
    """One a line, as keywords or a sentence, each with the concepts that it names. A line from `#` on is a comment."""
    lines = query_lines(file)
    with database.read() as connection:

        @cache
        def find(phrase: str) -> int | None:
            named = names.find(connection, index_id, phrase)
            return named.id if named else None

        queries = [Query(line, _concepts(line, find)) for line in lines]
    if not any(query.concepts for query in queries):
        raise WorkbenchError(f"{file}: no query names a concept of this archive. Write one query a line, in its words.")
    return queries


def query_lines(path: str | Path) -> list[str]:
    file = Path(path).expanduser()
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WorkbenchError(f"{file} cannot be read: {error.strerror}. Check rules.queries.") from error
    if len(content) > LARGEST_FILE:
        raise WorkbenchError(f"{file} is larger than {LARGEST_FILE // 2**20} MB. Give fewer queries.")
    text = decode(content) if content else ""
    if text is None:
        raise WorkbenchError(f"{file} is not text. Save it as plain text, with one query a line.")
    lines = [" ".join(line.partition("#")[0].split()) for line in unicodedata.normalize("NFC", text).splitlines()]
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_QUERY:
            raise WorkbenchError(f"{file}, line {number}: a query has at most {LONGEST_QUERY} characters. Split it.")
    return [line for line in lines if line]


def _concepts(line: str, find: Callable[[str], int | None]) -> tuple[int, ...]:
    """The longest concepts, from the left. "Who" and "us" ask a question; WHO and US are names."""
    words, found, start = tokens(line), [], 0
    edges = [word[0].isalnum() and (word.isupper() or not is_function_word(word.lower())) for word in words]
    while start < len(words):
        stop, step = start, 1
        while edges[start] and stop < min(start + LONGEST_NAME, len(words)) and words[stop] not in ",;?!":
            stop += 1
        for end in range(stop, start, -1):
            if edges[end - 1] and (concept := find(joined(words[start:end]))) is not None:
                found.append(concept)
                step = end - start
                break
        start += step
    return tuple(dict.fromkeys(found))
