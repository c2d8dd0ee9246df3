"""The tables. A change here needs a new `FORMAT_VERSION` and a migration from the last."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

FORMAT_VERSION = 1


class _PostgresText(TypeDecorator[str]):
    """Text as SQLite has it: ordered by code point whatever the locale, and able to hold NUL."""

    impl = Text(collation="C")
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\uffff", "\uffff1").replace("\0", "\uffff0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\uffff0", "\0").replace("\uffff1", "\uffff")


AnyText = Text().with_variant(_PostgresText(), "postgresql")

metadata = MetaData()

# One row.
state = Table(
    "state",
    metadata,
    Column("format_version", Integer, nullable=False),
    Column("revision", BigInteger, nullable=False, default=0),
    Column("last_removal", BigInteger, nullable=False, default=0),
    # The last revision that changed a document other than a passage.
    Column("last_searchable", BigInteger, nullable=False, default=0),
    # Ids count up from here, so none is used twice and a copy needs no sequences.
    Column("last_document", Integer, nullable=False, default=0),
    Column("last_chunk", Integer, nullable=False, default=0),
    Column("indexed_chunks", Integer, nullable=False, default=0),
    Column("indexed_terms", BigInteger, nullable=False, default=0),
    Column("embedders", JSON(none_as_null=True)),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", AnyText, nullable=False, unique=True),
    Column("revision", BigInteger, nullable=False, index=True),
    Column("location", AnyText, index=True),
    Column("is_passage", Boolean, nullable=False),
    Column("in_force_from", Date, index=True),
    Column("in_force_until", Date, index=True),
    Column("checksum", BigInteger, nullable=False),
    Column("to_review", Integer, nullable=False),
    Column("page_starts", JSON, nullable=False),
    Column("retired", AnyText, nullable=False),
    Column("text", AnyText, nullable=False),
)


def _document_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey(documents.c.id, ondelete="CASCADE")
    return Column("document_id", owner, nullable=False, index=True, primary_key=primary_key)


chunks = Table(
    "chunks",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _document_id(),
    Column("key", AnyText, nullable=False),
    Column("wording", AnyText, nullable=False, index=True),
    Column("name", AnyText, nullable=False, unique=True),
    Column("start", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("headings", JSON, nullable=False),
    Column("terms", AnyText, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

modules = Table(
    "modules",
    metadata,
    Column("name", AnyText, primary_key=True),
    _document_id(),
    Column("position", Integer, nullable=False),
    Column("chunks", JSON, nullable=False),
    Column("author", AnyText, nullable=False),
    Column("fingerprint", AnyText, nullable=False),
    Column("problem", AnyText),
    Column("approved_by", AnyText),
    Column("claims", Integer, nullable=False),
    Column("checked", AnyText, nullable=False),
    Column("claim_vectors", LargeBinary, nullable=False),
    # The list of documents is counted from this alone, without reading the wide rows.
    Index("modules_counted", "document_id", "claims", "approved_by"),
)

# The bare names of the dynamic facts that each document's modules declare.
facts = Table(
    "facts",
    metadata,
    Column("name", AnyText, primary_key=True),
    _document_id(primary_key=True),
)

# For each term, the chunks that hold it: see `postings.py`.
postings = Table(
    "postings",
    metadata,
    Column("term", AnyText, primary_key=True),
    Column("block", Integer, primary_key=True, autoincrement=False),
    Column("entries", LargeBinary, nullable=False),
)

# What a document was before its rules last changed, without vectors, for `rules diff`.
superseded = Table(
    "superseded",
    metadata,
    Column("name", AnyText, primary_key=True),
    Column("version", AnyText, nullable=False),
)

# A language model's replies to requests for modules. No story ever gets here.
replies = Table(
    "replies",
    metadata,
    Column("key", AnyText, primary_key=True),
    Column("text", AnyText, nullable=False),
)
