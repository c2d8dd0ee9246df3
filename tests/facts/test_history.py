import tomllib
from pathlib import Path

import pytest

from nesy_rag.facts.history import read_history

CASES = tomllib.loads(Path(__file__).with_name("histories.toml").read_text("utf-8"))


@pytest.fixture
def read(setting, facts_asking):
    def reading(history, questions, **changed):
        return read_history(history, facts_asking(questions), **setting | changed)

    return reading


@pytest.mark.parametrize("name", CASES)
def test_a_history_gives_its_facts_in_any_order(name, read, values_in):
    expected = dict(CASES[name])
    history = expected.pop("history")
    reading = read(history, expected)
    assert values_in(reading, expected) == expected
    assert read(history[::-1], expected) == reading


def test_our_own_words_need_no_model_and_the_later_answer_wins(read, values_in):
    questions = ["Are you a student?", "How old are you?", "Are you a veteran?"]
    history = [(questions[0], "yes"), (questions[1], "I don't know"), ("are you a student", "no")]
    reading = read(history, questions, embedder=None, entailment=None)
    assert list(values_in(reading, questions).values()) == [False, None, "unsaid"]


@pytest.mark.parametrize("asked", ["Are you a student?", "Are you currently a student?"])
def test_an_unreadable_answer_leaves_its_fact_unknown_with_a_caveat(asked, read):
    reading = read([(asked, "yes"), (asked, "purple")], ["Are you a student?"])
    assert not reading.answers
    assert asked in reading.caveats[0]


def test_answers_that_disagree_cancel_out(read):
    history = [("Are you under 18?", "Yes"), ("Are you over 65?", "Yes")]
    reading = read(history, ["How old are you?"])
    assert not reading.answers
    assert "disagree" in reading.caveats[0]


@pytest.mark.parametrize(("joint", "reply", "value"), [("or", "Yes", True), ("and", "No", False)])
def test_an_answer_on_several_facts_may_say_only_that_one_holds(joint, reply, value, read):
    questions = ["Are you a student?", "Are you a veteran?"]
    (group,) = read([(f"Are you a student {joint} a veteran?", reply)], questions).either
    assert [(each.fact[2:], each.value) for each in group] == [(each, value) for each in questions]
