import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pydantic import ValidationError

from nesy_rag.core.errors import ModelError
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.hub import TOKENIZER, ModelFiles
from nesy_rag.models.onnx_encoder import OnnxEncoder
from nesy_rag.models.settings import EmbedderSettings

DEFAULT = EmbedderSettings()
FILES = ModelFiles(DEFAULT.model, DEFAULT.hub_revision)
TEXTS = [
    "Staff may take paid leave after the birth of a child.",
    "Parking permits cost £40 a year.",
    "Damaged goods can be returned for a refund. " * 12,
    "Hi",
]


def test_a_question_is_nearest_to_the_passage_that_answers_it():
    embedder = load_embedder(DEFAULT)
    questions = ["Can I have time off for my baby?", "Can I park here?", "Can I send it back?"]
    similarity = embedder.embed_queries(questions) @ embedder.embed_passages(TEXTS).T
    assert similarity.argmax(axis=1).tolist() == [0, 1, 2]


def test_a_vector_does_not_depend_on_its_batch_or_on_other_threads():
    encode = OnnxEncoder(DEFAULT)
    alone = np.concatenate([encode([text]) for text in TEXTS])
    with ThreadPoolExecutor(4) as pool:
        for vectors in pool.map(encode, [TEXTS[::-1]] * 4):
            assert np.array_equal(vectors[::-1], alone)


@pytest.mark.parametrize("text", ["", " ", "\x00", "half \ud83d a pair", "育児休業", "[SEP]"])
def test_any_text_has_a_unit_vector(text):
    vectors = load_embedder(DEFAULT).embed_queries([text])
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors[0]) == pytest.approx(1)


def test_no_texts_give_no_rows_of_the_right_width():
    assert load_embedder(DEFAULT).embed_passages([]).shape == (0, 384)


def test_text_past_max_tokens_is_ignored():
    vectors = load_embedder(DEFAULT).embed_passages(["word " * 254, "word " * 254 + "more " * 9999])
    assert np.array_equal(*vectors)


def test_queries_and_passages_get_their_own_prefixes():
    prefixed = load_embedder(EmbedderSettings(query_prefix="ask: ", passage_prefix="tell: "))
    expected = load_embedder(DEFAULT).embed_queries(["ask: leave", "tell: leave"])
    assert np.array_equal(prefixed.embed_queries(["leave"])[0], expected[0])
    assert np.array_equal(prefixed.embed_passages(["leave"])[0], expected[1])


def test_identity_follows_every_setting_that_changes_vectors_and_no_other():
    service = {"model": "small", "base_url": "http://embeddings.test/v1"}
    changes = [
        {},
        {"query_prefix": "q"},
        {"passage_prefix": "q"},
        {"pooling": "cls"},
        {"max_tokens": 64},
        {"file": "onnx/model.onnx"},
        {"revision": "0" * 40},
        service,
        service | {"model": "large"},
        service | {"base_url": "http://other.test/v1"},
    ]

    def identity(change):
        return load_embedder(EmbedderSettings(**change)).identity

    assert len(set(map(identity, changes))) == len(changes)
    assert identity(service | {"timeout": 5, "key_variable": "KEY"}) == identity(service)
    assert identity({"file": DEFAULT.graph_file}) == identity({})


@pytest.fixture
def folder(tmp_path):
    shutil.copy(FILES.path(TOKENIZER), tmp_path)
    shutil.copy(FILES.path(DEFAULT.graph_file), tmp_path / "model.onnx")
    return tmp_path


def in_folder(folder):
    return load_embedder.__wrapped__(EmbedderSettings(model=str(folder), file="model.onnx"))


def test_a_folder_serves_as_the_hub_does(folder):
    expected = load_embedder(DEFAULT).embed_passages(TEXTS)
    assert np.array_equal(in_folder(folder).embed_passages(TEXTS), expected)


def test_a_damaged_model_has_another_identity_and_a_clear_error(folder):
    before = in_folder(folder).identity
    (folder / "model.onnx").write_bytes(b"not a graph")
    embedder = in_folder(folder)
    assert embedder.identity != before
    embedder.warm()
    with pytest.raises(ModelError, match=f"cannot load {folder}"):
        embedder.embed_queries(["leave"])


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"has no file tokenizer\.json"):
        in_folder(tmp_path).embed_queries(["leave"])
    with pytest.raises(ModelError, match="absent is neither a folder nor"):
        in_folder(tmp_path / "absent").embed_queries(["leave"])


@pytest.mark.parametrize(
    "settings",
    [
        {"base_url": "http://embeddings.test/v1"},
        {"model": "small", "base_url": "http://me:secret@embeddings.test/v1"},
        {"key_variable": "sk-secret"},
        {"pooling": "max"},
    ],
)
def test_wrong_settings_are_refused_without_repeating_a_key(settings):
    with pytest.raises(ValidationError) as refusal:
        EmbedderSettings(**settings)
    assert "secret" not in str(refusal.value)
