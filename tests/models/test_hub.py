import os
import subprocess
import sys

from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.entailment import load_entailment
from nesy_rag.models.settings import EmbedderSettings

USE_BOTH_MODELS = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
from nesy_rag.models.embedders import EmbedderSettings, load_embedder
from nesy_rag.models.entailment import load_entailment
load_embedder(EmbedderSettings()).embed_queries(["leave"])
load_entailment().judge([("I work.", "I have a job.")])
print(*sys.modules.keys() & {"huggingface_hub.file_download", "httpx", "openai", "torch", "onnx"})
"""


def run(**environment):
    command = [sys.executable, "-c", USE_BOTH_MODELS]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_downloaded_models_open_no_socket_and_import_no_client():
    load_embedder(EmbedderSettings()).embed_queries(["leave"])
    load_entailment().judge([("I work.", "I have a job.")])
    finished = run()
    assert (finished.returncode, finished.stdout.strip(), finished.stderr) == (0, "", "")


def test_a_failed_download_names_the_model_and_the_cause(tmp_path):
    said = run(HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").stderr
    assert said.startswith("Downloading tokenizer.json of Xenova/all-MiniLM-L6-v2")
    error = said.partition("ModelError: ")[2]
    assert error.startswith("cannot download tokenizer.json of Xenova/all-MiniLM-L6-v2: ")
    assert "offline" in error.lower()
