"""Where a store is: a folder, or a PostgreSQL URL that may hold a password."""

from pathlib import Path

from nesy_rag.core.errors import StoreError
from nesy_rag.store.database import Database


def is_url(location: str | Path) -> bool:
    """Also of one that has lost a slash to `Path`: no folder is to be named after a password."""
    return "://" in str(location) or str(location).startswith(("postgresql:", "postgres:"))


def label_of(location: str | Path) -> str:
    """The location as messages name it: a URL loses its user, password and parameters."""
    if not is_url(location):
        return str(location)
    scheme, _, rest = str(location).partition("://")
    if scheme not in ("postgresql", "postgres"):
        raise StoreError("a store is a folder, or a URL that starts with postgresql://")
    credentials, _, address = rest.rpartition("@")
    # libpq would take a part of such a password for the host, and quote it in its error.
    if any(sign in credentials for sign in "@/?"):
        raise StoreError(
            "in the store's URL, write @ / ? in a user name or password as %40 %2F %3F"
        )
    return f"{scheme}://{address.partition('?')[0]}"


def database_at(location: str | Path) -> Database:
    """Neither connects nor creates anything."""
    label = label_of(location)
    if not is_url(location):
        from nesy_rag.store.sqlite import SqliteDatabase

        return SqliteDatabase(Path(location))
    try:
        from nesy_rag.store.postgres import PostgresDatabase
    except ImportError as error:
        raise missing_extra(error) from error
    return PostgresDatabase(str(location), label)


def missing_extra(error: ImportError) -> StoreError:
    return StoreError(
        f"PostgreSQL needs the postgres extra ({error}): pip install '.[postgres]' in a clone"
    )
