"""Short, meaningful Prolog names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from nesy_rag.language import lexicon as lx
from nesy_rag.prolog.checker import is_reserved
from nesy_rag.synthesis.english.logic import Fact, Statement

_MOST_WORDS = 5
_LONGEST_WORD = 24
_FILLERS = frozenset({"be", "been", "many", "much", "true", "case"})


def name_of(text: str, *, fallback: str, most: int = _MOST_WORDS) -> str:
    """The text's first content words."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\([^()]*\)|'s\b|[.,]", "", text.lower()))
    words = re.findall(r"[a-z0-9]+", plain.encode("ascii", "ignore").decode())
    content = [
        word[:_LONGEST_WORD]
        for word in words
        if not (lx.is_function_word(word) or lx.is_auxiliary(word) or word in _FILLERS)
    ]
    name = "_".join(content[:most])
    return name if name[:1].isalpha() else "_".join(filter(None, (fallback, name)))


def fact_name(fact: Fact) -> str:
    """People type these after `--fact`, so the common ones are the obvious ones."""
    question, kind = fact.question, fact.type
    name = name_of(question, fallback="fact")
    if kind.kind == "age":
        return "_".join([*name.split("_")[1:], "age"])
    if kind.kind == "people":
        return "children" if "children" in question else "household"
    if kind.kind == "date":
        return "birth_date" if name == "born" else f"{name}_date"
    if kind.kind == "money":
        return name.removesuffix(f"_{kind.period}") if "_" in name else name
    opening = question.partition(" you ")[0].lower()
    if opening == "do" and question.startswith("Do you have"):
        return f"has_{name}"
    return f"is_{name}" if opening == "are" else name


def claim_name(statement: Statement) -> str:
    name = name_of(statement.outcome, fallback="outcome", most=4)
    granted = "must" if statement.duty else "is" if name.startswith("eligible") else "can"
    barred = "exempt_from" if statement.duty else "barred_from"
    if statement.role in ("requires", "excludes"):
        name = name.removeprefix("eligible_")
    prefixes = {"grants": granted, "requires": "needed_for", "excludes": barred, "defines": "is"}
    return f"{prefixes[statement.role]}_{name}"


class Names:
    """The predicate names of one module, each given out once."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._numbers: Counter[str] = Counter()

    def fresh(self, wanted: str) -> str:
        base = name = f"the_{wanted}" if is_reserved(wanted) else wanted
        while name in self._taken:
            self._numbers[base] += 1
            name = f"{base}_{self._numbers[base] + 1}"
        self._taken.add(name)
        return name
