"""The command, and each example of docs/server.md."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text()
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL)
QUICK_START, BEHIND_A_PROXY = (code for _, code in BLOCKS if "nesy-rag serve" in code)

needs_shell = pytest.mark.skipif(
    not (shutil.which("bash") and shutil.which("curl")), reason="needs bash and curl"
)


@pytest.fixture(autouse=True)
def no_tokens(monkeypatch):
    monkeypatch.delenv("NESY_RAG_ASK_TOKEN", raising=False)
    monkeypatch.delenv("NESY_RAG_EDIT_TOKEN", raising=False)


@contextmanager
def started(script):
    """Yields the server's address. It must log nothing more, and stop cleanly on Ctrl+C."""
    script = script.replace("nesy-rag serve", "exec nesy-rag serve --port 0")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        ["bash", "-ec", script], env=os.environ | {"PATH": path}, **output
    ) as run:
        try:
            yield next(line for line in run.stderr if line.startswith("Serving on")).split()[2]
        finally:
            run.send_signal(signal.SIGINT)
        assert run.stderr.read() == ""
        assert run.wait() == 0


def part_of(whole, like):
    if isinstance(like, dict):
        return {key: part_of(whole[key], value) for key, value in like.items()}
    if isinstance(like, list):
        return [part_of(*pair) for pair in zip(whole, like, strict=True)]
    return whole


@needs_shell
def test_the_quick_start_and_each_request_of_the_manual(folder, examples):
    shutil.copytree(examples, folder / "examples" / "documents")
    requests = [code for _, code in BLOCKS if code.startswith("curl")]
    replies = [json.loads(code) for language, code in BLOCKS if language == "json"]
    with started(QUICK_START) as address:
        assert address.startswith("http://127.0.0.1:")
        for request, reply in zip(requests, replies, strict=True):
            command = request.replace("http://127.0.0.1:8000", address)
            printed = subprocess.check_output(["bash", "-c", f"no_proxy='*' {command}"])
            assert part_of(json.loads(printed), reply) == reply


@needs_shell
def test_a_new_store_behind_a_proxy_answers_to_its_token(folder):
    script = BEHIND_A_PROXY.replace("nesy-rag", 'printf %s "$NESY_RAG_ASK_TOKEN" >token; nesy-rag')
    named, case = {"Host": "rules.example.org"}, {"question": "Can I row?"}
    with (
        started(script) as address,
        httpx.Client(base_url=address, headers=named, timeout=60, trust_env=False) as client,
    ):
        assert client.post("/api/ask", json=case).status_code == 401
        client.headers["Authorization"] = f"Bearer {(folder / 'token').read_text()}"
        assert client.post("/api/ask", json=case).json()["verdict"] == "irrelevant"


def test_the_manual_lists_the_routes_of_its_application(folder):
    (code,) = (code for language, code in BLOCKS if language == "python")
    exec(code, names := {})
    paths = names["app"].openapi()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"^\| `(\w+ /api/\S+)`", MANUAL, re.M)) == {
        *routes,
        "GET /api/openapi.json",
    }


@pytest.mark.parametrize(
    ("options", "cause"), [((), "cannot listen on 127.0.0.1"), (("--host", "0.0.0.0"), "a token")]
)
def test_serve_says_why_it_will_not_listen(run, options, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--port", taken.getsockname()[1], *options)
    assert ran.status == 1
    assert cause in ran.err


def test_serve_names_the_missing_extra(folder):
    without = "import sys; sys.modules['fastapi'] = None; from nesy_rag.cli.app import main; main()"
    ran = subprocess.run([sys.executable, "-c", without, "serve"], capture_output=True, text=True)
    assert ran.returncode == 1
    assert "pip install '.[server]'" in ran.stderr
    assert "Traceback" not in ran.stderr
