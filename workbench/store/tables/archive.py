"""The archive: what was ingested."""

from sqlalchemy import Column, Index, Integer, LargeBinary, Table, Text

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
    Column("part", Name),  # With which the name ends, in a file of many documents.
    Column("dated", Date),
    required("dated_by", Code),  # name, content, told or hand
    required("fields_by", Code),
    Column("source", Name),
    required("file_digest", Code),
    Column("file_stamp", Name),  # While it is the same, the file need not be read again.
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

words = Table("words", metadata, key("id"), required("word", Name), Index(None, "word"))

document_tokens = Table("document_tokens", metadata, key("document_id"), required("tokens", LargeBinary))

ingest_notes = Table(  # The account of the last ingest.
    "ingest_notes",
    metadata,
    key("id"),
    required("outcome", Code),
    required("name", Line),
    Column("reason", Line),
    Column("dated", Date),
    Column("source", Name),
    Column("line_number", Integer),
    required("origin", Line),
)
