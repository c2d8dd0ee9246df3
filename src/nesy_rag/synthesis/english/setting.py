"""What the words of a condition may point at, beyond their own sentence."""

from collections.abc import Callable
from dataclasses import dataclass

from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.compiler import Reference
from nesy_rag.synthesis.english.logic import Condition, Fact, Rows

# Stands at the end of a lead-in for the list that completes it.
LIST = ":"


@dataclass(frozen=True, slots=True)
class LimitTable:
    """A table that gives an amount of money for each value of one fact."""

    table: Rows
    key: Fact
    heading: Phrase
    currency: str


@dataclass(frozen=True, slots=True)
class Setting:
    references: tuple[Reference, ...] = ()
    limits: tuple[LimitTable, ...] = ()
    listed: Callable[[Clause | Phrase, "Setting"], Condition] | None = None
    """Reads the list under the sentence, given the words that lead into it."""
    items: tuple[Phrase, ...] = ()
    """The first sentence of each item of that list."""
    items_are_cases: bool = False
    """They open with "if" or "when"."""
    they: Phrase | None = None
    """Whom the rule is about, where that is "you" or "your child"."""
    discussed: frozenset[str] = frozenset()
    """The terms of the headings, and of what the chunk has offered so far."""
    mentioned: frozenset[str] = frozenset()
    """The terms of the last sentence that offered something."""
    is_of_things: bool = False
    """The rule's subject is no person, so that "when loaded" is not said of the reader."""
    is_an_answer: bool = False
    """The text was retrieved as an answer, so whatever it singles out is a rule."""
    required: bool = False
    """The words state what must be so, and not one of the cases in which something follows."""
