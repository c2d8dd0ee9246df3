import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from nesy_rag.core import limits

JOIN = {"question": "Can I join the rowing club?"}
SECRET = "my secret illness"


def test_results_and_failures_are_those_of_batch(own_api, run):
    passage = {"id": "p", "text": "You can borrow a boat if you are over 21.", "metadata": {"a": 1}}
    cases = [
        {"id": 1, **JOIN},
        {"id": "two", **JOIN, "scenario": "I am 30.", "facts": {"can_swim": True}},
        {**JOIN, "history": [{"question": "Can you swim?", "answer": "No"}]},
        {"query": "membership:can_join", "facts": {"age": None}, "as_of": "2026-01-01"},
        {"question": "Can I borrow a boat?", "passages": [passage]},
        {"id": [6], **JOIN, "facts": {"age": "blue"}},
        {"id": 7, "question": " "},
        {**JOIN, "senario": "I am 30."},
    ]
    responses = [own_api.post("/api/ask", json=case) for case in cases]
    batch = run("batch", "-", stdin="\n".join(map(json.dumps, cases)))
    assert [each.json() for each in responses] == batch.lines
    assert [each.status_code for each in responses] == [200] * 5 + [422] * 3
    assert [line["verdict"] for line in batch.lines[:3]] == ["more", "yes", "no"]


@pytest.mark.parametrize("body", [b"", b"{", b"[1]", b"\xff", b'{"id": NaN}', b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_a_400(api, body):
    response = api.post("/api/ask", content=body)
    assert response.status_code == 400
    assert "JSON" in response.json()["error"]


def test_json_needs_no_content_type_and_may_start_with_a_byte_order_mark(api):
    response = api.post("/api/ask", content=json.dumps(JOIN).encode("utf-8-sig"))
    assert response.json()["verdict"] == "more"


@pytest.mark.parametrize("is_announced", [True, False])
def test_a_request_past_the_limit_is_a_413(api, is_announced):
    body = b" " * (limits.REQUEST_BYTES + 1)
    response = api.post("/api/ask", content=body if is_announced else iter([body]))
    assert response.status_code == 413
    assert "10,000,000" in response.json()["error"]


@pytest.mark.parametrize("route", ["ask", "screen", "record", "test-case"])
def test_a_case_cannot_name_a_profile(api, tmp_path, route):
    case = {**JOIN, "facts": {"age": 30}, "profile": str(tmp_path / "me.json")}
    assert api.post(f"/api/{route}", json=case).status_code == 200
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "body",
    [
        json.dumps({"scenario": SECRET}),
        json.dumps({**JOIN, "scenario": [SECRET]}),
        json.dumps({**JOIN, "scenario": SECRET * limits.STORY_CHARACTERS}),
        json.dumps({**JOIN, "scenario": SECRET})[:-1],
    ],
    ids=["no question", "wrong type", "too long", "cut short"],
)
def test_a_refusal_does_not_echo_the_story(api, body):
    response = api.post("/api/ask", content=body)
    assert response.is_client_error
    assert SECRET not in response.text


def test_a_fault_is_logged_without_its_message(kb, serve, monkeypatch, caplog, capfd):
    monkeypatch.setattr(kb, "answer", lambda case: int(case["scenario"]))
    response = serve(kb).post("/api/ask", json={**JOIN, "scenario": SECRET})
    assert response.status_code == 500
    assert "unexpected ValueError" in caplog.text
    assert SECRET not in response.text + caplog.text + capfd.readouterr().err


def test_screening_sorts_every_outcome(api):
    given = {"facts": {"age": 30, "can_swim": True, "says_it": False}}
    screening = api.post("/api/screen", json=given).json()
    assert [[each["query"] for each in screening[key]] for key in ("holds", "fails", "open")] == [
        ["membership:can_join"],
        ["notices:can_post"],
        ["bursary:can_get_bursary"],
    ]


@pytest.mark.parametrize("format", ["json", "html"])
def test_a_record_can_be_verified(api, run, folder, format):
    case = {**JOIN, "facts": {"age": 17}}
    record = api.post("/api/record", params={"format": format}, json=case)
    assert format in record.headers["content-type"]
    (folder / f"record.{format}").write_bytes(record.content)
    assert run("verify", f"record.{format}").status == 0


def test_sixteen_clients_at_once_get_the_answers_of_one(own_api, api):
    cases = [
        {"id": age, **JOIN, "scenario": f"I am {age} years old.", "facts": {"can_swim": age != 25}}
        for age in range(2, 34)
    ]
    with ThreadPoolExecutor(16) as clients:
        together = list(clients.map(lambda c: own_api.post("/api/ask", json=c).json(), cases))
    assert together == [api.post("/api/ask", json=case).json() for case in cases]
    assert [each["id"] for each in together if each["verdict"] == "no"] == [*range(2, 18), 25]


def test_metrics_count_requests_and_verdicts_but_hold_no_input(own_api):
    own_api.post("/api/ask", json={**JOIN, "facts": {"age": 3}})
    own_api.get("/api/some-secret")
    metrics = own_api.get("/api/metrics").text
    assert 'nesy_rag_requests_total{method="POST",route="ask",status="200"} 1.0' in metrics
    assert 'nesy_rag_verdicts_total{verdict="no"} 1.0' in metrics
    assert 'nesy_rag_request_seconds_count{route="ask"} 1.0' in metrics
    assert "secret" not in metrics
