import pytest

from nesy_rag.core.errors import SettingsError
from nesy_rag.server import Access

ASK, EDIT = "token-that-may-ask", "token-that-may-edit"
CHANGES = {"add", "remove", "edit", "approve", "withdraw", "dismiss"}


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("LOCALHOST", 200),
        ("[::1]:8000", 200),
        ("rebound.example", 403),
        ("localhost.rebound.example", 403),
        ("rebound.example@localhost", 403),
        ("192.0.2.7", 403),
        ("[", 403),
    ],
)
def test_with_no_token_only_loopback_names_are_answered(api, host, status):
    for path in ("/", "/api/documents"):
        assert api.get(path, headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null", ""])
def test_another_origin_is_refused(api, origin):
    response = api.post("/api/screen", json={}, headers={"Origin": origin})
    assert response.status_code == 403
    assert response.json() == {"error": "requests from other sites are refused"}


def test_a_proxy_may_serve_the_page_under_an_allowed_name(club, serve):
    client = serve(club, Access(ASK, hosts=frozenset({"rules.example"})))

    def status(**headers):
        return client.get("/api/documents", headers=bearing(ASK) | headers).status_code

    assert status(Host="rules.example", Origin="https://rules.example") == 200
    assert status(Origin="https://rules.example") == 200
    assert status(Host="192.0.2.7:8000") == 200
    assert status(Host="other.example") == status(Origin="https://other.example") == 403


def test_every_route_asks_for_its_right(club, serve):
    client = serve(club, Access(ASK, EDIT))
    refusals = {}
    for path, methods in client.get("/api/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            statuses = (
                client.request(method, path, headers=headers).status_code
                for headers in ({}, bearing("wrong"), bearing(ASK), bearing(EDIT))
            )
            refusals[operation["operationId"]] = [each for each in statuses if each in (401, 403)]
    assert refusals.pop("health") == []
    assert refusals.keys() > CHANGES
    assert refusals == {
        name: [401, 401, 403] if name in CHANGES else [401, 401] for name in refusals
    }


def test_with_only_a_token_to_ask_nobody_may_edit():
    access = Access(ask_token=ASK)
    assert [access.rights_of(each) for each in (ASK, None, "", "é")] == [("ask",), (), (), ()]
    assert ASK not in repr(access)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hosts": frozenset({"0.0.0.0"})}, "a token is needed"),
        ({"hosts": frozenset({"::"})}, "a token is needed"),
        ({"hosts": frozenset({""})}, "a token is needed"),
        ({"hosts": frozenset({"127.0.0.1", "rules.example"})}, "a token is needed"),
        ({"ask_token": ""}, "16 or more"),
        ({"edit_token": "short"}, "16 or more"),
        ({"ask_token": ASK, "edit_token": ASK}, "must differ"),
    ],
)
def test_unsafe_settings_are_refused(settings, cause):
    with pytest.raises(SettingsError, match=cause):
        Access(**settings)


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/api/health", "/nothing"])
def test_every_response_carries_the_strict_policy(api, path):
    headers = api.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"
