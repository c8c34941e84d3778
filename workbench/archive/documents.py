"""Files' bytes to passages and tokens: the part of an ingest that workers do."""

from dataclasses import dataclass
from hashlib import blake2b

from workbench.archive.paragraphs import paragraphs
from workbench.arrays import Ints
from workbench.language.tokens import encode


@dataclass(frozen=True)
class Text:
    passages: list[str]
    tokens: Ints
    """Numbers into the vocabulary of the batch that it was read with."""
    digest: str


def digest(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


def decode(content: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
    return content.decode(encoding, errors="replace") if encoding else None


def read_batch(contents: list[bytes]) -> tuple[list[str], list[Text | None]]:
    """A vocabulary, and each file's text, or None where it is not text."""
    decoded = [decode(content) for content in contents]
    documents = [paragraphs(text or "") for text in decoded]
    words, arrays = encode(documents)
    return words, [
        None if text is None else Text(passages, tokens, digest("\n".join(passages).encode()))
        for text, passages, tokens in zip(decoded, documents, arrays, strict=True)
    ]
