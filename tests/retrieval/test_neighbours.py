"""Several sentences of a passage that answer one question."""

import numpy as np
import pytest

from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.neighbours import with_neighbours
from nesy_rag.retrieval.outcomes import outcomes_of

PAY = "Do I have to pay the mooring fee?"
DUE, EXEMPT = "due grants: You must pay the mooring fee", "free grants: You are exempt"


@pytest.fixture
def query(indexed, entailment):
    def of(question, *claims, negative=False):
        best, *rest = outcomes_of(indexed("\n".join(claims), "d"))
        joined, negative = with_neighbours(
            Asked(question), best, rest, entailment, negative=negative
        )
        return joined.query.replace("d#0:", ""), negative

    return of


def test_a_release_is_a_bar_to_the_duty(query):
    assert query(PAY, DUE, EXEMPT) == ("due, \\+ (free)", False)


def test_it_is_so_whichever_ranks_first(query):
    assert query(PAY, EXEMPT, DUE, negative=True) == ("due, \\+ (free)", False)


def test_a_release_overrides_the_duty_where_it_is_asked_about(query):
    asked = "Am I exempt from the mooring fee?"
    assert query(asked, DUE, EXEMPT, negative=True) == ("due, \\+ (free)", True)


def test_a_flat_duty_keeps_its_release(query):
    assert query(PAY, DUE.replace("grants", "grants!"), EXEMPT) == ("due, \\+ (free)", False)


def test_either_of_two_duties_binds(query):
    claims = ("a grants: You must register your boat", "b grants: Your boat must be registered now")
    assert query("Do I have to register my boat?", *claims) == ("(a ; b)", False)


def test_a_bar_in_other_words_binds(query):
    claims = ("a grants: Your photo is accepted", "b excludes: It is valid")
    assert query("Will my photo be accepted?", *claims) == ("a, \\+ b", False)


@pytest.mark.parametrize(
    "other",
    [
        "b excludes: We will return your letters",
        "b excludes!: The fee is refundable",
        "b grants: It counts as a dinghy",
    ],
)
def test_a_rule_on_another_matter_stays_out(query, other):
    assert query(PAY, DUE, other) == ("due", False)


class Suspicious:
    """An entailment model that finds the question contradicted by the given words."""

    def __init__(self, words):
        self._words = words

    def judge(self, pairs):
        clashes = [self._words in " ".join(pair) for pair in pairs]
        return np.array([[0, clash, not clash] for clash in clashes])


def test_a_narrower_outcome_is_no_way_to_the_one_asked(indexed):
    claims = "a requires: You can get the budget\nb grants: You can restore the budget"
    best, *rest = outcomes_of(indexed(claims, "d"))
    asked = Asked("Can I get the budget?")
    joined, _ = with_neighbours(asked, best, rest, Suspicious("not restore"), negative=False)
    assert joined.query == "d#0:a"


def test_a_flat_ban_on_another_act_is_no_bar_though_it_inherits_conditions(indexed):
    claims = (
        "a grants: You can spend the budget",
        "b excludes!: You can carry the budget over",
        "c grants: You can get the budget",
    )
    best, *rest = outcomes_of(indexed("\n".join(claims), "d"))
    asked = Asked("Can I spend the budget?")
    joined, _ = with_neighbours(asked, best, rest, Suspicious("can carry"), negative=False)
    assert "d#0:b" not in joined.query
