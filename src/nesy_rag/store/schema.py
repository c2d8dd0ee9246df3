"""The tables. A change here needs a new `FORMAT_VERSION` and a migration from the last."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

FORMAT_VERSION = 1

metadata = MetaData()

# One row. Every writer updates it first, which also makes writers take turns.
state = Table(
    "state",
    metadata,
    Column("format_version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("last_removal", Integer, nullable=False),
    Column("embedders", JSON(none_as_null=True)),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False, index=True),
    Column("location", Text, index=True),
    Column("is_passage", Boolean, nullable=False),
    Column("in_force_from", Date),
    Column("in_force_until", Date),
    Column("page_starts", JSON, nullable=False),
    Column("to_review", Integer, nullable=False),
    Column("retired", Text, nullable=False),
    Column("text", Text, nullable=False),
)


def _document_id() -> Column[int]:
    return Column(
        "document_id", ForeignKey(documents.c.id, ondelete="CASCADE"), nullable=False, index=True
    )


chunks = Table(
    "chunks",
    metadata,
    Column("id", Integer, primary_key=True),
    _document_id(),
    Column("key", Text, nullable=False),
    Column("wording", Text, nullable=False, index=True),
    Column("name", Text, nullable=False, unique=True),
    Column("start", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("headings", JSON, nullable=False),
    Column("terms", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

modules = Table(
    "modules",
    metadata,
    Column("name", Text, primary_key=True),
    _document_id(),
    Column("position", Integer, nullable=False),
    Column("chunks", JSON, nullable=False),
    Column("author", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("problem", Text),
    Column("approved_by", Text),
    Column("claims", Integer, nullable=False),
    Column("checked", Text, nullable=False),
    Column("claim_vectors", LargeBinary, nullable=False),
)

# What a document was before its rules last changed, without vectors, for `rules diff`.
superseded = Table(
    "superseded",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", Text, nullable=False),
)

# A language model's replies to requests for modules. No story ever gets here.
replies = Table(
    "replies",
    metadata,
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
)
