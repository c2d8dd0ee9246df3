"""Prose that words one outcome in several ways, from the document to the verdict."""

import pytest

from nesy_rag import KnowledgeBase

HANDBOOK = """# Rowing club handbook

## Oars

You can borrow up to 3 oars if the coach agrees.

## Study break

You can take a six-week study break if you are a trustee.

## Lockers

We will unlock a shared locker if you show your card. You can have a locker unlocked if you are a
steward.

## Records

Receipts must be kept for 7 years.

## Catering

Alcohol will not be reimbursed.

## What we never pay for

The following are not reimbursable:

- Mooring fines
- Bar bills

## Small print

You cannot start a study break if you have resigned.
"""
GRANT = """# Tarn Boat Grant

You could get 40% off a new hull.

## Who qualifies

You must live in Tarn.
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "handbook.md").write_text(HANDBOOK)
    (folder / "grant.md").write_text(GRANT)
    base = KnowledgeBase(folder / "store")
    base.add(folder / "handbook.md", folder / "grant.md")
    return lambda question, story="": base.answer({"question": question, "scenario": story})


def questions(result):
    return {each.text for each in result.questions}


def test_a_ceiling_is_not_asked_of_someone_who_names_no_amount(club):
    assert questions(club("Can I borrow oars?")) == {"Does the coach agree?"}


@pytest.mark.parametrize(("oars", "verdict"), [(3, "yes"), (4, "no")])
def test_a_ceiling_binds_someone_who_names_an_amount(club, oars, verdict):
    result = club(f"Can I borrow {oars} oars?")
    while result.questions:
        result = result.reply("yes" if "coach" in result.questions[0].text else str(oars))
    assert result.verdict == verdict


def test_a_bar_in_other_words_and_another_section_binds(club):
    assert questions(club("Can I take a study break?")) == {
        "Are you a trustee?",
        "Have you resigned?",
    }


def test_each_way_to_the_thing_asked_is_enough(club):
    result = club("Can I get my locker unlocked?")
    assert questions(result) == {"Do you show your card?", "Are you a steward?"}
    assert result.reply("yes").verdict == "yes"


def test_a_duty_is_no_answer_to_a_question_of_leave(club):
    assert club("Can I throw my receipts away?").verdict == "irrelevant"
    assert club("Do I have to keep receipts?").verdict == "yes"


def test_a_flat_ban_decides_only_for_the_thing_it_names(club):
    assert club("Will alcohol be reimbursed?").verdict == "no"
    assert club("Will my catering be reimbursed?").verdict == "irrelevant"


def test_a_list_of_bars_answers_for_what_is_on_it(club):
    result = club("Is my mooring fine reimbursable?")
    while result.questions:
        result = result.reply("yes" if "fine" in result.questions[0].text else "no")
    assert result.verdict == "no"


def test_an_advertised_benefit_is_had_on_the_terms_of_its_scheme(club):
    assert questions(club("Can I get 40% off a new hull?")) == {"Do you live in Tarn?"}


def test_naming_the_town_is_not_asking_about_its_scheme(club):
    assert club("Can I get a compost bin in Tarn?").verdict == "irrelevant"
