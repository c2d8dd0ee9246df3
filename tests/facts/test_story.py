import tomllib
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from nesy_rag.facts.story import read_story
from nesy_rag.language.cues import cue_file

STORIES = tomllib.loads(Path(__file__).with_name("stories.toml").read_text("utf-8"))


@pytest.fixture
def read(setting, facts_asking):
    def reading(story, questions, question="Am I eligible?", **changed):
        return read_story(story, facts_asking(questions), question=question, **setting | changed)

    return reading


@pytest.mark.parametrize("story", STORIES)
def test_a_story_gives_its_facts_with_its_own_words(story, read, values_in):
    reading = read(story, STORIES[story])
    assert values_in(reading, STORIES[story]) == STORIES[story]
    assert all(answer.quote and answer.quote in story for answer in reading.answers)


@pytest.mark.parametrize(
    ("question", "story", "expected"),
    [
        ("Can I get leave as a contractor?", "", {"Are you a contractor?": True}),
        ("Can I join if I am 17?", "", {"How old are you?": 17}),
        ("I'm a student. Can I get a discount?", "", {"Are you a student?": True}),
        ("Am I a contractor?", "", {"Are you a contractor?": "unsaid"}),
        ("Is this course accredited?", "", {"Is the course accredited?": "unsaid"}),
        ("Do I need a permit?", "", {"Do you need a permit?": "unsaid"}),
        ("Can I expense a taxi?", "", {"Is it for a taxi?": True}),
        ("Can I work remotely?", "", {"Do you work remotely?": "unsaid"}),
        ("Can my charity hire the hall?", "", {"Are you a charity?": True}),
        ("Can my charity hire the hall?", "", {"Do you hire the hall?": "unsaid"}),
        ("Can students borrow a laptop?", "", {"Are you a student?": True}),
        ("Can a guard search me?", "", {"Are you a guard?": "unsaid"}),
        ("Can my landlord keep the deposit?", "", {"Are you a landlord?": "unsaid"}),
        ("Is a witness required?", "", {"Are you a witness?": "unsaid"}),
        ("Is my van exempt from the toll?", "", {"Is it a van?": True, "Is it exempt?": "unsaid"}),
        ("Is a refund due for my season ticket?", "", {"Is it a season ticket?": True}),
        ("Could the travel grant I receive end?", "", {"Do you get the Travel Grant?": True}),
        ("Could the grant I want be refused?", "", {"Do you get the grant?": "unsaid"}),
        ("Is the bike that I bought covered?", "", {"Did you buy a bike?": True}),
        ("Can I park with my resident permit?", "", {"Do you have a resident permit?": True}),
        ("Can I park without my permit?", "", {"Do you have a permit?": "unsaid"}),
        ("Can I get my pension early?", "", {"Do you get a pension?": "unsaid"}),
        ("Is my canal crossing tax-free?", "", {"Is it a canal crossing?": True}),
        ("Is my trip a canal crossing?", "", {"Is it a canal crossing?": "unsaid"}),
        ("Will my visa be granted?", "", {"Do you have a visa?": "unsaid"}),
        ("Will they tax my child benefit?", "", {"Do you have a child?": "unsaid"}),
        ("Will they pay my driver directly?", "", {"Are you a driver?": "unsaid"}),
        ("Can I move in as soon as my bank pays?", "", {"Does your bank pay?": True}),
        ("Can I move in before my bank pays?", "", {"Does your bank pay?": "unsaid"}),
        ("Can I retake it after failing?", "", {"Did you fail?": True}),
        ("Can my 4-year-old enrol?", "", {"How old is your child?": 4}),
        ("Can my aunt get help?", "She is 81. I am 40.", {"How old are you?": 81}),
        (
            "Can my son enrol?",
            "He is 4. I am 40.",
            {"How old are you?": 40, "How old is your child?": 4},
        ),
    ],
)
def test_a_question_gives_what_it_takes_for_granted(question, story, expected, read, values_in):
    assert values_in(read(story, expected, question), expected) == expected


def test_a_quote_is_the_clause_that_gives_the_fact(read):
    story = "It’s been a hard year. I’m 70, and my name is on the lease."
    reading = read(story, ["How old are you?", "Is your name on the lease?"])
    assert [answer.quote for answer in reading.answers] == ["I’m 70", "my name is on the lease"]


def test_a_birth_date_is_kept(read):
    (answer,) = read("I was born on 3 May 1960.", ["How old are you?"]).answers
    assert (answer.value, answer.since) == (65, date(1960, 5, 3))


@pytest.mark.parametrize(
    "story", ["Tengo 70 años y no soy contratista.", "私は70歳の契約社員です。"]
)
def test_another_language_is_not_guessed_at(story, read):
    reading = read(story, ["How old are you?", "Are you a contractor?"])
    assert not reading.answers
    assert "not in English" in reading.caveats[0]


def test_a_long_story_and_many_facts_put_few_pairs_to_the_model(read, setting, values_in):
    judged = []

    class Counting:
        def judge(self, pairs):
            judged.extend(pairs)
            return setting["entailment"].judge(pairs)

    story = " ".join(f"I visited shop {n} on my way." for n in range(600)) + " I am a veteran."
    questions = [*(f"Did you sell stall {n}?" for n in range(199)), "Are you a veteran?"]
    reading = read(story, questions, entailment=Counting())
    assert values_in(reading, questions[-1:]) == {"Are you a veteran?": True}
    assert len(judged) <= 8


def test_a_condition_that_was_not_understood_is_left_to_the_person(setting, facts_asking):
    (fact,) = facts_asking(["Are you a contractor?"])
    quoted = replace(fact, verbatim=True)
    assert not read_story("I am a contractor.", [quoted], question="", **setting).answers


STATUSES = cue_file("nesy_rag.facts.narrative", "statuses.toml")


@pytest.mark.parametrize("status", STATUSES)
def test_each_wording_of_a_status_is_answered_the_right_way_round(status, read, values_in):
    cues = STATUSES[status]
    expected = {f"Are you {each}?": True for each in cues["asks"]}
    expected |= {f"Are you {each}?": False for each in cues.get("asks_not", ())}
    story = f"I, {(cues.get('same') or cues.get('yes') or cues.get('has') or cues['no'])[0]}."
    if cues.keys().isdisjoint({"same", "yes", "has"}):
        expected = {question: not holds for question, holds in expected.items()}
    assert values_in(read(story, expected, entailment=None), expected) == expected
