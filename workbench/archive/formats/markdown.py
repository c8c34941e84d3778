"""Markdown: its front matter, and its text without the marks."""

import re
from collections.abc import Iterator

from workbench.archive.formats.columns import TITLES, plain_title
from workbench.archive.formats.record import Record

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"""^([\w -]+?)[ \t]*[:=][ \t]*(["']?)(.*?)\2[ \t]*$""", re.MULTILINE)


def page(text: str) -> Record:
    """The document, described by its YAML or TOML front matter if it has any."""
    front = _FRONT_MATTER.match(text)
    settings = {plain_title(key): value for key, _, value in _SETTING.findall(front[2])} if front else {}

    def setting(*titles: str) -> str:
        return next(filter(None, map(settings.get, titles)), "")

    return Record(
        text=text[front.end() :] if front and settings else text,
        date=setting(*TITLES["date"], "year"),
        title=setting(*TITLES["title"]),
        source=setting(*TITLES["source"]),
        column="front matter",
        markup="markdown",
        is_whole_file=True,
    )


def without_markup(text: str) -> str:
    """Headings, paragraphs and list items between blank lines, without emphasis, link targets or pictures."""
    from markdown_it import MarkdownIt

    # An indented paragraph is far likelier in an archive than indented code.
    blocks = MarkdownIt().enable(["table", "strikethrough"]).disable("code").parse(text.replace("\0", ""))

    def pieces() -> Iterator[str]:
        for block in blocks:
            if block.type in ("fence", "html_block"):
                yield re.sub(r"(?s)<!--.*?(?:-->|\Z)|<[^<>]*>", "", block.content) + "\n\n"
            elif block.type == "inline":
                for piece in block.children or []:
                    yield (
                        "\n"
                        if piece.type.endswith("break")
                        else piece.content * (piece.type in ("text", "code_inline"))
                    )
                yield "\n\n"

    return "".join(pieces())
