"""A clause, cut around the one amount that it compares."""

from dataclasses import dataclass, replace

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import Quantity
from nesy_rag.language.rewording import question
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Compare, Fact


@dataclass(frozen=True, slots=True)
class Measured:
    clause: Clause
    before: Phrase
    amount: Quantity
    after: Phrase

    @property
    def bare(self) -> Clause:
        return replace(self.clause, predicate=self.before)

    @property
    def is_copular(self) -> bool:
        """Nothing but "is" or "exceeds" stands between the subject and the amount."""
        verb = self.before[self.clause.verb_index :]
        return verb.keys in ((), ("does",), ("do",)) or cues("measure.verbs").is_all_of(verb)

    def compared(self, words: Phrase, kind: FactType) -> Compare:
        return Compare(Fact(question(words), kind), self.amount.tests, self.clause.whole.span)


def is_object(found: Measured) -> bool:
    """The amount comes straight after the verb."""
    last = found.before.last
    verbs = len(found.before) - found.clause.verb_index
    is_verb = lx.is_auxiliary(last) or any(tag.startswith("VB") for tag in lx.tags(last))
    return is_verb and 0 < verbs <= 1 + found.clause.has_auxiliary
