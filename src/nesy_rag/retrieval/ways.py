"""Several outcomes that each answer the question: any one of them is a yes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nesy_rag.core.modules import Claim
from nesy_rag.language.terms import words_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms, is_another_act
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.outcomes import Outcome
from nesy_rag.retrieval.topic import Lookup


def is_another_way(best: Outcome, other: Outcome, lookup: Lookup, *, is_beside: bool) -> bool:
    """ "Can I renew?" is granted by "You can renew online" and by "You can renew by post" alike."""
    if not (_is_granted_on_terms(best) and _is_granted_on_terms(other)):
        return False
    first, second = _core(best), _core(other)
    if is_another_act(set(second) - lookup.spelled) or set(other.claims) <= set(best.claims):
        return False
    found, also = lookup.found(first), lookup.found(second)
    if any(mine > theirs for mine, theirs in zip(found, also, strict=True)):
        return False
    if is_beside and lookup.share_said(first) < 1 and _restrictions(best) == _restrictions(other):
        names_it_all = bool(found) and min(found) == 1
        # Amounts alone tell "up to $600" from "up to $300".
        return names_it_all or first == second or (any(found) and _sets_terms(other))
    # A word between its verb and its noun only says which kind: "unlock a prepaid phone".
    same_ends = bool(second) and lookup.share_said((second[0], second[-1])) == 1
    return same_ends and lookup.share_said(first) == 1 and _sets_terms(other)


def either_of(ways: Sequence[Outcome]) -> Outcome:
    """A restriction that one way has to itself does not close the others."""
    first = ways[0]
    claims = tuple(dict.fromkeys(claim for way in ways for claim in way.claims))
    common = set.intersection(*map(_restrictions, ways))
    if all(_restrictions(way) == common for way in ways):
        return replace(first, claims=claims)
    apart = (tuple(claim for claim in way.claims if claim not in common) for way in ways)
    return replace(first, claims=claims, ways=tuple(dict.fromkeys(apart)))


def _core(outcome: Outcome) -> Terms:
    idle = cues.terms("wording.filling", "wording.measures")
    return tuple(term for term in outcome.gist.terms if term not in idle and not term.isdigit())


def _grants(outcome: Outcome) -> list[Claim]:
    return [claim for claim in outcome.claims if claim.role == "grants"]


def _restrictions(outcome: Outcome) -> set[Claim]:
    return {claim for claim in outcome.claims if claim.role != "grants"}


def _is_granted_on_terms(outcome: Outcome) -> bool:
    grants = _grants(outcome)
    is_offered = outcome.gist.sense == "may" and outcome.gist.offers
    return is_offered and bool(grants) and not any(map(is_bare, grants))


def _sets_terms(outcome: Outcome) -> bool:
    """Unlike "Online orders can be returned in any shop", which only says where."""
    return all(_has_a_condition(q.text for q in claim.quotes) for claim in _grants(outcome))


def _has_a_condition(quotes: Iterable[str]) -> bool:
    return not cues.words("wording.conditioning").isdisjoint(words_of(" ".join(quotes).lower()))
