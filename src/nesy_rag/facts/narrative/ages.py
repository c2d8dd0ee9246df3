"""The ages that a story gives, and whose each is."""

from dataclasses import dataclass
from fractions import Fraction

from nesy_rag.facts.measures import OLDEST
from nesy_rag.facts.narrative.clauses import Clause, Narrative
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.wording.questions import SELF
from nesy_rag.facts.wording.vocabulary import form, meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity


@dataclass(frozen=True, slots=True)
class Aged:
    person: str
    age: Quantity
    """An age, or a date of birth."""
    clause: Clause


def ages_in(narrative: Narrative) -> list[Aged]:
    """One for each person, so twins give two."""
    ages: list[Aged] = []
    for clause in narrative.clauses:
        previous: Aged | None = None
        for quantity in clause.quantities:
            between = clause.source[previous.age.end : quantity.start] if previous else ""
            listed_with = (
                previous.person if previous and form("next_in_list").fullmatch(between) else None
            )
            if not (person := _person_aged(clause, quantity, listed_with)):
                continue
            if person == WE:
                people = [SELF, meaning_in("persons", clause.before(quantity)) or "partner"]
            else:
                near = clause.before(quantity)[-20:] + " " + clause.after(quantity)[:9]
                people = [person] * int(meaning_in("multiples", near) or 1)
            ages += [Aged(each, quantity, clause) for each in people]
            previous = ages[-1]
    return ages


def _person_aged(clause: Clause, quantity: Quantity, listed_with: str | None) -> str | None:
    before = clause.before(quantity)
    if quantity.kind == "date":
        return clause.person if mentions("born", before) else None
    if not _may_be_an_age(clause, quantity) or mentions("age_of_a_thing", before):
        return None
    if listed_with:
        return listed_with
    if mentions("age_label", before):
        return clause.person or SELF
    if beside := form("beside_a_person").search(before):
        return SELF if beside[1] else str(meaning_in("persons", beside[2]))
    if mentions("copula", before) or clause.source.startswith("turned", quantity.start):
        return clause.person
    if not before.strip() and opens("ends_a_phrase", clause.after(quantity)):
        return clause.person or SELF
    return _described_by_age(before, clause.after(quantity)) if quantity.kind == "age" else None


def _described_by_age(before: str, after: str) -> str | None:
    """ "My 9-year-old son" or "my 9-year-old", but not "my 9-year-old car"."""
    noun = form("person_noun").match(after)
    is_noun = opens("ends_a_phrase", after) or opens("noun_ends", after)
    if mentions("as_a", before) and (noun or is_noun):
        return SELF
    if noun:
        return str(meaning_in("persons", noun[1]))
    return "child" if is_noun and mentions("determiner", before) else None


def _may_be_an_age(clause: Clause, quantity: Quantity) -> bool:
    before, after = clause.before(quantity), clause.after(quantity)
    if quantity.kind not in ("age", "number") or quantity.period:
        return False
    if isinstance(number := quantity.tests[0].constant, Fraction) and number > OLDEST:
        return False
    around = before[-16:] + clause.source[quantity.start : quantity.end] + after[:12]
    is_granted = before.lower().startswith(("if", "when")) and mentions("copula", before)
    if mentions("future", around) or (mentions("at_another_time", before) and not is_granted):
        return False
    return quantity.kind == "age" or opens("ends_a_phrase", after)
