"""Who a story says is in the household, and how old each of them is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from nesy_rag.facts.narrative import WE, Clause, Narrative
from nesy_rag.facts.questions import SELF
from nesy_rag.facts.vocabulary import meaning_in, meanings_in, mentions, pattern
from nesy_rag.language.quantities import Quantity, quantities_in

_ADVERBS = r"(?:\s(?:now|just|only|both|currently|still|already|recently))*"
_COPULA = rf"(?:'m|’m|'s|’s|'re|’re|\bim|\b(?:am|is|are)){_ADVERBS}(?:\san?(?:\s[a-z]+)?)?\s$"
_OLDEST = 120


@dataclass(frozen=True, slots=True)
class Aged:
    person: str
    age: Quantity
    """An age, or a date of birth."""
    clause: Clause


@dataclass(frozen=True, slots=True)
class Household:
    size: int
    others: tuple[str, ...] | None
    """The role of each member but the speaker, where they are named."""
    quote: str


def ages_in(narrative: Narrative) -> list[Aged]:
    ages: list[Aged] = []
    for clause in narrative.clauses:
        for quantity in clause.quantities:
            previous = ages[-1] if ages and ages[-1].clause is clause else None
            listed = previous and pattern(r",?\s(?:and\s)?(?:an?\s)?").fullmatch(
                clause.source[previous.age.end : quantity.start]
            )
            person = _aged_person(
                clause, quantity, previous.person if previous and listed else None
            )
            if person is None:
                continue
            people = [person] * int(_alike(clause, quantity))
            if person == WE:
                people = [SELF, meaning_in("persons", clause.before(quantity)) or "partner"]
            ages += [Aged(each, quantity, clause) for each in people]
    return ages


def _alike(clause: Clause, age: Quantity) -> int:
    near = clause.source[max(clause.start, age.start - 20) : age.end + 9]
    return int(meaning_in("multiples", near) or 1)


def _aged_person(clause: Clause, quantity: Quantity, listed_with: str | None) -> str | None:
    before, after = clause.before(quantity), clause.after(quantity)
    if quantity.kind == "date":
        born = pattern(r"(?:\bborn|\bbirth(?:day|\sdate)?\sis|\bdob:?)(?:\s(?:on|in))?\s$").search(
            before
        )
        return clause.person if born else None
    if quantity.kind not in ("age", "number") or quantity.period or _not_now(clause, quantity):
        return None
    if isinstance(limit := quantity.tests[0].constant, Fraction) and limit > _OLDEST:
        return None
    stands_alone = pattern(r"\s?(?:$|[,.;)?!]|(?:and|but|with|now|last|this|in|so|today)\b)").match(
        after
    )
    if quantity.kind == "number" and not stands_alone:
        return None
    if listed_with:
        return listed_with
    if beside := pattern(
        r"(?:\b(me)|(<persons>))(?:,\s|\s\(|\s(?:who\s(?:is|are)\s)?|,\swho\s(?:is|are)\s)$"
    ).search(before):
        return SELF if beside[1] else str(meaning_in("persons", beside[2]))
    turned = clause.source[quantity.start : quantity.end].lower().startswith("turned")
    if pattern(_COPULA).search(before) or turned or pattern(r"\bmy\sage\sis\s$").search(before):
        owned = pattern(r"\b(?:my|our|his|her)\s(?!age\b|<persons>)\w+\s(?:is|are)\s$").search(
            before
        )
        return None if owned and not pattern("<persons>").search(before) else clause.person
    if quantity.kind == "number":
        return clause.person or SELF if not before and after.startswith(",") else None
    if noun := pattern(r"\s(?:\w+\s)?(<persons>)").match(after):
        return (
            SELF if pattern(r"\bas\san?\s$").search(before) else str(meaning_in("persons", noun[1]))
        )
    is_noun = stands_alone or pattern(r"\s(?:<auxiliaries>|<story_verbs>|who\b|at\b)").match(after)
    if is_noun and pattern(r"\b(?:my|our|an?|two)\s(?:[a-z]+\s)?$").search(before):
        return SELF if pattern(r"\bas\san?\s$").search(before) else "child"
    return clause.person or SELF if stands_alone and not before.strip() else None


def _not_now(clause: Clause, age: Quantity) -> bool:
    words = clause.source[max(clause.start, age.start - 24) : min(clause.end, age.end + 12)]
    past = pattern(r"\b(?:when|was|were|since|until|at|not)\b(?:\s\w+){0,2}\s$").search(
        clause.before(age)
    )
    named = pattern(r"\b(?:my|our|an?)\s$").search(clause.before(age))
    return bool(past and not named) or mentions("future", words) or words.lower().count("turns") > 0


def household_in(narrative: Narrative) -> Household | None:
    """None unless the story gives the whole household, and gives only one."""
    found = [each for clause in narrative.clauses for each in _households(clause, narrative)]
    if len({each.size for each in found}) != 1:
        return None
    return max(found, key=lambda each: each.others is not None)


def _households(clause: Clause, narrative: Narrative) -> Iterator[Household]:
    if not narrative.is_about(clause, SELF):
        return
    told = clause.source[clause.start : clause.wished_from]
    for quantity in clause.quantities:
        before, after = clause.before(quantity), clause.after(quantity)
        counted = (
            pattern(r"\b(?:family|household)\s(?:of|size\sis|has|is)\s$").search(before)
            or pattern(r"\sof\sus\b|[\s-]person\s(?:household|family)").match(after)
            or pattern(
                r"\s(?:people|persons)\s(?:live\s|living\s)?(?:in\s(?:my|our)\s(?:house|home|family)|at\shome)"
            ).match(after)
        )
        some = pattern(r"\sof\sus\b").match(after) and not pattern(
            r"(?:the|are|all|just|it['’]s)\s$"
        ).search(before)
        if counted and not some and isinstance(size := quantity.value, Fraction) and size >= 1:
            yield Household(int(size), None, clause.quote)
    if pattern(r"(?:n['’]t|\bnot|\blonger|\bused\sto|\bnever)\s(?:\w+\s)?liv").search(told):
        return
    if pattern(
        r"\bliv(?:e|es|ing)\s<alone>|\b(?:just|only)\s(?:me|myself)\b(?!,?\s(?:\d+,\s)?(?:and|my|plus)\b)"
    ).search(told):
        yield Household(1, (), clause.quote)
    elif listing := pattern(
        r"""(?:\bit['’]?s|\bit\sis|\bjust|\bonly)\s(?:just\s|only\s)?me,?\s(?P<listed>.+)
        | \bliv(?:e|es|ing)\s(?:[\w,'-]+\s){0,8}?with\s(?P<company>(?:just\s|only\s)?(?:my|our|his|her|an?|two)\s.+)
        | ^(?P<couple>my\s\w+)\sand\si,\sno\s(?:kids|children)"""
    ).search(told):
        others = roles_in(listing["listed"] or listing["company"] or listing["couple"])
        if others:
            yield Household(1 + len(others), others, clause.quote)


def roles_in(words: str) -> tuple[str, ...] | None:
    """One role for each person named. None where a plural has no number."""
    words = pattern(r"\bno\s<persons>(?:\sor\s<persons>)?").sub("", words)
    quantities = quantities_in(words)
    roles: list[str] = []
    for role, noun in meanings_in("persons", words):
        numbers = [
            int(each.value)
            for each in quantities
            if each.kind == "number"
            and isinstance(each.value, Fraction)
            and each.value < _OLDEST
            and pattern(r"\s(?!and\b)(?:[a-z]+\s)?").fullmatch(words[each.end : noun.start()])
        ]
        usual = meaning_in("multiples", noun[0]) or (2 if noun[0].lower() == "parents" else 0)
        if not (numbers or usual) and pattern(r".*(?:[^s]s|ren|people)").fullmatch(noun[0]):
            return None
        roles += [role] * int(numbers[0] if numbers else usual or 1)
    for age in quantities:
        if age.kind == "age" and pattern(r"\b(?:my|our|an?)\s$").search(words[: age.start]):
            roles += [] if pattern(r"\s(?:\w+\s)?<persons>").match(words, age.end) else ["child"]
    return tuple(roles)


def children_in(narrative: Narrative, household: Household | None) -> tuple[int, str] | None:
    """How many children there are, and the words that say so."""
    for clause in narrative.clauses:
        told = clause.source[clause.start : clause.wished_from]
        if not narrative.is_about(clause, SELF):
            continue
        none = r"(?:\bno|(?:n['’]t|\bnot)\shave(?:\sany)?)\s(?:\w+\sor\s)?(?:kids|children|dependents)\b(?!\s(?:under|over|who|in|aged))"
        if pattern(none).search(told):
            return 0, clause.quote
        having = pattern(r"\b(?:have|has|got|with|raising)\s((?:\S+\s){1,3}?<persons>.*)").search(
            told
        )
        if having and not mentions("negators", told[: having.start()]):
            count = (roles_in(having[1]) or ()).count("child")
            # "I have a son" does not say that he is the only one.
            if count > 1 or (count and pattern(r"\b(?:one|1|only)\b").search(having[1])):
                return count, clause.quote
    if household and household.others is not None:
        return household.others.count("child"), household.quote
    return None


def as_age(aged: Aged) -> Quantity:
    return replace(aged.age, approximate=False)
