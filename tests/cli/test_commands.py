import json
import subprocess
import sys

import pytest
from leave import ELIGIBLE, HANDBOOK, QUESTION

RESULT_FIELDS = {
    *("verdict", "answer", "query", "questions", "unresolved", "caveats", "facts", "proof"),
    "citations",
}


def test_add_list_show_remove(run, folder):
    text = HANDBOOK.replace("\n", "\r\n") + "Café 🚲"
    (folder / "docs").mkdir()
    (folder / "docs/leave.md").write_bytes(text.encode())
    assert run("add", "./docs/../docs/").out.startswith("added docs/leave.md: compiled 2 of 2")
    assert run("list").out.startswith("docs/leave.md  2 chunks")
    assert run("list", "--json").json[0]["name"] == "docs/leave.md"
    assert run("show", "docs/leave.md").out == text
    assert run("remove", "docs/leave.md").status == 0
    assert run("list").out == ""


def test_add_names_a_bad_file_and_adds_the_rest(run, folder):
    (folder / "leave.md").write_text(HANDBOOK)
    ran = run("add", "missing.md", "leave.md")
    assert (ran.status, ran.err) == (
        1,
        "error: cannot read missing.md: no such file or directory\n",
    )
    assert "added leave.md" in ran.out


def test_ask_prints_the_contract_s_json(run, own_module):
    ran = run(
        "ask", QUESTION, "--fact", "has_new_child=yes", "--fact", "is_contractor=null", "--json"
    )
    assert ran.status == 0
    assert ran.json.keys() >= RESULT_FIELDS
    (question,) = ran.json["questions"]
    assert (question["fact"], question["type"]) == ("parental_leave:months_of_service", "integer")
    assert ran.json["unresolved"] == ["parental_leave:is_contractor"]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["ask"], 2),
        (["ask", QUESTION, "--fact", "oops"], 2),
        (["ask", QUESTION, "--model", "gpt"], 2),
        (["ask", QUESTION, "-k", "0"], 2),
        (["ask", QUESTION, "--config", "missing.toml"], 1),
        (["ask", QUESTION, "--kb", "elsewhere"], 1),
        (["ask", QUESTION, "--worded"], 1),
        (["show", "missing.md"], 1),
        (["batch", "missing.jsonl"], 1),
        (["list", "--kb", "leave.md"], 1),
        (["add", "leave.md", "--kb", "leave.md"], 1),
    ],
)
def test_wrong_usage_and_failures(run, handbook, arguments, status):
    ran = run(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert "rror: " in ran.err


def test_settings_come_from_a_file(run, handbook, folder):
    (folder / "strict.toml").write_text("approved_only = true\n")
    assert run("ask", QUESTION, "--config", "strict.toml", "--json").json["verdict"] == "open"
    (folder / "strict.toml").write_text("aproved_only = true\n")
    assert "strict.toml: aproved_only" in run("ask", QUESTION, "--config", "strict.toml").err


def test_a_conversation_explains_asks_again_and_takes_a_correction(run, own_module):
    replies = ["why", "plenty", "change", "2", "no", "2 years"]
    known = ("--fact", "has_new_child=yes", "--fact", "is_contractor=null")
    ran = run("ask", QUESTION, *known, "--interactive", stdin="\n".join(replies))
    assert "“have worked here for at least 12 months”" in ran.out
    assert "24 months is at least 12" in ran.out
    assert "Yes. You can take paid parental leave." in ran.out


def test_a_conversation_that_is_cut_short_still_ends_in_a_verdict(run, own_module):
    ran = run("ask", QUESTION, "--interactive")
    assert ran.status == 0
    assert "More is needed" in ran.out


def test_text_stays_text_on_a_terminal(run, kb):
    kb.add_text("[red]\x1b[2J.md", "You can swim if you own a [bold]towel[/bold] \x1b]0;x\x07.")
    for arguments in (["list"], ["ask", "Can I swim?"], ["screen"], ["rules", "show"]):
        ran = run(*arguments)
        assert "[red]" in ran.out
        assert "\x1b" not in ran.out


def test_batch_keeps_order_and_goes_on_after_a_bad_case(run, own_module):
    cases = [
        "\ufeff" + json.dumps({"id": "a", "question": QUESTION, "facts": ELIGIBLE}),
        "",
        "{not json",
        json.dumps({"id": "b"}),
        "[" * 100_000,
        json.dumps({"id": 3, "question": "Can parrots eat chocolate?"}),
    ]
    ran = run("batch", "-", stdin="\r\n".join(cases))
    assert ran.status == 1
    assert [(each["id"], each.get("verdict"), "error" in each) for each in ran.lines] == [
        ("a", "yes", False),
        (None, None, True),
        ("b", None, True),
        (None, None, True),
        (3, "irrelevant", False),
    ]
    assert "line 3:" in ran.err


def test_batch_answers_each_line_before_the_next_arrives(own_module):
    command = [sys.executable, "-m", "nesy_rag", "batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
        batch.stdin.write(json.dumps({"question": QUESTION}).encode() + b"\n")
        batch.stdin.flush()
        assert json.loads(batch.stdout.readline())["verdict"] == "more"
    assert batch.returncode == 0


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "nesy_rag", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "ask" in ran.stdout
    assert not any(name in ran.stderr for name in ("numpy", "sqlalchemy", "pydantic", "racer"))


def test_one_by_one_approval_with_an_editor(run, kb, own_module, monkeypatch):
    monkeypatch.setenv("VISUAL", "sed -i.bak s/freelancer/x/;s/a.contractor?/freelancing?/")
    ran = run("rules", "approve", "leave.md", "-i", "--by", "Ada", stdin="e\na\ns\n")
    assert ran.out.endswith("approved 1 module as Ada\n")
    assert [(each.approved_by, "freelancing" in each.prolog) for each in kb.rules()] == [
        ("Ada", True),
        (None, False),
    ]


def test_the_editor_shows_the_passage_and_saves_none_of_its_help(
    run, kb, folder, own_module, monkeypatch
):
    before = kb.rules()
    monkeypatch.setenv("VISUAL", """sh -c 'cp "$0" seen.pl'""")
    assert run("rules", "edit", "parental_leave").status == 0
    assert "%| Contractors cannot take" in (folder / "seen.pl").read_text()
    assert kb.rules() == before


def test_one_by_one_approval_outlives_a_refused_edit_and_can_be_left(run, own_module, monkeypatch):
    monkeypatch.setenv("VISUAL", "sed -i.bak s/has_new_child.true./halt/")
    monkeypatch.setattr("os.isatty", lambda _: False)
    ran = run("rules", "approve", "leave.md", "-i", "--by", "Ada", stdin="e\na\nq\n")
    assert "nothing was changed" in ran.err
    assert ran.out.endswith("approved 1 module as Ada\n")


def test_a_locale_that_lacks_a_character_is_no_failure(handbook, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    command = [sys.executable, "-m", "nesy_rag", "rules", "coverage"]
    assert b"Became rules" in subprocess.run(command, capture_output=True, check=True).stdout


def test_batch_never_prints_what_is_not_json(run):
    ran = run("batch", "-", stdin='{"id": NaN, "question": "Can I?"}')
    assert (ran.status, ran.lines[0]["id"]) == (1, None)


def test_a_review_opens_with_the_words_that_changed(run, handbook, own_module):
    handbook.write_text(HANDBOOK.replace("12 months", "6 months"))
    run("add", "leave.md")
    shown = " ".join(run("rules", "review").out.split())
    assert "“for at least 12 months. Contractors cannot” is now “for at least 6 months." in shown
