"""Documents' bytes to passages and tokens: the part of an ingest that workers do."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, NamedTuple

from workbench.archive.encodings import decode
from workbench.archive.paragraphs import paragraphs
from workbench.arrays import Ints
from workbench.language.tokens import encode

__all__ = ["Content", "Text", "decode", "digest", "read_batch"]


class Content(NamedTuple):
    data: bytes
    is_utf8: bool
    """Otherwise it is in whatever encoding its file was saved."""
    markup: Literal["markdown"] | None


@dataclass(frozen=True)
class Text:
    passages: list[str]
    tokens: Ints
    """Numbers into the vocabulary of the batch that it was read with."""
    digest: str


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def read_batch(contents: list[Content]) -> tuple[list[str], list[Text | None]]:
    """A vocabulary, and each document's text, or None where it is not text."""
    documents = [_passages(content) for content in contents]
    words, arrays = encode(passages or [] for passages in documents)
    return words, [
        None if passages is None else Text(passages, tokens, digest("\n".join(passages).encode()))
        for passages, tokens in zip(documents, arrays, strict=True)
    ]


def _passages(content: Content) -> list[str] | None:
    text = content.data.decode() if content.is_utf8 else decode(content.data)
    if text and content.markup:
        from workbench.archive.formats.markdown import without_markup

        text = without_markup(text)
    return None if text is None else paragraphs(text)
