"""Lengths of time, dates, counts and choices, told apart by the words around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import Bounds, FactType, Test
from nesy_rag.facts.measures import ReadValue, as_start, measured
from nesy_rag.facts.narrative.clauses import Clause, Narrative
from nesy_rag.facts.narrative.moments import moments_in
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.replies import choices_in
from nesy_rag.facts.wording.likeness import cover, missing
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_listed,
    ideas_of,
    meaning_in,
    meanings_in,
    mentions,
    opens,
    table,
)
from nesy_rag.language.quantities import Quantity

_FURTHER_OFF = 0.9
# A count is already known by the noun that it counts, and few stories have a stray percentage.
_LEAST_FIT = {"number": 0.49, "percent": 0.35}


@dataclass(frozen=True, slots=True)
class Found:
    read: ReadValue
    quote: str
    fit: float = 1.0
    amount: Quantity | None = None
    """Set where the amount is to go only to the questions that it fits best."""


def choices_for(point: Point, type: FactType, narrative: Narrative) -> Iterator[Found]:
    """A choice fits best where a word of the question follows it: "a gold member"."""
    takes_wishes = mentions("prospective", point.text)
    for clause in narrative.about(point.person):
        words = clause.text if takes_wishes else clause.told
        chosen = choices_in(words, type.choices) or _without_their_nouns(words, type.choices)
        if len(chosen) != 1 or chosen[0] in table("no_choice"):
            continue
        name = chosen[0].replace("_", " ")
        named = ideas_of(name)
        before, _, after = words.lower().partition(name.lower())
        shared = len((point.ideas & clause.ideas) - named)
        beside = point.ideas & ideas_of(" ".join(after.split()[:1]))
        is_own = clause.person in (SELF, WE) and len(name) > 3
        is_own = is_own and not mentions("after_a_determiner", before)
        if shared or len(named) > 1 or is_own:
            yield Found(ReadValue(chosen[0]), clause.quote, 1 + shared + 2 * len(beside))


def _without_their_nouns(words: str, choices: Sequence[str]) -> list[str]:
    """ "A fixed-term post" is the choice `fixed_term_contract`."""
    stems = [ideas_of(" ".join(each.split("_")[:-1])) for each in choices]
    said = ideas_of(form("denial").sub("", words))
    return [
        choice
        for stem, choice in zip(stems, choices, strict=True)
        if len(stem) > 1 and stems.count(stem) == 1 and stem <= said
    ]


def amounts_for(point: Point, type: FactType, narrative: Narrative, today: date) -> Iterator[Found]:
    """Those of the right kind whose clause speaks of what the question does."""
    for clause in narrative.about(point.person):
        if clause.is_past and themes_in(point.text):
            continue
        for quantity in (*clause.quantities, *moments_in(clause, today)):
            if quantity.start >= clause.wished_from and not point.takes_wishes:
                continue
            if not is_of_kind(clause, quantity, point, type):
                continue
            fit = _fit(point, clause, quantity)
            if wider := _reach(narrative, clause, quantity):
                fit = max(fit, _FURTHER_OFF * _fit(point, wider, quantity))
            fits = fit > _LEAST_FIT.get(quantity.kind, 0.5)
            if fits and not mentions("negators", form("unbroken").sub("", clause.before(quantity))):
                try:
                    yield Found(as_told(clause, quantity, type, today), clause.quote, fit, quantity)
                except UnclearValueError:
                    continue


def _reach(narrative: Narrative, clause: Clause, quantity: Quantity) -> Clause | None:
    """The whole sentence, where "On 3 May…" opens it or "it" looks back, and no rival is in it."""
    beside = [each for each in narrative.clauses if each.is_beside(clause)]
    rivals = [other for each in beside for other in each.quantities if other.kind == quantity.kind]
    is_fronted = quantity.kind == "date" and len(clause.before(quantity).split()) <= 1
    if rivals != [quantity] or not (is_fronted or clause.person is None):
        return None
    return replace(clause, start=beside[0].start, end=beside[-1].end)


def _fit(point: Point, clause: Clause, quantity: Quantity) -> float:
    """The share of the question that the words around the amount say. A theme counts double."""
    rivals = [
        each
        for each in clause.quantities
        if (each.kind, each.period) == (quantity.kind, quantity.period)
    ]
    start = max((each.end for each in rivals if each.end <= quantity.start), default=clause.start)
    end = min((each.start for each in rivals if each.start >= quantity.end), default=clause.end)
    near = clause.source[max(start, quantity.start - 200) : min(end, quantity.end + 200)]
    said, measures = ideas_of(near), ideas_listed("measure_words")
    asked = themes_in(point.text) if quantity.kind in ("duration", "date") else set()
    if not asked:
        return cover(point.ideas - measures, said)
    if is_time_away(point, clause, quantity):
        return 0
    rest = ideas_of(form("themes").sub(" ", point.without_limit)) - measures
    shared = 2 * len(asked & themes_in(near)) + len(rest - missing(rest, said))
    return shared / (2 * len(asked) + len(rest))


def is_time_away(point: Point, clause: Clause, quantity: Quantity) -> bool:
    """ "Two months off work" is no length of service."""
    return opens("time_away", clause.after(quantity)) and "leave" not in point.ideas


def themes_in(text: str) -> set[str]:
    themes = {theme for theme, _ in meanings_in("themes", text)}
    return themes | {"service"} if mentions("in_a_post", text) else themes


def is_of_kind(clause: Clause, quantity: Quantity, point: Point, type: FactType) -> bool:
    if type.kind == "duration":
        if quantity.kind == "date" or opens("ago", clause.after(quantity)):
            # A moment gives a length of time only if something began then.
            begins = mentions("beginnings", clause.source[clause.start : quantity.end][-200:])
            return not type.period and (begins or mentions("asks_how_long_ago", point.text))
        if quantity.kind == "number" and not type.period:
            # "Three sick days".
            unit = form("unit_after_a_word").match(clause.after(quantity))
            return bool(unit and meaning_in("time_units", unit[1]) == type.unit)
        return quantity.kind == "duration" and bool(quantity.period) == bool(type.period)
    if type.kind in ("date", "money"):
        return quantity.kind == type.kind
    if mentions("asks_for_percent", point.text):
        return quantity.kind == "percent"
    noun = ideas_of(" ".join(clause.after(quantity).split(",")[0].split()[:2]))
    noun = noun or ideas_of(" ".join(clause.before(quantity).split()[-3:]))
    is_area = ideas_of("square cubic") & (point.ideas - noun)
    return quantity.kind == "number" and bool(point.ideas & noun) and not is_area


def as_told(clause: Clause, quantity: Quantity, type: FactType, today: date) -> ReadValue:
    if quantity.kind == "date":
        quantity = as_start(clause.source, quantity)
    read = measured(quantity, type, today)
    is_in_years = (quantity.unit, type.unit) == ("years", "months")
    if is_in_years and isinstance(months := read.value, Fraction) and months % 12 == 0:
        # Somebody who has been here for 26 months says "two years".
        return ReadValue(Bounds(((Test(">=", months), Test("<", months + 12)),)))
    return read
