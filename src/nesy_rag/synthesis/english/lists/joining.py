"""Whether a list asks for all of its items, or for any one."""

from collections import Counter
from collections.abc import Sequence

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.conditions.times import is_age
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.items import Form, Stem, bare, form_of, names_people
from nesy_rag.synthesis.english.logic import Condition, all_of, any_of
from nesy_rag.synthesis.english.setting import Setting

# "It is for: fares, and meals" names two things that it can be for.
_NAMING = frozenset({"it is", *(f"it is {link}" for link in ("for", "on", "from", "at", "in"))})
# As long as "…any one of the following things:".
_POINTER = 8
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_JOINTS = {"and": "and", "or": "or", "and/or": "or"}


def joints_of(items: Sequence[Sequence[Phrase]]) -> list[str]:
    """For the sentences of each item, the "and" or "or" that ties it to the next, or nothing."""
    openings = [*(sentences[0].at(0) for sentences in items[1:]), ""]
    return [
        _JOINTS.get(sentences[-1].trimmed().last) or _JOINTS.get(opening, "")
        for sentences, opening in zip(items, openings, strict=False)
    ]


def in_groups(parts: Sequence[Condition], joints: Sequence[str], *, every: bool) -> list[Condition]:
    """Items tied by the other conjunction are one: "A, or / B, and / C" needs C and A or B."""
    inner, join = ("or", any_of) if every else ("and", all_of)
    if not every and "or" not in joints:
        return list(parts)
    groups: list[list[Condition]] = []
    for part, before in zip(parts, ["", *joints], strict=False):
        if before != inner:
            groups.append([])
        groups[-1].append(part)
    return [join(group) for group in groups]


def how_many(lead_in: Phrase, items: int) -> int:
    """The 2 of "at least 2 of these"; more than half for "most of these"; or else 0."""
    found = cues("lists.counted").find(lead_in)
    if (
        not found
        or lead_in.at(found[0] - 1) == "all"
        or cues("lists.past_periods").at(lead_in, found[1])
    ):
        return 0
    word = lead_in.at(found[0])
    least = _COUNTS.get(word) or (int(word) if word.isdigit() else items // 2 + 1)
    return least if least <= items else 0


def wants_all(
    own: Phrase,
    lead_in: Phrase,
    stem: Stem,
    joints: Sequence[str],
    firsts: Sequence[Phrase],
    setting: Setting,
) -> bool:
    """By the lead-in's words, then the items' conjunctions, then what such lists mostly are.

    `own` is the clause of the lead-in that the list completes. It is empty where the items are
    the people whom the sentence is about: "all of the following can enter".
    """
    if lead_in.trimmed().last in ("either", "both"):
        return lead_in.trimmed().last == "both"
    criteria = own.has(cues("lists.criteria"))
    telling = lead_in if len(own) <= 1 else own if own.span else lead_in[-_POINTER:]
    if cues("lists.all").find(own if len(own) <= 1 else telling) or (criteria and own.has({"all"})):
        return True
    examples = cues("lists.open").before(lead_in.trimmed()) is not None
    if cues("lists.any").find(telling) or (examples and not criteria):
        return False
    if not own or (len(firsts) > 1 and all(names_people(bare(first)) for first in firsts)):
        return False
    closing = next(filter(None, reversed(joints)), "")
    if closing == "or":
        return False
    forms = [form_of(first) for first in firsts]
    are_qualities = set(forms) == {Form.QUALITY}
    if closing == "and" and (setting.required or are_qualities or stem.whole not in _NAMING):
        return True
    if criteria:
        return not own.has({"situations", "circumstances", "ways"})
    if setting.required:
        last = stem.predicate.last
        kinds = (last in lx.PREPOSITIONS and last != "to") or last in ("a", "an")
        nouns_only = len(forms) > 1 and all(form in (Form.PERSON, Form.THING) for form in forms)
        # Nobody is asked to draw several benefits at once.
        kinds = kinds or (last in cues("lists.drawing") and _are_named(firsts))
        return not (kinds or (nouns_only and (last in lx.BE or Form.THING not in forms)))
    if cues("lists.provisos").find(lead_in) and not stem.predicate:
        return True
    if _are_grounds(firsts) or stem.whole in _NAMING:
        return False
    if _tests_different_things(firsts) and _gains(lead_in):
        return True
    names = forms.count(Form.THING) + forms.count(Form.PERSON) > len(forms) / 2
    return (not names or stem.predicate.last in lx.HAVE) and _adds_up(stem, firsts, lead_in)


def _are_named(firsts: Sequence[Phrase]) -> bool:
    return all(
        any(word.text[0].isupper() for word in first[1:]) or first.text.isupper()
        for first in firsts
    )


def _are_grounds(firsts: Sequence[Phrase]) -> bool:
    """Several ages, or several things that went wrong."""
    ages = sum(_what_it_tests(first) == "age" for first in firsts)
    faults = sum(first.has(cues("lists.faults")) and not first[:5].has({"not"}) for first in firsts)
    return ages == len(firsts) > 1 or (faults > 1 and 2 * faults >= len(firsts))


def _tests_different_things(firsts: Sequence[Phrase]) -> bool:
    """Alternatives vary one thing. An age beside a place or an income is one test among several."""
    tested = Counter(filter(None, map(_what_it_tests, firsts)))
    return len(tested) > 1 or (set(tested.values()) == {1} and bool(tested.keys() - {"denial"}))


def _what_it_tests(item: Phrase) -> str:
    if item.has(cues("lists.residence")):
        return "residence"
    if item.has(cues("measure.incomes")) and item.has(cues("lists.levels")):
        return "income"
    amounts = quantities_in(item.text)
    said_of_one = item.at(0) in lx.BE and bool(amounts) and amounts[0].kind == "number"
    if any(each.kind == "age" for each in amounts) or (said_of_one and is_age(amounts[0])):
        return "age"
    return "denial" if item[:3].has({"not"}) else ""


def _gains(lead_in: Phrase) -> bool:
    outcome = lead_in[: lead_in.index({"if"}, 1)]
    if cues("lists.on_any_ground").find(outcome):
        return False
    # "Tax must be paid" gives nothing.
    is_owed = outcome.has({"must", "need", "needs", "should"}) and outcome.has({"be"})
    if (
        cues("lists.giving").find(outcome)
        and not is_owed
        and not outcome.has({"not", "no", "also", "still"})
    ):
        return True
    # "You can" offers something, where "your rent can" only says what happens.
    modal = lead_in.index(cues("lists.able"))
    offers = modal is not None and (lead_in.at(0) != "your" or nouns.is_person(lead_in[:modal]))
    gains = offers or lead_in.has(cues("lists.gaining"))
    return gains and not lead_in.has(cues("lists.separate_cases"))


def _adds_up(stem: Stem, firsts: Sequence[Phrase], lead_in: Phrase) -> bool:
    """After a bare "if": what it takes to gain something adds up, while each bar is enough."""
    if lead_in.keys[-2:] == ("and", ":") or lead_in.keys[-3:-1] == ("and", "you"):
        return True
    if lead_in.keys[-2:] == ("who", ":"):
        return not lead_in.has(cues("lists.separate_cases"))
    if stem.predicate and stem.predicate.last not in lx.HAVE:
        return False
    # Items that open alike vary one thing, unless all that they share is "the item is".
    openings = {first.keys[: 3 + (first.at(2) in lx.BE)] for first in firsts}
    parallel = len(openings) < len(firsts)
    return _gains(lead_in) and not parallel
