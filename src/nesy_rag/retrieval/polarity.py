"""Whether a yes to the question is a no to the outcome.

Polarity is relative: "Am I exempt from the fee?" is negative against "You must pay the fee" and
positive against "You are exempt from the fee".
"""

from nesy_rag.retrieval import cues
from nesy_rag.retrieval.stance import Stance, stance_of, stance_of_question


def is_negative(question: str, outcome: str) -> bool:
    asked, stated = stance_of_question(question), stance_of(outcome)
    opposed = _opposes(asked, stated) or _opposes(stated, asked)
    return (asked.denied != stated.denied) != opposed


def _opposes(one: Stance, other: Stance) -> bool:
    burden = other.demanded or other.pays
    is_relief = other.exempt or other.mentions("polarity.exemptions")
    if burden and not is_relief and not one.demanded:
        is_procedure = other.mentions("wording.having")
        if one.exempt or (one.mentions("polarity.exemptions") and not is_procedure):
            return True
        if other.demanded and _does_without(one, other):
            return True
    if other.pays and "free" in one.terms - other.terms:
        return True
    return one.loses and _is_keeping(other)


def _does_without(one: Stance, demand: Stance) -> bool:
    """ "…without approval" against "You need approval"."""
    if one.without & demand.without:
        return False
    approval = cues.terms("polarity.approval")
    both_approval = one.without & approval and demand.terms & approval
    return bool(both_approval or one.without & demand.terms)


def _is_keeping(stance: Stance) -> bool:
    kept = stance.mentions("polarity.keeping", "wording.having") and not stance.demanded
    return kept and not stance.mentions("polarity.losing", "polarity.lapsing")
