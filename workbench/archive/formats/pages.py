"""Saved web pages: the text without menus and scripts, dated from the page's metadata."""

import re
from collections.abc import Iterator
from typing import IO

from selectolax.lexbor import LexborHTMLParser, LexborNode

from workbench.archive import limits
from workbench.archive.encodings import text_of
from workbench.archive.formats.record import Record
from workbench.archive.limits import UnreadableError, check_size
from workbench.archive.written_dates import is_date

MOST_TAGS = 200_000
"""The time to parse tags that are left open grows with the square of their number."""

_DATES = (
    "article:published_time datepublished citation_publication_date citation_date dcterms.issued dc.date "
    "dcterms.date dcterms.created dc.date.created date pubdate publishdate publish-date publish_date publication_date "
    "og:published_time parsely-pub-date sailthru.date"
).split()
_SOURCES = ("author", "dc.creator", "dcterms.creator", "citation_author", "og:site_name")
_NOT_TEXT = (
    "script, style, noscript, template, svg, iframe, object, nav, aside, menu, footer, button, select, textarea, "
    "dialog, [hidden], [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=search], "
    "[role=complementary], [role=dialog], [style*='display:none'], [style*='display: none']"
)
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|breadcrumbs?|footer|masthead|cookies?|consent|share|social|"
    r"related|comments|advert|ads?|newsletter|skip)(?:$|[\s_-])",
    re.IGNORECASE,
)
_BLOCKS = frozenset(
    "p div section article main header h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre table tr td th caption "
    "figure figcaption address center hr form".split()
)


def read(stream: IO[bytes]) -> Iterator[Record]:
    check_size(stream.seek(0, 2), limits.LARGEST_DOCUMENT)
    source = text_of(stream)
    if source.count("<") - 2 * source.count("</") > MOST_TAGS:
        raise UnreadableError(f"it leaves more than {MOST_TAGS:,} tags open")
    page = LexborHTMLParser(source)
    metadata = {
        (node.attributes.get(key) or "").lower(): node.attributes.get("content") or ""
        for node in reversed(page.css("meta[content]"))
        for key in ("name", "property", "itemprop")
    }
    stated = [metadata.get(key, "") for key in _DATES]
    for script in page.css("script[type='application/ld+json']"):
        stated += re.findall(r'"datePublished"\s*:\s*"([^"]+)"', script.text())
    title = metadata.get("og:title") or next((node.text() for node in page.css("title, h1")), "")

    main = _main(page)
    times = main.css("[itemprop=datePublished]") + main.css("time") if main else []
    stated += [node.attributes.get("datetime") or node.text() for node in times]
    yield Record(
        text="\n\n".join(_blocks(main)) if main else "",
        date=next(filter(is_date, stated), None) or next(filter(None, stated), ""),
        title=title,
        source=next(filter(None, map(metadata.get, _SOURCES)), ""),
        column="web pages",
        is_whole_file=True,
    )


def _main(page: LexborHTMLParser) -> LexborNode | None:
    """The part that holds the page's own text, with the furniture taken out."""
    if (body := page.body) is None:
        return None
    # Inner nodes go first, so that none is touched after its parent has gone.
    for node in reversed(list({node.mem_id: node for node in body.css(_NOT_TEXT)}.values())):
        if node.tag != "body":
            node.decompose(recursive=False)
    size = len(body.text(strip=True))
    for node in reversed(body.css("body [class], body [id], body > header, body > div > header")):
        labels = f"{node.attributes.get('class') or ''} {node.attributes.get('id') or ''}"
        # A wrapper called "has-sidebar" holds the article too.
        if (node.tag == "header" or _FURNITURE.search(labels)) and len(node.text(strip=True)) * 2 < size:
            node.decompose(recursive=False)
    size = len(body.text(strip=True))
    for selector in ("[itemprop=articleBody]", "article", "main, [role=main]"):
        for node in body.css(selector):
            if len(node.text(strip=True)) * 2 > size:
                return node
    return body


def _blocks(root: LexborNode) -> Iterator[str]:
    """The text of each block that is not nearly all links."""
    parts: list[str] = []
    linked = 0
    # Each node, whether it is in a link, and whether its line breaks count. None is the end of a block.
    waiting: list[tuple[LexborNode | None, bool, bool]] = [(None, False, False), (root, False, False)]
    while waiting:
        node, in_link, verbatim = waiting.pop()
        if node is None or node.tag in _BLOCKS:
            text = "".join(parts).strip()
            if text and linked < 0.7 * sum(map(str.isalnum, text)):
                yield text
            parts, linked = [], 0
        if node is None:
            continue
        if node.is_text_node:
            text = node.text_content or ""
            parts.append(text if verbatim else re.sub(r"\s+", " ", text))
            linked += sum(map(str.isalnum, text)) if in_link else 0
        elif node.tag == "br":
            parts.append("\n")
        else:
            if node.tag in _BLOCKS:
                waiting.append((None, False, False))
            state = in_link or (node.tag == "a" and "href" in node.attributes), verbatim or node.tag == "pre"
            waiting += [(child, *state) for child in reversed(list(node.iter(include_text=True)))]
