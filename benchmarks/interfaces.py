"""The same features through Python, the command line and HTTP."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from handbooks import Case

COMMAND = [sys.executable, "-m", "nesy_rag"]
_SECONDS_TO_START = 60


class Python:
    def __init__(self, kb: Path) -> None:
        from nesy_rag import KnowledgeBase

        self.kb, self.base = kb, KnowledgeBase(kb)

    @contextmanager
    def started(self) -> Iterator[None]:
        self.base.add_text("warm.md", "You can swim if you own a towel.")
        yield

    def cold(self, case: Case) -> None:
        script = "import json, sys, nesy_rag; nesy_rag.KnowledgeBase(sys.argv[1])"
        script += ".answer(json.loads(sys.argv[2]))"
        subprocess.run([sys.executable, "-c", script, self.kb, json.dumps(case)], check=True)

    def add(self, folder: Path) -> None:
        self.base.add(folder)

    def ask(self, case: Case) -> dict[str, Any]:
        return self.base.answer(case).model_dump(mode="json")

    def batch(self, cases: Sequence[Case]) -> None:
        for case in cases:
            self.ask(case)

    def screen(self, story: str) -> None:
        self.base.screen(scenario=story)

    def export(self, folder: Path) -> None:
        self.base.export_rules(folder)


class CommandLine:
    """Every feature starts a process. A warm question is a line sent to a running `batch -`."""

    def __init__(self, kb: Path) -> None:
        self.kb = kb

    def _run(self, *arguments: object, lines: str = "") -> None:
        command = [*COMMAND, *map(str, arguments), "--kb", self.kb]
        subprocess.run(command, input=lines, text=True, check=True, stdout=subprocess.DEVNULL)

    @contextmanager
    def started(self) -> Iterator[None]:
        command, pipe = [*COMMAND, "batch", "-", "--kb", self.kb], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as self._open:
            self.ask({"question": "Can I swim?", "passages": []})
            yield

    def cold(self, case: Case) -> None:
        self._run("ask", case["question"], "--scenario", case["scenario"])

    def add(self, folder: Path) -> None:
        self._run("add", folder)

    def ask(self, case: Case) -> dict[str, Any]:
        assert self._open.stdin and self._open.stdout
        print(json.dumps(case), file=self._open.stdin)
        return dict(json.loads(self._open.stdout.readline()))

    def batch(self, cases: Sequence[Case]) -> None:
        self._run("batch", "-", lines="\n".join(map(json.dumps, cases)))

    def screen(self, story: str) -> None:
        self._run("screen", "--scenario", story)

    def export(self, folder: Path) -> None:
        self._run("rules", "export", folder)


class Http:
    def __init__(self, kb: Path) -> None:
        self.kb = kb

    @contextmanager
    def _server(self) -> Iterator[httpx.Client]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [*COMMAND, "serve", "--port", str(port), "--kb", self.kb]
        server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            _wait_for(port)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=600) as client:
                yield client
        finally:
            server.terminate()
            server.wait()

    @contextmanager
    def started(self) -> Iterator[None]:
        with self._server() as self._client:
            self._put("warm.md", b"You can swim if you own a towel.")
            yield

    def _put(self, name: str, data: bytes) -> None:
        self._client.put("/document", params={"document": name}, content=data).raise_for_status()

    def cold(self, case: Case) -> None:
        with self._server() as client:
            client.post("/ask", json=case).raise_for_status()

    def add(self, folder: Path) -> None:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            self._put(file.name, file.read_bytes())

    def ask(self, case: Case) -> dict[str, Any]:
        return dict(self._client.post("/ask", json=case).raise_for_status().json())

    def batch(self, cases: Sequence[Case]) -> None:
        for case in cases:
            self.ask(case)

    def screen(self, story: str) -> None:
        self._client.post("/screen", json={"scenario": story}).raise_for_status()

    def export(self, _folder: Path) -> None:
        for each in self._client.get("/documents").json():
            self._client.get("/rules", params={"document": each["name"]}).raise_for_status()


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError("the server did not start")


INTERFACES = {"Python": Python, "command line": CommandLine, "HTTP": Http}
