import hashlib
import shutil

import pytest
from leave import ELIGIBLE, HANDBOOK, QUESTION

from nesy_rag import CaseError, verify

FACTS = [part for name, value in ELIGIBLE.items() for part in ("--fact", f"{name}={value}")]


@pytest.mark.parametrize("name", ["record.json", "record.html"])
def test_a_record_verifies_with_no_store_and_no_source(run, own_module, handbook, folder, name):
    run("ask", QUESTION, *FACTS, "--scenario", "</script><b>hi", "--record", name)
    assert hashlib.sha256(handbook.read_bytes()).hexdigest() in (folder / name).read_text()
    assert run("verify", name).out.endswith("leave.md is unchanged\n")
    shutil.rmtree(".nesy-rag")
    handbook.unlink()
    verified = run("verify", name)
    assert (verified.status, verified.out.splitlines()[0][-5:]) == (0, "(yes)")
    assert not (folder / ".nesy-rag").exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        (
            "r.json",
            '"verdict": "yes"',
            '"verdict": "no"',
            "says no, but its rules and facts give yes",
        ),
        ("r.json", '"value": 14', '"value": 4', "give no"),
        ("r.json", '"value": 14', '"value": 15', "do not give the proof"),
        ("r.json", "months(12)", "months(24)", "give no"),
        ("r.json", "is_contractor(true)", "halt", "halt"),
        ("r.json", "child, and", "child,  or", "not in leave.md"),
        ("r.json", '"format": 1', '"format": 2', "not a decision record"),
        ("r.html", "<h1>Can", "<h1>Must", "does not show what its data says"),
    ],
)
def test_a_changed_record_does_not_verify(run, own_module, folder, name, old, new, complaint):
    run("ask", QUESTION, *FACTS, "--record", name)
    text = (folder / name).read_text()
    assert old in text
    (folder / name).write_text(text.replace(old, new))
    verified = run("verify", name)
    assert verified.status == 1
    assert complaint in verified.err


@pytest.mark.parametrize(
    "case",
    [
        {"question": "Am I barred from paid parental leave?", "scenario": "I am a contractor."},
        {"question": QUESTION, "history": [{"question": "Are you a contractor?", "answer": "?"}]},
        {"question": QUESTION, "passages": [{"id": "p", "text": HANDBOOK, "metadata": {"a": 1}}]},
        {"question": "Can I get the Winter Heating Grant?", "scenario": "My kids are 3 and 9."},
    ],
)
def test_every_kind_of_decision_verifies(kb, handbook, examples, folder, case):
    kb.add(examples / "heating_grant.md")
    kb.add_text("other.md", HANDBOOK.replace("12", "6"))
    (folder / "r.json").write_text(kb.record(case).to_json())
    assert verify("r.json").problems == ()


def test_where_nothing_was_decided_there_is_no_record(kb, handbook):
    with pytest.raises(CaseError, match="no decision"):
        kb.record({"question": "Is it safe to feed chocolate to a parrot?"})
