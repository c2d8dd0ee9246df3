import json
import traceback

import httpx
import pytest

from nesy_rag.core.errors import ModelError
from nesy_rag.models.embedders import TextEmbedder
from nesy_rag.models.endpoint_encoder import EndpointEncoder
from nesy_rag.models.settings import EmbedderSettings

KEY = "sk-never-shown"
SETTINGS = EmbedderSettings(
    model="small",
    base_url="http://localhost/v1",
    key_variable="EMBEDDINGS_KEY",
    query_prefix="q:",
    retries=0,
)


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("EMBEDDINGS_KEY", KEY)


def served_by(handle):
    return TextEmbedder(SETTINGS, lambda: EndpointEncoder(SETTINGS, httpx.MockTransport(handle)))


def reply(*vectors):
    """In reverse, as the API promises no order."""
    items = [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]
    return httpx.Response(200, text=json.dumps({"data": items[::-1]}))


def test_texts_are_sent_once_in_batches_and_come_back_in_order():
    sent = []

    def handle(request):
        body = json.loads(request.content)
        assert (request.url.path, body["model"]) == ("/v1/embeddings", "small")
        assert request.headers["Authorization"] == f"Bearer {KEY}"
        sent.append(len(body["input"]))
        return reply(*([int(text.removeprefix("q:")), 1] for text in body["input"]))

    embedder = served_by(handle)
    numbers = [*range(40), 7]
    vectors = embedder.embed_queries([str(number) for number in numbers])
    embedder.embed_queries(["3"])
    assert sent == [32, 8]
    assert vectors[:, 0] / vectors[:, 1] == pytest.approx(numbers)
    assert (vectors**2).sum(axis=1) == pytest.approx(1)
    assert KEY not in embedder.identity


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        (httpx.Response(401, json={"error": {"message": f"bad {KEY}"}}), "check EMBEDDINGS_KEY"),
        (httpx.Response(500, json={"error": {"message": f"full {KEY}"}}), "HTTP 500.*full"),
        (httpx.Response(200, text="<html>"), "sent no embeddings"),
        (reply([1, 0], [float("nan"), 0]), "sent no embeddings"),
        (reply([1, 0]), "one vector for each text"),
        (reply([1, 0], [1]), "differ in length"),
        (reply([], []), "empty"),
        (httpx.ReadTimeout("slow"), "timed out"),
        (httpx.ConnectError("refused"), "cannot be reached"),
    ],
)
def test_a_failure_names_the_model_and_the_cause_but_not_the_key(outcome, message):
    def handle(request):
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    with pytest.raises(ModelError, match=f"small.*{message}") as failure:
        served_by(handle).embed_passages(["one", "two"])
    assert KEY not in "".join(traceback.format_exception(failure.value))
