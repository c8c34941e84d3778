"""A passage, within its document."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from rich.text import Text

from workbench.store.usage import Line
from workbench.tui.reader import Lines, Link, plain, wrapped
from workbench.tui.screens import ReadingScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

MEASURE = 110
"""The longest line of prose that reads well."""


def origin(line: Line) -> str:
    """The source, or else what the document's name adds to its date."""
    name = PurePosixPath(line.document).stem
    return line.source or name.removeprefix(line.date or "").lstrip(" _-")


def reading_start(lines: list[Text], room: int) -> int:
    """The first line of a passage or, if its first marked word would then be out of sight, one shortly before that."""
    marked = next((at for at, line in enumerate(lines) if any(span.style for span in line.spans)), 0)
    return 0 if marked < room else max(marked - room // 3, 0)


def open_line(app: "Workbench", line: Line) -> None:
    open_passage(app, line.passage_id, (line.start, line.end))


def open_passage(app: "Workbench", passage_id: int, *spans: tuple[int, int]) -> None:
    """Show the document from that passage on, with a bar beside the passage and those spans of it marked."""
    document = app.project.document_around(passage_id)
    earlier = min(document.passages) - document.first_passage_id
    later = document.passage_count - earlier - len(document.passages)

    def layout(width: int, height: int) -> Lines:
        lines: Lines = [plain(f"({earlier:,} earlier passages)", "dim"), Text()] if earlier else []
        for at, body in document.passages.items():
            text = plain(body)
            if at == passage_id:
                for span in spans:
                    text.stylize("bold reverse", *span)
                own = wrapped(text, min(width, MEASURE) - 2)
                start = reading_start(own, height * 3 // 4)
                lines += [Link(plain("┃ ", "cyan") + line, None, row == start) for row, line in enumerate(own)]
            else:
                lines += wrapped(text, min(width, MEASURE), 2)
            lines.append(Text())
        return lines + [plain(f"({later:,} later passages)", "dim")] * bool(later)

    place = f"passage {passage_id - document.first_passage_id + 1:,} of {document.passage_count:,}"
    heading = " · ".join(filter(None, [document.date or "undated", document.source, place, document.name]))
    quoted = f"{document.passages[passage_id]}\n({document.name}, {document.date or 'undated'})"
    app.open(ReadingScreen(heading, layout, (quoted, "the passage")))
