"""Whether a list asks for all of its items, or for any one."""

from collections import Counter
from collections.abc import Sequence

from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.items import Form, Stem, form_of
from nesy_rag.synthesis.english.setting import Setting


def wants_all(
    own: Phrase,
    lead_in: Phrase,
    stem: Stem,
    lasts: Sequence[Phrase],
    firsts: Sequence[Phrase],
    setting: Setting,
) -> bool:
    """By the lead-in's words, then the items' conjunctions, then what such lists mostly are.

    `own` is the clause of the lead-in that the list completes.
    """
    criteria = own.has(cues("lists.criteria"))
    if cues("lists.all").find(own) or (criteria and own.has({"all"})):
        return True
    examples = cues("lists.open").before(lead_in.trimmed()) is not None
    if cues("lists.any").find(own if len(own) > 1 else lead_in) or (examples and not criteria):
        return False
    joints = {last.trimmed().last for last in lasts} | {first.at(0) for first in firsts[1:]}
    if joints & {"or", "and/or"}:
        return False
    if "and" in joints and (setting.required or stem.subject.keys != ("it",)):
        return True
    if criteria:
        return not own.has({"situations", "circumstances", "ways"})
    forms = [form_of(first) for first in firsts]
    if setting.required:
        last = stem.predicate.last
        kinds = (last in lx.PREPOSITIONS and last != "to") or last in ("a", "an")
        nouns_only = len(forms) > 1 and all(form in (Form.PERSON, Form.THING) for form in forms)
        return not (kinds or (nouns_only and (last in lx.BE or Form.THING not in forms)))
    if _tests_different_things(firsts) and _gains(lead_in):
        return True
    names = forms.count(Form.THING) + forms.count(Form.PERSON) > len(forms) / 2
    return (not names or stem.predicate.last in lx.HAVE) and _adds_up(stem, firsts, lead_in)


def _tests_different_things(firsts: Sequence[Phrase]) -> bool:
    """Alternatives vary one thing. An age beside a place or an income is one test among several."""
    tested = Counter(filter(None, map(_what_it_tests, firsts)))
    return len(tested) > 1 or (set(tested.values()) == {1} and bool(tested.keys() - {"denial"}))


def _what_it_tests(item: Phrase) -> str:
    if item.has(cues("lists.residence")):
        return "residence"
    if item.has(cues("measure.incomes")) and item.has(cues("lists.levels")):
        return "income"
    if any(each.kind == "age" for each in quantities_in(item.text)):
        return "age"
    return "denial" if item[:3].has({"not"}) else ""


def _gains(lead_in: Phrase) -> bool:
    return lead_in.has(cues("lists.gaining")) and not lead_in.has(cues("lists.separate_cases"))


def _adds_up(stem: Stem, firsts: Sequence[Phrase], lead_in: Phrase) -> bool:
    """After a bare "if": what it takes to gain something adds up, while each bar is enough."""
    if lead_in.keys[-2:] == ("and", ":") or lead_in.keys[-3:-1] == ("and", "you"):
        return True
    if lead_in.keys[-2:] == ("who", ":"):
        return not lead_in.has(cues("lists.separate_cases"))
    if stem.predicate and stem.predicate.last not in lx.HAVE:
        return False
    parallel = len({first.keys[:3] for first in firsts}) < len(firsts)
    return _gains(lead_in) and not parallel
