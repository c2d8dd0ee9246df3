"""One sentence after another, each read in the light of those before it."""

from dataclasses import dataclass, field, replace

from nesy_rag.language.phrases import Phrase
from nesy_rag.language.terms import terms_of
from nesy_rag.language.wordings import union
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.exceptions import Amendment, amendment_of
from nesy_rag.synthesis.english.conditions.questions import quoted
from nesy_rag.synthesis.english.conditions.remarks import (
    closing_remark,
    without_openers,
    without_remarks,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, Statement, all_of, negated
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.definitions import definition_in
from nesy_rag.synthesis.english.sentences.outcomes import (
    is_offer,
    is_on_offer,
)
from nesy_rag.synthesis.english.sentences.rules import statements_of
from nesy_rag.synthesis.english.setting import Setting

# How many statements back an exception can reach.
_REACH = 20
_CONDITIONS = union(cues("doubt.conditions"), prose_cues("doubt.conditions"))


@dataclass
class Reading:
    said: list[Said] = field(default_factory=list)
    definitions: dict[str, Statement] = field(default_factory=dict)
    premise: Condition = ALWAYS
    """The case that the headings limit the section to."""


class RunningText:
    def __init__(self, reading: Reading, topic: str) -> None:
        self.reading = reading
        self.unread: list[Phrase] = []
        self._topic = topic
        self._discussed = frozenset(terms_of(topic))
        self._mentioned = frozenset[str]()

    def read(self, sentence: Phrase, setting: Setting, case: Condition) -> bool:
        """Whether the sentence was understood."""
        if cues("sentence.illustrations").at(sentence):
            return True
        said = self.reading.said
        words, leaning = self._leaning(sentence)
        remark = closing_remark(words)
        words, case = without_remarks(without_openers(words)), all_of([case, leaning])
        is_after_a_doubt = bool(said) and all(each.statement.tentative for each in said)
        if self.amends(words, setting) and not is_after_a_doubt:
            return True
        if definition := definition_in(words):
            meaning = definition.condition(setting)
            statement = Statement(definition.term, "defines", meaning, words.span)
            self.reading.definitions.setdefault(definition.term, statement)
            if not definition.is_clause:
                said.append(Said(replace(statement, outcome=definition.outcome, role="grants")))
                return True
        statements = statements_of(
            words, replace(setting, discussed=self._discussed, mentioned=self._mentioned)
        )
        if said and cues("sentence.extending").is_all_of(hedged(words).main):
            statements = [_on_the_same(each, said[-1].statement) for each in statements]
        if leaning != ALWAYS and cues("sentence.otherwise").at(sentence):
            statements = list(map(_as_the_other_way, statements))
        is_for_most = words.at(0) == "most" and all(s.condition == ALWAYS for s in statements)
        if is_for_most or cues("sentence.vague").at(sentence):
            statements = [_with_unstated_conditions(each, sentence) for each in statements]
        adds = (
            sentence[:8].has(cues("sentence.additions"))
            or prose_cues("sentence.too").find(words) is not None
        )
        restores = sentence[:8].has(prose_cues("sentence.restoring"))
        said.extend(Said(each, adds, only_restores=restores).within(case) for each in statements)
        if statements and remark:
            self.amends(remark, setting)
        offers = (s.outcome for s in statements if s.role == "grants" and is_on_offer(s))
        if offer := next(offers, None):
            self._discussed = frozenset(terms_of(f"{self._topic} {offer}"))
            self._mentioned = frozenset(terms_of(words.text))
        return not all(each.incidental for each in statements)

    def amends(self, words: Phrase, setting: Setting) -> bool:
        """Whether the words make an exception to what came before, which is then made."""
        amendment = amendment_of(words, setting, self._imposed) if self.reading.said else None
        if amendment:
            self._amend(amendment)
        return amendment is not None

    @property
    def _imposed(self) -> str:
        last = self.reading.said[-1].statement
        return last.outcome if last.role == "grants" and not is_offer(last.outcome) else ""

    def _amend(self, amendment: Amendment) -> None:
        """Every statement of the sentence before, or any that has the requirement it names."""
        said = self.reading.said
        quote = said[-1].statement.quote
        for index in range(max(0, len(said) - _REACH), len(said)):
            statement = said[index].statement
            if statement.role != "excludes" if amendment.about else statement.quote == quote:
                said[index] = said[index].amended(amendment)

    def _leaning(self, sentence: Phrase) -> tuple[Phrase, Condition]:
        """ "Otherwise" and "if so" stand for the condition of the sentence before."""
        other = cues("sentence.otherwise").after(sentence)
        rest = other if other is not None else cues("sentence.likewise").after(sentence)
        if rest is None:
            return sentence, ALWAYS
        rest = rest.trimmed({","})
        before = self.reading.said[-1].statement if self.reading.said else None
        if before and before.role != "requires" and before.condition != ALWAYS:
            case = Nested("earlier_case", before.condition, before.quote)
            return rest, case if other is None else negated(case)
        in_heading = self.reading.premise != ALWAYS
        stands_alone = in_heading or not hedged(rest).is_plain or sentence.at(0) != "if"
        return rest, ALWAYS if stands_alone else quoted(sentence)

    def not_understood(self, words: Phrase, case: Condition) -> None:
        """What looks like a condition is asked in its own words, and never dropped."""
        self.unread.append(words)
        if _CONDITIONS.find(words) and not cues("doubt.dismissals").find(words):
            self.doubt(words, case)

    def doubt(self, words: Phrase, case: Condition) -> None:
        doubt = Statement("", "requires", quoted(words), words.span, tentative=True)
        self.reading.said.append(Said(doubt).within(case))


def _as_the_other_way(statement: Statement) -> Statement:
    """ "Otherwise you must be a pilot" lets pilots in."""
    is_bare = statement.role == "requires" and not (statement.outcome or statement.tentative)
    return replace(statement, role="grants") if is_bare else statement


def _on_the_same(statement: Statement, before: Statement) -> Statement:
    """ "This also applies if…" is one more case of the statement before it."""
    if before.role == "requires" or (before.role, statement.role) == ("excludes", "requires"):
        return statement
    role = "requires" if statement.role == "requires" else before.role
    return replace(
        before, role=role, condition=statement.condition, quote=statement.quote, general=False
    )


def _with_unstated_conditions(statement: Statement, sentence: Phrase) -> Statement:
    """ "In some cases you can…" is no yes by itself."""
    if statement.role == "requires" or (not statement.general and not statement.duty):
        return statement
    return replace(
        statement, condition=all_of([statement.condition, quoted(sentence)]), general=True
    )
