"""A list of people as a reply gives it: "7 and 3", "twins aged 4", "7, 3 and others"."""

import re
from datetime import date
from fractions import Fraction

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import FactType, People, Scalar
from nesy_rag.facts.measures import checked, measured
from nesy_rag.facts.wording.vocabulary import form, ideas_of, meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity, quantities_in

MOST_PEOPLE = 50


def people_in_reply(text: str, type: FactType, today: date) -> People:
    if form("nobody").fullmatch(text):
        return People((), complete=True)
    measure = next(((name, of) for name, of in type.attributes if of.kind != "bool"), None)
    members: list[dict[str, Scalar]] = []
    announced = repeats = 0
    text = re.sub(r",(?=\d\d?\b)", ", ", text)
    quantities = quantities_in(text)
    for index, quantity in enumerate(quantities):
        before = text[quantities[index - 1].end if index else 0 : quantity.start]
        following = quantities[index + 1].start if index + 1 < len(quantities) else len(text)
        after = text[quantity.end : following]
        if count := _head_count(quantity, after, text[following:]):
            # "Two 4-year-olds" repeats an age, and "two kids: 4 and 7" announces the list.
            repeats, announced = (count, announced) if after == " " else (0, announced + count)
            continue
        if measure is None:
            break
        value = checked(measured(quantity, measure[1], today), measure[1]).value
        member = {measure[0]: value} if isinstance(value, Scalar) else {}
        own_words = form("list_mark").split(after)[0]
        alike = repeats or int(
            meaning_in("multiples", f"{before.rpartition(',')[2]} {own_words}") or 1
        )
        members += [member | _traits(own_words, type)] * alike
        repeats = 0
    if not members and not announced:
        raise UnclearValueError("list each person, as in “7 and 3”, or answer “none”")
    unnamed: list[dict[str, Scalar]] = [{}] * max(0, announced - len(members))
    # Somebody named with no age ("my wife and our son, 4") is missing from the list.
    unlisted = len(form("persons").findall(text)) > len(members) + bool(announced)
    ageless = mentions("person_with_no_age", text)
    return People((*members, *unnamed), not (mentions("unfinished", text) or unlisted or ageless))


def _head_count(quantity: Quantity, after: str, rest: str) -> int:
    """The two in "two kids" or "two 4-year-olds" counts people."""
    if quantity.kind != "number" or not isinstance(quantity.value, Fraction):
        return 0
    if not (opens("person_noun", after) or after == " "):
        return 0
    if (after == " " and not opens("age_as_noun", rest)) or quantity.value > MOST_PEOPLE:
        raise UnclearValueError("list each person, with commas between them, as in “4, 4, 7”")
    return int(quantity.value)


def _traits(words: str, type: FactType) -> dict[str, Scalar]:
    """The yes/no attributes named beside a person: "7 (disabled)"."""
    said = ideas_of(words)
    return {
        name: not mentions("negators", words)
        for name, of in type.attributes
        if of.kind == "bool" and said & ideas_of(name.replace("_", " "))
    }
