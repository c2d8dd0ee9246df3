"""Who a story says is in the household."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from nesy_rag.facts.narrative.clauses import Clause, Narrative
from nesy_rag.facts.people import MOST_PEOPLE
from nesy_rag.facts.wording.questions import SELF
from nesy_rag.facts.wording.vocabulary import form, meaning_in, meanings_in, mentions, opens
from nesy_rag.language.quantities import Quantity, quantities_in


@dataclass(frozen=True, slots=True)
class Group:
    size: int
    quote: str
    others: tuple[str, ...] | None = None
    """The role of each member but the speaker, where they are named."""


def household_in(narrative: Narrative) -> Group | None:
    """None unless the story gives the whole household, and gives only one."""
    found = [
        each
        for clause in narrative.about(SELF)
        if not clause.is_past
        for each in _households(clause)
    ]
    if len({each.size for each in found}) != 1:
        return None
    household = max(found, key=lambda each: each.others is not None)
    # In "I live with my wife. We have two kids", the first sentence is not the whole of it.
    children = _children_told(narrative)
    named = household.others
    return (
        None
        if named is not None and children and children.size > named.count("child")
        else household
    )


def children_in(narrative: Narrative, household: Group | None) -> Group | None:
    if told := _children_told(narrative):
        return told
    # Somebody who lives with no children may still have some.
    if household and household.others and "child" in household.others:
        return Group(household.others.count("child"), household.quote)
    return None


def _households(clause: Clause) -> Iterator[Group]:
    for quantity in clause.quantities:
        before, after = clause.before(quantity), clause.after(quantity)
        all_of_us = opens("of_us" if mentions("all_of", before) else "of_us_at_home", after)
        is_size = all_of_us or mentions("size_before", before) or opens("size_after", after)
        if is_size and (size := _count(quantity)):
            yield Group(size, clause.quote)
    if mentions("no_longer_living", clause.told):
        return
    company = form("living_with").search(clause.told)
    if others := company and _roles_in(company[company.lastindex or 0]):
        yield Group(1 + len(others), clause.quote, others)
    elif couple := form("couple_with").search(clause.told):
        if children := _roles_in(couple[1]):
            yield Group(2 + len(children), clause.quote, ("partner", *children))
    elif mentions("living_alone", clause.told):
        yield Group(1, clause.quote, ())


def _children_told(narrative: Narrative) -> Group | None:
    for clause in narrative.about(SELF):
        if mentions("childless", clause.told):
            return Group(0, clause.quote)
        having = form("having_people").search(clause.told)
        if having and not mentions("negators", clause.told[: having.start()]):
            count = (_roles_in(having[1]) or ()).count("child")
            # "I have a son" does not say that he is the only one.
            if count > 1 or (count and mentions("exactly_one", having[1])):
                return Group(count, clause.quote)
    return None


def _roles_in(words: str) -> tuple[str, ...] | None:
    """One role for each person named. None where a plural has no number."""
    words = form("no_such_people").sub("", words[:400])
    quantities = quantities_in(words)
    roles: list[str] = []
    for role, noun in meanings_in("persons", words):
        counts = (
            _count(each)
            for each in quantities
            if form("count_before_noun").fullmatch(words[each.end : noun.start()])
        )
        count = next(filter(None, counts), None) or int(meaning_in("multiples", noun[0]) or 0)
        if not count and form("plural_noun").fullmatch(noun[0]):
            return None
        roles += [role] * (count or 1)
    for age in quantities:
        is_noun = mentions("determiner", words[: age.start]) and not opens(
            "person_noun", words[age.end :]
        )
        if age.kind == "age" and is_noun and not mentions("beside_a_person", words[: age.start]):
            roles.append("child")
    return tuple(roles)


def _count(quantity: Quantity) -> int | None:
    count = quantity.value
    is_count = quantity.kind == "number" and isinstance(count, Fraction) and count <= MOST_PEOPLE
    return int(count) if is_count and isinstance(count, Fraction) else None
