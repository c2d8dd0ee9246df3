import subprocess
import sys

from nesy_rag.server import Access

TOKEN = "token-that-may-edit"
# A schema cannot say that a fact must exist, and a case may hold fields of the caller's own.
NOT_IN_THE_SCHEMA = "positive_data_acceptance,negative_data_rejection"


def test_schemathesis_finds_no_fault(kb, serve, folder, examples):
    kb.add_text("handbook.md", (examples / "handbook.md").read_text())
    description = serve(kb, Access(edit_token=TOKEN)).base_url.join("/api/openapi.json")
    options = "--seed 1 --max-examples 5 --phases examples,fuzzing --checks all --exclude-checks"
    command = ["-m", "schemathesis.cli", "run", str(description), *options.split()]
    command += [NOT_IN_THE_SCHEMA, "--header", f"Authorization: Bearer {TOKEN}"]
    ran = subprocess.run([sys.executable, *command], capture_output=True, text=True, cwd=folder)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "Fuzzing" in ran.stdout
