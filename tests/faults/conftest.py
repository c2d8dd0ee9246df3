import subprocess
import sys
from pathlib import Path

import pytest
from store.databases import location, postgres, store

__all__ = ["location", "postgres", "store"]


@pytest.fixture
def start(folder, monkeypatch):
    """Starts Python with these arguments. No process outlives its test."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent))
    started = []

    def process(*arguments, through=(), **options):
        command = [*through, sys.executable, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield process
    for each in started:
        each.kill()
        each.communicate()
