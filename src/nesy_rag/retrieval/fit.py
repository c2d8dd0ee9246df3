"""Whether an outcome is what a question asks, and not just the nearest of those that are not."""

from functools import lru_cache
from typing import NamedTuple

from nesy_rag.retrieval import cues
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.outcomes import Outcome, outcomes_of
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import DOCUMENTS_REMEMBERED, vocabulary_of
from nesy_rag.store.records import StoredDocument

# A document with more outcomes than this nearly always has one that shares a word by chance.
_FEW_OUTCOMES = 3
_NEAR_ENOUGH = 0.55
_ENOUGH_IN_COMMON = 0.4
_FAR = 0.3
_VERY_NEAR = 0.7
_NEARLY_ALL = 0.74


class Signs(NamedTuple):
    """Each from 0 to 1, but for `relevance`."""

    nearness: float
    relevance: float
    named: float
    """How much of the question its outcome names."""
    covered: float
    """The same, with its conditions and its headings."""
    in_chunk: float
    """The same, with the rest of its chunk."""
    in_conditions: float
    """How much of the question only its conditions name."""
    said: float
    """How much of its outcome the question says."""
    title_said: float
    """A whole document on the topic asked goes before a section that only points to it."""
    sense: float
    other_act: float
    """It is about doing something that the question does not mention."""
    conditional: float
    substance: float
    history: float
    story: float


def fits(asked: Asked, outcome: Outcome, signs: Signs, lookup: Lookup, placed: set[str]) -> bool:
    """`placed` holds the terms of the outcome and of its headings."""
    topic, document = asked.topic, outcome.document
    if not topic.is_english:
        return True
    if not topic.words:
        return not outcome.is_flat or bool(signs.sense and not outcome.gist.subject)
    # A passage's rule may be worded far from the question, but it has its conditions to ask.
    if (not document.is_passage or _asks_nothing(outcome)) and (
        _answers_something_else(asked, outcome, signs)
        or _decides_too_easily(asked, outcome, signs, lookup)
    ):
        return False
    if signs.nearness > _NEAR_ENOUGH or (document.is_passage and len(document.chunks) == 1):
        return True
    if _rivals_in(document) <= _FEW_OUTCOMES:
        # An outside retriever's passage may be a fragment that never names its subject.
        is_named = signs.said > _NEARLY_ALL and topic.act is None
        return document.is_passage or is_named or _is_on_its_topic(asked, document, lookup, placed)
    # A thing that stands only among a rule's conditions is not what the rule decides.
    has_the_act = topic.act is not None and lookup.found(placed)[topic.act] > 0
    shares_enough = max(signs.said, signs.covered) > _ENOUGH_IN_COMMON
    is_in_its_place = signs.in_chunk > _NEARLY_ALL and signs.nearness > _ENOUGH_IN_COMMON
    return has_the_act or shares_enough or is_in_its_place or topic.weight < 1


def has_the_sense_asked(asked: Asked, outcome: Outcome) -> bool:
    """ "Can I…?" asks for a permission, "Must I…?" for a duty, and "Am I exempt…?" for either."""
    stance = asked.stance
    if stance.without or stance.exempt:
        return True
    if _is_duty(outcome):
        return stance.demanded or stance.pays
    return not stance.demanded and (outcome.gist.offers or not asked.seeks_leave)


def is_about_another_act(asked: Asked, outcome: Outcome, lookup: Lookup) -> bool:
    verb = outcome.gist.terms[:1]
    if outcome.gist.is_had or not outcome.text.startswith("You ") or not asked.topic.words:
        return False
    return not lookup.share_said(verb) and not (asked.stance.exempt and verb == ("pay",))


def _answers_something_else(asked: Asked, outcome: Outcome, signs: Signs) -> bool:
    """That one must keep a receipt is no yes to "Can I throw it away?"."""
    if _is_duty(outcome):
        spared = asked.stance.spared
        is_another = bool(signs.other_act) or bool(spared and spared.isdisjoint(outcome.gist.terms))
        return not signs.sense or (asked.stance.exempt and is_another and signs.said < 1)
    is_apt = signs.sense and (outcome.gist.offers or signs.covered > _ENOUGH_IN_COMMON)
    return not is_apt and signs.said <= _NEARLY_ALL


def _decides_too_easily(asked: Asked, outcome: Outcome, signs: Signs, lookup: Lookup) -> bool:
    """With little or nothing to ask, a near miss would be a wrong verdict."""
    terms = outcome.gist.terms
    is_flat, subject = _asks_nothing(outcome), outcome.gist.subject
    if subject and (is_flat or signs.nearness < _FAR):
        return not lookup.share_said(subject) and set(subject).isdisjoint(asked.story_terms)
    if is_flat:
        in_common = max(signs.said, signs.named) > _ENOUGH_IN_COMMON or lookup.share_said(terms[:1])
        return bool(terms) and not in_common and signs.nearness < _VERY_NEAR
    # A list of what is not refunded says nothing for a thing that is not on it.
    only_bars = all(claim.role == "excludes" for claim in outcome.claims)
    names_nothing = bool(terms) and cues.terms("wording.dealing").issuperset(terms)
    return only_bars and names_nothing and not signs.in_conditions


def _asks_nothing(outcome: Outcome) -> bool:
    is_banned = any(claim.role == "excludes" and is_bare(claim) for claim in outcome.own)
    return is_banned or outcome.is_flat


def _is_duty(outcome: Outcome) -> bool:
    return outcome.gist.sense in ("must", "need not")


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def _rivals_in(document: StoredDocument) -> int:
    """A flat duty, or a release from one, is no rival to what a document offers."""
    outcomes = outcomes_of(document)
    return sum(not (_is_duty(each) and all(map(is_bare, each.own))) for each in outcomes)


def _is_on_its_topic(
    asked: Asked, document: StoredDocument, lookup: Lookup, placed: set[str]
) -> bool:
    """Naming the town does not make a question about its one scheme."""
    words = asked.topic.words
    if all(word.is_name for word in words):
        return lookup.share_found(placed) > 0
    found = zip(words, lookup.found(vocabulary_of(document).chunk_counts), strict=True)
    known = [bool(share) for word, share in found if word.weight == 1 and not word.is_name]
    return known.count(False) <= max(1, known.count(True))
