"""The archive: what was ingested."""

from sqlalchemy import Column, Index, LargeBinary, Table, Text

from workbench.store.tables.columns import Code, Date, Line, Name, key, metadata, required

archive_state = Table(
    "archive_state",
    metadata,
    key("id"),
    required("revision"),  # Rises with every change to the documents.
    required("next_document_id"),  # Ids are never reused, so that an old run cannot point at the wrong text.
    required("next_passage_id"),
)

documents = Table(
    "documents",
    metadata,
    key("id"),
    required("name", Line),
    required("origin", Line),  # The folder, tar or zip within which it has that name.
    Column("dated", Date),
    Column("source", Name),
    required("file_digest", Code),
    required("text_digest", Code),
    required("first_passage_id"),
    required("passage_count"),
    required("token_count"),
    Index(None, "dated"),
)

document_fields = Table(
    "document_fields",
    metadata,
    key("document_id"),
    key("field", Code),
    required("content", Name),
    sqlite_with_rowid=False,
)

passages = Table("passages", metadata, key("id"), required("document_id"), required("body", Text))

words = Table("words", metadata, key("id"), required("word", Name))

document_tokens = Table("document_tokens", metadata, key("document_id"), required("tokens", LargeBinary))
