"""Rules that share rules, with a thousand million ways down through them."""

import pytest

LAYERS = 30
QUERY = "layers:ok"


@pytest.fixture
def layered(kb, folder):
    clauses = [
        ':- dynamic_fact(age, age, "How old are you?")',
        ':- dynamic_fact(member_of_club, bool, "Are you a member?")',
        "ok :- left0, \\+ barred",
        "barred :- \\+ right0",
        f"left{LAYERS} :- age(Age), Age >= 18",
        f"right{LAYERS} :- member_of_club(true)",
        *(
            f"{side}{layer} :- left{layer + 1}, right{layer + 1}"
            for layer in range(LAYERS)
            for side in ("left", "right")
        ),
    ]
    (folder / "club.md").write_text("Members may enter from the age of 18.")
    (folder / "layers.pl").write_text(
        ':- module(layers, []).\n:- use_module(library(nesy)).\n:- source("club.md").\n'
        ':- claim(ok, grants, "You may enter").\n'
        + "".join(f'% cites: "Members may enter"\n{clause}.\n' for clause in clauses)
    )
    kb.add("club.md", "layers.pl")


def test_shared_rules_are_decided_and_explained_once(kb, layered):
    start = kb.ask(query=QUERY)
    assert {each.fact for each in start.questions} == {"layers:age", "layers:member_of_club"}
    assert start.reply({"age": 18, "member_of_club": True}).verdict == "yes"
    refused = start.reply({"age": 17})
    assert (refused.verdict, len(refused.changes)) == ("no", 1)
    assert "17" in refused.answer
    assert "(as before)" in refused.model_dump_json()


def test_shared_rules_are_read_back_and_compared(kb, layered):
    assert "As before" in kb.rules("layers")[0].model_dump_json()
    assert kb.diff("club.md", "club.md").outcomes == ()
