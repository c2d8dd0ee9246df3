"""Which facts of different modules are one fact. Asking twice is better than a wrong merge."""

import re
from functools import lru_cache

from nesy_rag.core.modules import DynamicFact
from nesy_rag.language.cues import any_of, cue_file

_OF_THE_PERSON = re.compile(r"\byour?\b", re.IGNORECASE)
_THE_THING = re.compile(r"\b[Tt]he [a-z]")


def meaning_of(fact: DynamicFact, document: str) -> tuple[str, str, str]:
    """Equal for two facts only if they mean the same: where it holds, the type, the question."""
    question, reach = _reach(fact.question)
    within = {"module": fact.id, "document": document, "anywhere": ""}
    return within["module" if fact.verbatim else reach], str(fact.type), question


def measure_of(fact: DynamicFact, meaning: tuple[str, str, str]) -> tuple[str, ...] | None:
    """Equal for two amounts of money, or two durations, that differ only in period or unit."""
    unit = fact.type.unit or fact.type.period
    if unit in (None, "once"):
        return None
    within, _, question = meaning
    unit_words = any_of(cue_file(__package__, "sameness.toml")["units"].get(unit, [unit]))
    return within, fact.type.kind, *re.sub(unit_words, "", question).split()


@lru_cache(maxsize=4096)
def _reach(question: str) -> tuple[str, str]:
    cues = cue_file(__package__, "sameness.toml")
    words = re.findall(r"[\w$£€%<>=+]+", question.casefold())
    if any(word in cues["passage"] for word in words):
        reach = "module"
    elif (
        not _OF_THE_PERSON.search(question)
        or _THE_THING.search(question)
        or any(word.startswith(tuple(cues["document"])) for word in words)
    ):
        reach = "document"
    else:
        reach = "anywhere"
    return " ".join(words), reach
