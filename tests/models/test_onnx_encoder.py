"""Graphs unlike the default model's, small enough to know their vectors."""

import hashlib
import json

import numpy as np
import pytest

from nesy_rag.core.errors import ModelError
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.onnx_encoder import OnnxEncoder
from nesy_rag.models.settings import EmbedderSettings

FLOAT, INT32, INT64 = 1, 6, 7
COMMIT = "a" * 40
VECTORS = np.array([[3, 0], [0, 6], [6, 3]], "<f4")
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "WhitespaceSplit"},
    "model": {"type": "WordLevel", "vocab": {"a": 0, "b": 1, "c": 2}, "unk_token": "a"},
}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Protobuf from (field number, value) pairs; the numbers below are those of onnx.proto."""
    encoded = b""
    for number, value in fields:
        if isinstance(value, int):
            encoded += varint(number << 3) + varint(value)
        else:
            content = value.encode() if isinstance(value, str) else value
            encoded += varint(number << 3 | 2) + varint(len(content)) + content
    return encoded


def port(name, element, *shape):
    sizes = message(*((1, message((1 if isinstance(n, int) else 2, n))) for n in shape))
    return message((1, name), (2, message((1, message((1, element), (2, sizes))))))


def lookup_graph(*more_inputs):
    """Each token's row of a table that is kept in a file of its own."""
    location = message((1, "location"), (2, "table.bin"))
    table = message((1, 3), (1, 2), (2, FLOAT), (8, "table"), (13, location), (14, 1))
    gather = message((1, "table"), (1, "input_ids"), (2, "hidden"), (4, "Gather"))
    inputs = [(11, each) for each in (port("input_ids", INT32, "texts", "tokens"), *more_inputs)]
    output = port("hidden", FLOAT, "texts", "tokens", 2)
    graph = message((1, gather), (2, "lookup"), (5, table), *inputs, (12, output))
    return message((1, 8), (7, graph), (8, message((2, 17))))


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a graph in a hub cache, linked to blobs as the hub's client does."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    repository = tmp_path / "models--test--lookup"

    def publish(graph, **settings):
        for folder in ("blobs", "refs", f"snapshots/{COMMIT}/onnx"):
            (repository / folder).mkdir(parents=True)
        (repository / "refs/main").write_text(COMMIT)
        for name, content in {
            "tokenizer.json": json.dumps(TOKENIZER).encode(),
            "onnx/model.onnx": graph,
            "onnx/table.bin": VECTORS.tobytes(),
        }.items():
            blob = repository / "blobs" / hashlib.sha256(content).hexdigest()
            blob.write_bytes(content)
            (repository / "snapshots" / COMMIT / name).symlink_to(blob)
        return EmbedderSettings(model="test/lookup", **settings)

    return publish


@pytest.mark.parametrize(
    ("pooling", "vector"), [("mean", [3, 3]), ("cls", [3, 0]), ("last-token", [6, 3])]
)
def test_pooling(publish, pooling, vector):
    encode = OnnxEncoder(publish(lookup_graph(), pooling=pooling))
    assert encode(["a b c", "b"]).tolist() == [vector, [0, 6]]


def test_a_decoder_gets_positions_and_an_empty_past(publish):
    graph = lookup_graph(
        port("position_ids", INT64, "texts", "tokens"),
        port("past_key_values.0.key", FLOAT, "texts", 2, "past", 64),
    )
    assert OnnxEncoder(publish(graph))(["c"]).tolist() == [[6, 3]]


def test_an_input_that_text_cannot_give_is_named(publish):
    encode = OnnxEncoder(publish(lookup_graph(port("pixel_values", FLOAT, "images"))))
    with pytest.raises(ModelError, match=r"test/lookup needs .* pixel_values"):
        encode(["a"])


def test_the_identity_of_a_branch_names_its_commit(publish):
    assert COMMIT in load_embedder(publish(lookup_graph())).identity


def test_a_folder_must_hold_the_files_that_its_graph_names(tmp_path):
    (tmp_path / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    (tmp_path / "model.onnx").write_bytes(lookup_graph())
    with pytest.raises(ModelError, match=r"has no file table\.bin"):
        OnnxEncoder(EmbedderSettings(model=str(tmp_path), file="model.onnx"))
