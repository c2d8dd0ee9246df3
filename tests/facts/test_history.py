import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from nesy_rag.facts.exchanges.targets import Origin
from nesy_rag.facts.history import read_history

CASES = tomllib.loads(Path(__file__).with_name("histories.toml").read_text("utf-8"))


@pytest.fixture
def read(setting, facts_asking):
    def reading(history, questions, passage="", **changed):
        facts = facts_asking(questions)
        origins = {"m": Origin(passage, tuple(facts))}
        return read_history(history, facts, origins=origins, **setting | changed)

    return reading


@pytest.mark.parametrize("name", CASES)
def test_a_history_gives_its_facts_in_any_order(name, read, values_in):
    expected = dict(CASES[name])
    history, passage = expected.pop("history"), expected.pop("passage", "")
    reading = read(history, expected, passage)
    assert values_in(reading, expected) == expected
    assert read(history[::-1], expected, passage) == reading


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


def test_a_no_to_two_of_our_questions_run_together_denies_one_of_them(read):
    questions = ["Are you a beekeeper?", "Do you want to sell honey at the market or by post?"]
    reading = read([("Are you a beekeeper selling honey?", "No")], questions)
    assert not reading.answers
    (group,) = reading.either
    assert {(each.fact[2:], each.value) for each in group} == {(each, False) for each in questions}


def test_a_piece_of_a_condition_that_was_not_understood_tells_nothing(setting, facts_asking):
    (fact,) = facts_asking(['Is this true in your case: "Remarriage ends the yearly allowance"?'])
    history, facts = [("Have you had a remarriage?", "No")], [replace(fact, verbatim=True)]
    assert not read_history(history, facts, origins={}, **setting).answers
