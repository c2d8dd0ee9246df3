import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import leave
import pytest

from nesy_rag import KnowledgeBase
from nesy_rag.cli.app import main

EXAMPLES = Path(__file__).parent.parent / "examples" / "documents"


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, and none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NESY_RAG_KB", raising=False)
    monkeypatch.delenv("NESY_RAG_CONFIG", raising=False)
    return tmp_path


@pytest.fixture
def kb(folder):
    """The store that the `run` fixture's commands use too."""
    with KnowledgeBase(folder / ".nesy-rag") as base:
        yield base


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(folder, capsys, monkeypatch):
    """The real command, in this process, so that the models load once."""

    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return command


@pytest.fixture
def handbook(kb, folder):
    """`leave.md`, in the store with only the compiler's rules."""
    file = folder / "leave.md"
    file.write_text(leave.HANDBOOK)
    kb.add("leave.md")
    return file


@pytest.fixture
def own_module(kb, folder, handbook):
    """`leave.pl`, in the store in place of the compiler's rules on parental leave."""
    file = folder / "leave.pl"
    file.write_text(leave.MODULE)
    kb.add("leave.pl")
    return file
