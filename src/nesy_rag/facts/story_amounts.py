"""Which amount of a story answers which of our typed questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import Bounds, FactType, People, Scalar, Test
from nesy_rag.facts.household import Aged, Household, ages_in, children_in, household_in
from nesy_rag.facts.likeness import missing
from nesy_rag.facts.measures import ReadValue, as_start, measured
from nesy_rag.facts.money import money_in
from nesy_rag.facts.narrative import Clause, Narrative
from nesy_rag.facts.questions import SELF, Point, owner_of
from nesy_rag.facts.replies import choices_in
from nesy_rag.facts.vocabulary import ideas_of, meaning_in, mentions, pattern, table
from nesy_rag.language.durations import MINUTES, MONTHS
from nesy_rag.language.quantities import Quantity


@dataclass(frozen=True, slots=True)
class Found:
    read: ReadValue
    quote: str
    strength: float = 1.0
    place: tuple[str, int] | None = None
    """The amount that was used. It goes only to the questions that fit it best."""


@dataclass(frozen=True)
class Amounts:
    """A story, ready to be asked for typed values."""

    narrative: Narrative
    today: date

    @cached_property
    def ages(self) -> list[Aged]:
        return ages_in(self.narrative)

    @cached_property
    def household(self) -> Household | None:
        return household_in(self.narrative)

    def answering(self, point: Point, type: FactType) -> Found | None:
        try:
            return self._answering(point, type)
        except UnclearValueError:
            return None

    def _answering(self, point: Point, type: FactType) -> Found | None:
        if type.kind == "age" or (type.kind == "date" and "birth" in point.ideas):
            return self._age(point, type)
        if type.kind == "people":
            return self._people(point, type)
        if type.kind == "one_of":
            return _only(list(self._choices(point, type)))
        if type.kind == "string":
            return None
        if type.kind == "money" and (topic := meaning_in("money_topics", point.text)):
            found = money_in(self.narrative, self.household, topic, point, type, self.today)
            return Found(ReadValue(found[0]), found[1]) if found else None
        if type.kind in ("integer", "float") and (counted := _counted(point)):
            return self._head_count(counted)
        return _only(list(self._related(point, type)))

    def _age(self, point: Point, type: FactType) -> Found | None:
        person = owner_of(point)
        if (
            person == SELF
            and point.person != SELF
            and not pattern(r"\b(?:your|applicant)\b").search(point.text)
        ):
            return None
        if person == SELF and pattern(r"\b(?:when|were|will)\b.*\b(?:when|at|on)\b").search(
            point.text
        ):
            return None
        wanted = self.narrative.applicant if person == SELF else person
        found = [
            Found(measured(each.age, type, self.today), each.clause.quote)
            for each in self.ages
            if each.person == wanted
        ]
        extreme = pattern(r"\b(?:(youngest)|oldest|eldest)\b").search(point.text)
        children = children_in(self.narrative, self.household)
        if wanted == "child" and children and children[0] > len(found):
            return None
        if extreme and found and all(isinstance(each.read.value, Fraction) for each in found):
            return (min if extreme[1] else max)(
                found, key=lambda each: Fraction(str(each.read.value))
            )
        return _only(found)

    def _people(self, point: Point, type: FactType) -> Found | None:
        attribute = next((name for name, of in type.attributes if of.kind == "age"), None)
        only_children = meaning_in("persons", point.text) == "child"
        if only_children:
            size, quote = children_in(self.narrative, self.household) or (None, "")
            roles: Sequence[str] = ("child",)
        elif household := self.household:
            size, quote = household.size, household.quote
            roles = (
                SELF,
                *(household.others if household.others is not None else ("partner", "child")),
            )
        else:
            size, quote, roles = None, "", (SELF, "partner", "child")
        aged = [each for each in self.ages if each.person in roles and attribute]
        values = [measured(each.age, FactType("age"), self.today).value for each in aged]
        members = [
            {attribute: each} if attribute and isinstance(each, Scalar) else {} for each in values
        ]
        if size is not None and len(members) > size or (size is None and not members):
            return None
        members += [{}] * ((size or 0) - len(members))
        if members and not any(members):
            return None
        quote = spanning([each.clause for each in aged]) if aged else quote
        return Found(ReadValue(People(tuple(members), complete=size is not None)), quote)

    def _head_count(self, counted: str) -> Found | None:
        if counted == "children":
            count = children_in(self.narrative, self.household)
        else:
            count = (self.household.size, self.household.quote) if self.household else None
        return Found(ReadValue(Fraction(count[0])), count[1]) if count else None

    def _choices(self, point: Point, type: FactType) -> Iterator[Found]:
        for clause in self.narrative.clauses:
            told = clause.source[clause.start : clause.wished_from]
            chosen = choices_in(told, type.choices)
            if len(chosen) == 1 and self.narrative.is_about(clause, point.person):
                named = frozenset(ideas_of(chosen[0].replace("_", " ")))
                shared = len((point.ideas & clause.ideas) - named)
                if (shared or len(named) > 1 or _introduced(told, chosen[0])) and chosen[
                    0
                ] not in table("no_choice"):
                    yield Found(ReadValue(chosen[0]), clause.quote, 1 + shared)

    def _related(self, point: Point, type: FactType) -> Iterator[Found]:
        """Amounts of the right kind whose clause speaks of what the question does."""
        prospective = mentions("prospective", point.text)
        units = frozenset(ideas_of(" ".join([*MINUTES, *MONTHS, "long number date total"])))
        wanted = _themes(point.text) | point.ideas - units
        for clause in self.narrative.clauses:
            if not self.narrative.is_about(clause, point.person):
                continue
            for quantity in clause.quantities:
                wished = quantity.start >= clause.wished_from
                if (wished and not prospective and point.person == SELF) or not _fits(
                    clause, quantity, point, type
                ):
                    continue
                if any(each.age is quantity for each in self.ages):
                    continue
                near = _words_about(clause, quantity)
                said = _themes(near) | frozenset(ideas_of(near))
                shared = len(wanted - missing(wanted, said))
                if mentions("negators", clause.before(quantity)) or not shared:
                    continue
                try:
                    read = _as_told(clause, quantity, type, self.today)
                except UnclearValueError:
                    continue
                yield Found(
                    read, clause.quote, shared / len(wanted), (clause.source, quantity.start)
                )


def spanning(clauses: Sequence[Clause]) -> str:
    """One quote for several clauses of the same text."""
    first, *_ = clauses
    end = max(each.end for each in clauses if each.source is first.source)
    return replace(first, end=end).quote


def _only(found: Sequence[Found]) -> Found | None:
    """The best, unless another that fits as well says something else."""
    best = max(found, key=lambda each: each.strength, default=None)
    rivals = (each for each in found if best and each.strength == best.strength)
    return best if best and all(each.read.value == best.read.value for each in rivals) else None


def _counted(point: Point) -> str | None:
    if pattern(
        r"(?:how\smany|number\sof)\s(?:dependent\s)?(?:children|kids|dependents)\s?(?:do\syou\shave|(?:live|are)\s(?:in|with)[\w\s]+)?$"
    ).search(point.text):
        return "children"
    size = r"(?:household|family)(?:'s)?\ssize|size\sof\syour\s(?:household|family)|(?:how\smany|number\sof)\s(?:people|persons|members)\s(?:are\s|live\s|are\sthere\s)?in\s(?:your|the)\s(?:household|family|home)(?:,?\s(?:including|counting)\syou\w*)?$"
    return "household" if pattern(size).search(point.text) else None


def _introduced(told: str, choice: str) -> bool:
    return pattern(r"^\W*(?:i|we)\b").search(told) is not None and len(choice) > 3


def _themes(text: str) -> frozenset[str]:
    return frozenset(f"#{found.lastgroup}" for found in _theme_pattern().finditer(text))


def _theme_pattern():  # type: ignore[no-untyped-def]
    from nesy_rag.language.cues import any_of

    return pattern(
        "|".join(f"(?P<{name}>{any_of(cues)})" for name, cues in table("themes").items())
    )


def _fits(clause: Clause, quantity: Quantity, point: Point, type: FactType) -> bool:
    if type.kind == "duration":
        if quantity.kind == "date":
            begins = mentions("beginnings", clause.source[clause.start : quantity.end])
            return not type.period and (
                begins or pattern(r"\b(?:ago|since)\b").search(point.text) is not None
            )
        if pattern(r"\sago\b").match(clause.after(quantity)) and not mentions(
            "beginnings", clause.text
        ):
            return pattern(r"\b(?:ago|since)\b").search(point.text) is not None
        return quantity.kind == "duration" and bool(quantity.period) == bool(type.period)
    if type.kind in ("date", "money"):
        return quantity.kind == type.kind
    if pattern(r"percent|%").search(point.text) or (point.limit and point.limit.kind == "percent"):
        return quantity.kind == "percent"
    noun = ideas_of(" ".join(clause.after(quantity).split(",")[0].split()[:2]))
    noun = noun or ideas_of(" ".join(clause.before(quantity).split()[-3:]))
    return quantity.kind == "number" and bool(point.ideas & set(noun))


def _words_about(clause: Clause, quantity: Quantity) -> str:
    """The clause, as far as the amounts on either side."""
    others = [each for each in clause.quantities if each.kind == quantity.kind]
    start = max((each.end for each in others if each.end <= quantity.start), default=clause.start)
    end = min((each.start for each in others if each.start >= quantity.end), default=clause.end)
    return clause.source[max(start, quantity.start - 200) : min(end, quantity.end + 200)]


def _as_told(clause: Clause, quantity: Quantity, type: FactType, today: date) -> ReadValue:
    if quantity.kind == "date" and type.kind == "duration":
        quantity = as_start(clause.source, quantity)
    whole = isinstance(length := quantity.value, Fraction) and length.denominator == 1
    read = measured(quantity, type, today)
    if whole and (quantity.unit, type.unit) == ("years", "months") and not quantity.approximate:
        # Somebody who has been here for 26 months says "two years".
        assert isinstance(read.value, Fraction)
        return ReadValue(Bounds(((Test(">=", read.value), Test("<", read.value + 12)),)))
    return read
