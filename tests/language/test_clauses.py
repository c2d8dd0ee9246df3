import pytest

from nesy_rag.language.clauses import clause_of
from nesy_rag.language.nouns import a_person, is_person
from nesy_rag.language.phrases import phrase
from nesy_rag.language.rewording import inverted, positive, question


@pytest.mark.parametrize(
    ("statement", "asked"),
    [
        ("you're insured", "Are you insured?"),
        ("you have a boat", "Do you have a boat?"),
        ("you've paid the levy", "Have you paid the levy?"),
        ("your partner died at sea", "Did your partner die at sea?"),
        ("your mooring costs go up", "Do your mooring costs go up?"),
        ("the boat you hire has a cabin", "Does the boat you hire have a cabin?"),
        ("the crew who sail it are trained", "Are the crew who sail it trained?"),
        ("your skipper owns or rents a berth", "Does your skipper own or rent a berth?"),
        ("there is a lifeguard", "Is there a lifeguard?"),
    ],
)
def test_a_statement_becomes_a_question(statement, asked):
    assert question(inverted(clause_of(phrase(statement)))) == asked


@pytest.mark.parametrize(
    ("statement", "stated", "denied"),
    [
        ("you can't swim", "you can swim", True),
        ("you are no longer a member", "you are still a member", True),
        ("you have no boat", "you have any boat", True),
        ("you have no more than two boats", "you have no more than two boats", False),
        ("you own a boat that is not insured", "you own a boat that is not insured", False),
    ],
)
def test_only_the_clause_s_own_negation_is_taken_out(statement, stated, denied):
    clause, was_denied = positive(clause_of(phrase(statement)))
    assert (clause.whole.text, was_denied) == (stated, denied)


@pytest.mark.parametrize(
    ("group", "member"),
    [
        ("Apprentices", "an apprentice"),
        ("people over 60", "a person over 60"),
        ("staff", "a staff member"),
    ],
)
def test_one_member_of_a_group(group, member):
    assert is_person(phrase(group))
    assert a_person(phrase(group)).text == member


@pytest.mark.parametrize("thing", ["vouchers", "a transfer", "fees for members"])
def test_things_are_not_people(thing):
    assert not is_person(phrase(thing))
