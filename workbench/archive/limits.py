"""Limits on input, all well above real use. Past one, a file is refused before it has cost much."""

MB = 2**20

LARGEST_DOCUMENT = 100 * MB
"""A text file, a web page, or one row or record."""
LARGEST_WHOLE = 500 * MB
"""JSON, XML and workbooks (unpacked), which are read whole. CSV, JSON Lines and TREC files may be of any size."""
LARGEST_SHEET = 50 * MB
"""A gold list, a glossary or the like."""
UNPACKED_RATIO = 100
UNPACKED_ALLOWANCE = 200 * MB
"""A packed file may unpack to this, plus so many times its own size. Text packs to between a third and a tenth."""
DEEPEST_NESTING = 5
"""Of tars, zips and compressed files within each other."""
DEEPEST_RECORD = 100
"""Of elements or objects within each other."""
LONGEST_NAME = 800
LONGEST_FIELD = 200


class UnreadableError(Exception):
    """A file that cannot be read as documents. The message says why, without naming the file."""


def check_size(size: int, limit: int, advice: str = "") -> None:
    if size > limit:
        raise UnreadableError(f"it is larger than {limit // MB:,} MB{advice and '; '}{advice}")
