import json

import pytest

CLUB = {"document": "club.md"}
LOCKERS = "# Lockers\n\nYou can rent a locker if you are a member.\n\n# Keys\n\nKeys are blue. 🔑\n"
STREAMED = {"Accept": "application/x-ndjson"}


def sheet_of(client, module):
    sheets = client.get("/api/rules", params=CLUB).json()
    return next(sheet for sheet in sheets if sheet["module"] == module)


def verdict_at(client, age):
    case = {"query": "membership:can_join", "facts": {"age": age, "can_swim": True}}
    result = client.post("/api/ask", json=case).json()
    return result["verdict"], result["drafts"]


def test_a_new_store_takes_a_document_and_gives_it_up(kb, serve):
    client, name = serve(kb), {"document": "2027/lockers & keys.md"}
    assert client.get("/api/health").json() == {"status": "ok"}
    assert client.get("/api/documents").json() == []
    added = client.put("/api/document", params=name, content=LOCKERS).json()
    assert added["documents"][0]["status"] == "added"
    assert client.get("/api/document", params=name).json() == {"text": LOCKERS}
    assert client.delete("/api/document", params=name).status_code == 204
    assert client.get("/api/document", params=name).status_code == 404


def test_an_upload_can_tell_its_progress(kb, serve):
    client = serve(kb)

    def lines(name):
        response = client.put(f"/api/document?document={name}", content=LOCKERS, headers=STREAMED)
        return [json.loads(line) for line in response.iter_lines()]

    *progress, report = lines("lockers.md")
    assert progress[-1] == {"progress": 1}
    assert report["documents"][0]["document"] == "lockers.md"
    assert "lockers.pdf" in lines("lockers.pdf")[-1]["error"]


@pytest.mark.parametrize("name", ["a.pdf", "a.exe", "a.pl", "", "a\0.md"])
def test_an_upload_that_cannot_be_read_changes_nothing(api, name):
    assert api.put("/api/document", params={"document": name}, content="x").status_code == 422
    assert [each["name"] for each in api.get("/api/documents").json()] == ["club.md"]


def test_a_name_is_never_a_file_of_the_server(own_api, folder):
    (folder / "private.md").write_text("Private.")
    assert own_api.get("/api/document?document=private.md").status_code == 404
    own_api.put("/api/document", params={"document": str(folder / "private.md")}, content=LOCKERS)
    assert (folder / "private.md").read_text() == "Private."


def test_an_edit_decides_and_is_a_draft_until_approved(own_api):
    prolog = sheet_of(own_api, "membership")["prolog"].replace(">= 18", "> 18")
    assert own_api.post("/api/edit", json={"module": "membership", "prolog": prolog}).is_success
    assert verdict_at(own_api, 18) == ("no", ["membership"])
    approved = own_api.post("/api/approve", json={"names": ["membership"], "by": "Committee"})
    assert approved.json() == {"modules": ["membership"]}
    assert verdict_at(own_api, 19) == ("yes", [])
    own_api.post("/api/withdraw", json={"names": ["club.md"]})
    assert verdict_at(own_api, 19) == ("yes", ["membership"])


def test_a_refused_edit_names_its_line_and_changes_nothing(api):
    before = sheet_of(api, "membership")
    prolog = before["prolog"].replace("can_swim(true)", "can_fly(true)")
    response = api.post("/api/edit", json={"module": "membership", "prolog": prolog})
    assert response.status_code == 422
    assert 13 in [each["line"] for each in response.json()["diagnostics"]]
    assert sheet_of(api, "membership") == before


def test_nobody_approves_or_overwrites_what_they_have_not_seen(api):
    before = sheet_of(api, "membership")
    stale = {"seen": {"membership": "% as it once was"}}
    edit = {"module": "membership", "prolog": before["prolog"].replace(">=", ">"), **stale}
    approval = {"names": ["membership"], "by": "Committee", **stale}
    assert api.post("/api/edit", json=edit).status_code == 409
    assert api.post("/api/approve", json=approval).status_code == 409
    assert sheet_of(api, "membership") == before


def test_edited_rules_are_removed_only_by_force(own_api):
    assert own_api.delete("/api/document", params=CLUB).status_code == 422
    assert own_api.delete("/api/document", params={**CLUB, "force": True}).status_code == 204


def test_a_wrong_method_is_told_the_right_ones(api):
    response = api.post("/api/document")
    assert (response.status_code, response.headers["allow"]) == (405, "GET, PUT, DELETE")
