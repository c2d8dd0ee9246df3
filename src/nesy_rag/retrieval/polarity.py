"""Whether a yes to the question is a no to the outcome.

Polarity is relative: "Am I exempt from the fee?" is negative against "You must pay the fee" and
positive against "You are exempt from the fee".
"""

from nesy_rag.models.interfaces import Entailment
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import topic_words
from nesy_rag.retrieval.implication import Implication
from nesy_rag.retrieval.question_form import is_english
from nesy_rag.retrieval.stance import Stance, stance_of, stance_of_question


def is_negative(question: str, outcome: str, entailment: Entailment) -> bool:
    """By the words of permission, duty and denial, or where those do not settle it, by meaning."""
    asked, stated = stance_of_question(question), stance_of(outcome)
    opposed = _opposes(asked, stated) or _opposes(stated, asked)
    by_words = (asked.denied != stated.denied) != opposed
    if opposed or _are_of_a_kind(asked, stated) or not is_english(question):
        return by_words
    if not topic_words(question):
        return by_words
    implication = Implication(question, outcome, entailment)
    return by_words != (not implication.has_one_verb and implication.answers_no(holds=not by_words))


def _are_of_a_kind(one: Stance, other: Stance) -> bool:
    both_on_leave = all(each.allowed or each.denied for each in (one, other))
    both_on_duty = all(each.demanded or each.exempt for each in (one, other))
    # The model cannot tell that what "we" pay for is free to "you".
    is_on_who_pays = one.exempt and "pay" in other.terms
    return both_on_leave or both_on_duty or is_on_who_pays


def _opposes(one: Stance, other: Stance) -> bool:
    burden = other.demanded or other.pays
    is_relief = other.exempt or other.mentions("polarity.exemptions")
    if burden and not is_relief and not one.demanded:
        is_procedure = other.mentions("wording.having")
        if one.exempt or (one.mentions("polarity.exemptions") and not is_procedure):
            return True
        if other.demanded and _does_without(one, other):
            return True
    return other.pays and "free" in one.terms - other.terms


def _does_without(one: Stance, demand: Stance) -> bool:
    """ "…without approval" against "You need approval"."""
    if one.without & demand.without:
        return False
    approval = cues.terms("polarity.approval")
    both_approval = one.without & approval and demand.terms & approval
    return bool(both_approval or one.without & demand.terms)
