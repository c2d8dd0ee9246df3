"""Outcomes that stand beside the one asked about and, in other words, answer the same question.

"A fee is due" and "Students are exempt" both answer "Do I have to pay?". The answer is yes if
some rule says yes and none says no.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nesy_rag.models.interfaces import Entailment
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.implication import Implication
from nesy_rag.retrieval.outcomes import Outcome

# Each costs a run or more of the entailment model.
_MOST_JUDGED = 2


@dataclass(frozen=True, slots=True)
class _Reason:
    """A rule speaks where its grant holds or, if it has none, where its restrictions fail."""

    outcome: Outcome
    says_yes: bool

    @property
    def is_negative(self) -> bool:
        return self.says_yes != self.outcome.is_granted


def with_neighbours(
    asked: Asked,
    best: Outcome,
    beside: Iterable[Outcome],
    entailment: Entailment,
    *,
    negative: bool,
) -> tuple[Outcome, bool]:
    """The outcome with every neighbour that bears on the question, and its polarity."""
    reasons = [_Reason(best, says_yes=best.is_granted != negative)]
    # A release or a bar overrides the rule that it is from, whichever of the two is asked about.
    general = not (asked.stance.exempt or asked.stance.denied)
    if best.is_flat and not reasons[0].says_yes:
        return best, negative
    for other in [each for each in beside if _may_bear(asked, best, each)][:_MOST_JUDGED]:
        implication = Implication(asked.question, other.text, entailment)
        if implication.answers_no(holds=other.is_granted):
            reasons.append(_Reason(other, says_yes=False))
        elif _is_a_way(asked, other, implication, reasons):
            reasons.append(_Reason(other, says_yes=True))
    if best.is_flat and any(each.says_yes for each in reasons[1:]):
        del reasons[0]
    lead = max(reasons, key=lambda each: (each.says_yes == general, each.outcome.is_granted))
    rest = [each for each in reasons if each is not lead]
    joined = replace(
        lead.outcome,
        alike=tuple(each.outcome for each in rest if each.says_yes == lead.says_yes),
        contrary=tuple(each.outcome for each in rest if each.says_yes != lead.says_yes),
    )
    return joined, lead.is_negative


def _may_bear(asked: Asked, best: Outcome, other: Outcome) -> bool:
    """It has conditions of its own, and shares a word with the matter or names no other."""
    if all(map(is_bare, other.own)) or not set(other.own).isdisjoint(best.claims):
        return False
    # "You can restore the grant" is a narrower outcome, which the rules on the grant also bind.
    if set(best.own) <= set(other.claims) and other.is_granted:
        return False
    terms = set(other.gist.terms) - cues.terms("wording.dealing", "polarity.exempt")
    shares_a_word = not terms.isdisjoint({*asked.topic.terms, *best.gist.terms})
    # The "it" of "It counts as rent" is the person's own thing, and points at no earlier rule.
    defines = not terms.isdisjoint(cues.terms("wording.defining"))
    return shares_a_word or not terms or (other.gist.refers_back and not defines)


def _is_a_way(
    asked: Asked, other: Outcome, implication: Implication, reasons: Iterable[_Reason]
) -> bool:
    if not any(each.says_yes and not each.outcome.is_flat for each in reasons):
        # A first way only narrows the answer, so less proof will do.
        return implication.answers_no(holds=not other.is_granted)
    # Either of two duties binds, but two sentences on one permission are often both needed.
    return asked.stance.demanded and implication.answers_yes(holds=other.is_granted)
