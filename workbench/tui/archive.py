"""The archive's documents, and what became of each file in the last ingest."""

from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from workbench.archive.account import DOCUMENTS, Note
from workbench.tui.documents import open_passage
from workbench.tui.forms import Field, Form, Values, confirm
from workbench.tui.keys import key
from workbench.tui.paged_table import Column
from workbench.tui.reader import Layout, paragraphs
from workbench.tui.screens import ListScreen

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

Document = dict[str, Any]


class AccountScreen(ListScreen[Note]):
    def fill(self) -> None:
        notes = self.project.account().notes
        self.table.show(sorted(notes, key=lambda note: (note.outcome in DOCUMENTS, note.date is not None)))

    def describe(self, row: Note | None) -> Layout:
        return paragraphs(row.place, row.reason or "") if row else paragraphs("Nothing has been ingested yet.")


class DocumentsScreen(ListScreen[Document]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "read", "read", "Read the document"),
        key("slash", "find", "find", "Find documents by name, date or source"),
        key("e", "redate", "date", "Give the document a date, which later ingests leave alone"),
        key("d", "remove", "remove", "Remove the document from the archive"),
        key("a", "account", "last ingest", "Show what became of each file in the last ingest"),
    ]
    text = ""

    def fill(self) -> None:
        def show(documents: list[Document]) -> None:
            sought = self.text.lower()
            found = [
                each
                for each in documents
                if sought in f"{each['date'] or 'undated'} {each['source']} {each['name']}".lower()
            ]
            self.table.show(found, self.table.cursor)

        self.workbench.in_background("Listing", self.project.documents, show)

    def describe(self, row: Document | None) -> Layout:
        if row is None:
            return paragraphs("There is no such document.")
        fields = ", ".join(f"{name}: {content}" for name, content in row["fields"].items())
        return paragraphs(
            f"{self.table.cursor + 1:,} of {self.table.total:,}: {row['name']}, from {row['origin']}", fields
        )

    def action_read(self) -> None:
        open_passage(self.workbench, self.project.first_passage(self.row["id"]))

    def action_find(self) -> None:
        def take(values: Values) -> None:
            self.text, self.table.cursor = values["text"], 0
            self.fill()

        self.workbench.open(
            Form("Find", [Field("text", self.text, "Part of a name, date or source, or “undated”.")], take)
        )

    def action_redate(self) -> None:
        row = self.row

        def take(values: Values) -> None:
            self.project.redate_documents(values["date"] or None, f"id:{row['id']}")
            self.fill()

        field = Field("date", row["date"] or "", "Such as 1975 or 1975-04-03. Empty makes it undated.")
        self.workbench.open(Form(row["name"], [field], take))

    def action_remove(self) -> None:
        row = self.row

        def remove() -> None:
            self.project.remove_documents(f"id:{row['id']}")
            self.fill()

        self.workbench.open(confirm(f"Remove {row['name']}? Its file, and all verdicts, stay.", remove))

    def action_account(self) -> None:
        columns: list[Column[Note]] = [
            Column("outcome", lambda note: note.outcome.value, 11),
            Column("date", lambda note: note.date or "", 10),
            Column("file", lambda note: note.place),
            Column("reason", lambda note: note.reason or ""),
        ]
        self.workbench.open(AccountScreen("The last ingest, with what was not read or dated first", columns))


def show_documents(app: "Workbench") -> DocumentsScreen:
    columns: list[Column[Document]] = [
        Column("date", lambda row: row["date"] or "undated", 10),
        Column("source", lambda row: row["source"] or "", 14),
        Column("passages", lambda row: f"{row['passages']:,}", 8, right=True),
        Column("name", lambda row: row["fields"].get("title") or row["name"]),
    ]
    return DocumentsScreen("Documents", columns)
