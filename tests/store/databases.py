"""Fixtures that run a test on SQLite and on a real PostgreSQL server of the tests' own."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from uuid import uuid4

import pytest

from nesy_rag.store.store import open_store

PASSWORD = "s3cret-word"


class Server:
    def __init__(self, programs):
        self.programs = programs
        self.folder = Path(tempfile.mkdtemp(prefix="nesy-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self.folder / "password").write_text(PASSWORD)
        # A linguistic collation, as most real databases have, orders names unlike SQLite.
        self._run(
            *("initdb", "-D", "data", "-U", "tester", "--pwfile=password", "--no-sync"),
            *("-A", "scram-sha-256", "-E", "UTF8", "--locale=C"),
            *("--locale-provider=icu", "--icu-locale=en-US"),
        )
        self.start()
        atexit.register(self._discard)

    def start(self):
        settings = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings)

    def crash(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def url(self, database, user="tester"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"test_{uuid4().hex}"
        self.execute(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def execute(self, url, statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )

    def _discard(self):
        self.crash()
        shutil.rmtree(self.folder)


_shared_server = cache(Server)


@pytest.fixture
def postgres():
    if not (programs := os.environ.get("NESY_RAG_POSTGRES_BIN")):
        pytest.skip("PostgreSQL with pgvector: set NESY_RAG_POSTGRES_BIN to the folder of initdb")
    return _shared_server(Path(programs).absolute())


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Where there is no store yet."""
    if request.param == "sqlite":
        return str(tmp_path / "store")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(location):
    with closing(open_store(location)) as opened:
        yield opened
