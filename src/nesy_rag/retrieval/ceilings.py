"""A limit on how much ("up to 10 days") bears only on someone who says how much they want."""

from nesy_rag.core.modules import Claim
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.language.terms import terms_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.question_form import sentences

_SHORT_UNITS = frozenset({"hours", "days", "weeks"})


def ceiling_of(claim: Claim) -> Quantity | None:
    """Its outcome states the limit, and the claim cites that limit and nothing more."""
    if claim.role != "requires" or not claim.quotes:
        return None
    cited = claim.quotes[0].text
    if cited not in claim.outcome:
        return None
    return next((q for q in quantities_in(cited) if q.compared and q.start == 0), None)


def names_such_an_amount(asked: Asked, ceiling: Quantity) -> bool:
    means = cues.terms("wording.means")
    told = (each for each in sentences(asked.story) if means.isdisjoint(terms_of(each)))
    amounts = (amount for text in (asked.question, *told) for amount in quantities_in(text))
    return any(_is_comparable(amount, ceiling) for amount in amounts)


def _is_comparable(amount: Quantity, ceiling: Quantity) -> bool:
    same_scale = amount.unit == ceiling.unit or {amount.unit, ceiling.unit} <= _SHORT_UNITS
    return amount.kind == ceiling.kind and same_scale
