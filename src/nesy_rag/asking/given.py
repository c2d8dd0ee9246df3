"""The facts that a case states outright."""

from collections.abc import Mapping
from difflib import get_close_matches

from pydantic import JsonValue

from nesy_rag.asking.inquiry import Inquiry
from nesy_rag.asking.sameness import meaning_of
from nesy_rag.core.answers import Answer
from nesy_rag.core.errors import CaseError, UnclearValueError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.facts.values import read_value
from nesy_rag.store.store import Store


def given_answers(given: Mapping[str, JsonValue], inquiry: Inquiry, store: Store) -> list[Answer]:
    """A fact of other rules is passed over, but a name that no rule has is a mistake."""
    answers = []
    for key, raw in given.items():
        if fact := _named(key, inquiry) or _named_elsewhere(key, inquiry, store):
            try:
                read = read_value(raw, fact.type, inquiry.today, fact.question)
            except UnclearValueError as error:
                raise UnclearValueError(f"{fact.name}: {error}") from None
            answers.append(Answer(fact.id, read.value, "facts", since=read.since))
    return answers


def _named(key: str, inquiry: Inquiry) -> DynamicFact | None:
    if key in inquiry.facts:
        return inquiry.facts[key]
    named = {fact.id: fact for id, fact in inquiry.facts.items() if id.partition(":")[2] == key}
    if len(named) > 1:
        raise CaseError(f"the fact {key} is ambiguous: say {' or '.join(named)}")
    return next(iter(named.values()), None)


def _named_elsewhere(key: str, inquiry: Inquiry, store: Store) -> DynamicFact | None:
    """The fact here that means the same as the fact of another module, if there is one."""
    module, _, name = key.rpartition(":")
    if not module and store.declares_fact(name):
        return None
    document = store.with_module(module)
    for fact in document.module_by_name[module].module.facts if document else ():
        if document and fact.name == name:
            meaning = meaning_of(fact, document.name)
            same = (inquiry.facts[id] for id, its in inquiry.meanings.items() if its == meaning)
            return next(same, None)
    names = [fact.name for fact in inquiry.facts.values()]
    known = ", ".join(dict.fromkeys(get_close_matches(name, names, n=8, cutoff=0))) or "none"
    raise CaseError(f"no rule has a fact {key}. The nearest for this question: {known}")
