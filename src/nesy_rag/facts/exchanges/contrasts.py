"""What the small words of two questions tell, which their ideas alone do not."""

from functools import cache
from itertools import pairwise, permutations

from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens, spoken, table
from nesy_rag.language import lexicon as lx


def is_another_matter(one: Point, other: Point) -> bool:
    """Whether the same ideas ask something else."""
    may_have = opens("asks_if_entitled", one.text) and opens("asks_if_holding", other.text)
    is_entitlement = may_have and not other.ideas & ideas_of("eligibility entitlement right")
    contrasts = _goes_the_other_way, _is_done_to_you, _names_a_kindred_noun
    return is_entitlement or any(each(one, other) for each in contrasts)


def _names_a_kindred_noun(one: Point, other: Point) -> bool:
    """ "A contractor" and "a contract", or "an employer" and "an employee", share a stem."""
    nouns = [each.lower() for each in form("after_an_article").findall(other.text)]
    return any(
        (word := doer[0].split()[-1].lower()) not in other.text.lower()
        and any(noun.startswith(doer[1].lower()) for noun in nouns)
        and lx.is_known(word)
        for doer in form("a_doer").finditer(one.text)
    )


@cache
def _contraries() -> set[tuple[str, ...]]:
    return {way for pair in table("contrary_particles") for way in permutations(pair.split())}


def _goes_the_other_way(one: Point, other: Point) -> bool:
    """ "Moving to the city" and "moving from the city"."""
    first, second = (set(pairwise(spoken(each.text).split())) for each in (one, other))
    return any(
        before == also_before and (word, other_word) in _contraries()
        for before, word in first - second
        for also_before, other_word in second - first
    )


def _is_done_to_you(one: Point, other: Point) -> bool:
    """ "Does your lodger pay you?" and "Do you pay your lodger?"."""
    is_doer = opens("about_you", other.text) and not mentions("names_an_agent", other.text)
    is_object = mentions("ends_with_you", one.text) and not opens("about_you", one.text)
    return is_doer and is_object and one.ideas == other.ideas


def is_about_another(one: Point, other: Point) -> bool:
    """ "Are you a resident?" and "Is the seller a resident?"."""
    is_named = opens("the_somebody", other.subject) and not opens("as_good_as_you", other.subject)
    return is_named and opens("about_you", one.text) and not ideas_of(other.subject) & one.ideas


def is_outside_it(one: Point, other: Point) -> bool:
    """Whether the first asks "outside" of a place of which the other asks "in"."""
    place = form("outside_a_place").search(one.text)
    if not place or mentions("outside_a_place", other.text):
        return False
    inside = form("in_a_place").finditer(other.text)
    return any(ideas_of(each[1]) == ideas_of(place[1]) for each in inside)


def stood_for(short: Point, full: Point) -> frozenset[str]:
    """The ideas of one question's subject, where the other asks the same of a pronoun."""
    is_pronoun = opens("about_somebody", short.text)
    if not (is_pronoun or opens("about_you", short.text)) or opens("about_you", full.text):
        return frozenset()
    subject = ideas_of(full.subject)
    stands = is_pronoun or opens("as_good_as_you", full.subject)
    return subject if stands and short.ideas & (full.ideas - subject) else frozenset()


def named_for_short(short: Point, full: Point) -> frozenset[str]:
    """The ideas of "your Ferry Access Card", where the other question says "your card"."""
    thing = form("asks_of_a_definite_thing").match(short.text)
    names = (name for name in full.names if thing and name.lower().endswith(f" {thing[1]}"))
    return ideas_of(" ".join(names))


def in_place_of_a_pronoun(full: Point, short: Point) -> frozenset[str]:
    """The ideas of "a permit" in "Have you asked for a permit?", beside "…asked for one?"."""
    pronoun = form("ends_with_a_pronoun").search(short.text)
    return ideas_of(full.text.partition(f" {pronoun[1]} ")[2] if pronoun else "")
