"""Sentences that define a term: '"Eligible employee" means an employee who…'."""

from dataclasses import dataclass

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.parsing import condition_of, kind_of
from nesy_rag.synthesis.english.conditions.references import term_key
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Condition
from nesy_rag.synthesis.english.setting import Setting

LONGEST_TERM = 5


@dataclass(frozen=True, slots=True)
class Definition:
    term: str
    meaning: Phrase
    is_clause: bool = False

    @property
    def outcome(self) -> str:
        term = phrase(self.term)
        person = nouns.is_person(term)
        return f"You are {nouns.a_person(term).text}" if person else f"It counts as {self.term}"

    def condition(self, setting: Setting) -> Condition:
        return (condition_of if self.is_clause else kind_of)(self.meaning, setting)


def definition_in(sentence: Phrase) -> Definition | None:
    sentence = _without_scope(sentence)
    if found := cues("definition.verbs").find(sentence, 1):
        meaning = sentence[found[1] :]
        meaning = meaning[1:] if meaning.at(0) == "that" else meaning
        is_clause = meaning.at(0) in ("you", "your") and clause_of(meaning, Evidence.STRONG)
        return _definition(sentence[: found[0]], meaning, is_clause=bool(is_clause))
    if not sentence.has({"is", "are"}) or not sentence.has({"who", "that", "if", "when"}):
        return None
    parts = hedged(sentence)
    clause = clause_of(parts.main, Evidence.STRONG)
    if not clause or clause.verb not in ("is", "are") or clause.complement.at(0) == "not":
        return None
    meaning = clause.complement
    if len(parts.cases) == 1 and meaning.at(0) in ("a", "an", "considered") and not parts.unless:
        term = meaning[1:] if meaning.at(0) == "considered" else meaning
        return _definition(term, parts.cases[0], is_clause=True)
    explains = meaning.has({"who", "that"}) and (nouns.is_person(meaning) or meaning.at(0) == "one")
    opens_term = clause.subject.at(0) in ("a", "an", '"') or nouns.is_person(clause.subject)
    if explains and opens_term and clause.subject.at(0) not in lx.DEFINITE:
        return _definition(clause.subject, sentence[len(clause.subject) + 1 :])
    return None


def _without_scope(sentence: Phrase) -> Phrase:
    """ "In this policy, …"."""
    comma = sentence.index({","})
    scoped = sentence.at(0) in ("in", "for", "under") and comma is not None
    return sentence[(comma or 0) + 1 :] if scoped else sentence


def _definition(term: Phrase, meaning: Phrase, *, is_clause: bool = False) -> Definition | None:
    term = term[2:] if term.keys[:2] == ("the", "term") else term
    key = term_key(term)
    vague = any(
        lx.is_auxiliary(word) or word in lx.RELATIVES or word in lx.PRONOUNS for word in key
    )
    if not 0 < len(key) <= LONGEST_TERM or vague or key == ("this",) or not meaning.trimmed():
        return None
    return Definition(" ".join(key), meaning, is_clause)
