"""A chunk → its statements, sentence by sentence, each read in the light of those before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from nesy_rag.documents.model import Block, Heading, Item
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, Span, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.language.terms import terms_of
from nesy_rag.language.wordings import union
from nesy_rag.synthesis.english.chunks import headings as sections
from nesy_rag.synthesis.english.chunks.passage import (
    LONGEST_SENTENCE,
    Sentence,
    sentences_among,
    sentences_under,
)
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.exceptions import Amendment, amendment_of
from nesy_rag.synthesis.english.conditions.parsing import condition_of, premise
from nesy_rag.synthesis.english.conditions.questions import asked, quoted
from nesy_rag.synthesis.english.conditions.remarks import (
    without_label,
    without_openers,
    without_remarks,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists import labels, lead_ins
from nesy_rag.synthesis.english.lists.combining import with_list
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, Statement, all_of, negated
from nesy_rag.synthesis.english.sentences.compounds import independent_parts, statements_apart
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.definitions import definition_in
from nesy_rag.synthesis.english.sentences.descriptions import described, intended_use
from nesy_rag.synthesis.english.sentences.outcomes import (
    is_entitlement,
    is_offer,
    is_on_offer,
    topic_of,
)
from nesy_rag.synthesis.english.sentences.rules import statements_of
from nesy_rag.synthesis.english.setting import LIST, Setting

# How many statements back an exception can reach.
_REACH = 20
_CONDITIONS = union(cues("doubt.conditions"), prose_cues("doubt.conditions"))


@dataclass
class Reading:
    said: list[Said] = field(default_factory=list)
    definitions: dict[str, Statement] = field(default_factory=dict)
    premise: Condition = ALWAYS
    """The case that the headings limit the section to."""


def read(blocks: Sequence[Block], headings: Sequence[str], setting: Setting) -> Reading:
    titles = [phrase(heading) for heading in headings]
    for prose in (block.prose for block in blocks if isinstance(block, Heading)):
        titles[-1:] = [phrase(prose.text, prose.offsets)]
    titles = [sections.heading_words(title[:LONGEST_SENTENCE]) for title in titles]
    reader = _Reader(setting, titles[-1] if titles else Phrase(), topic_of(headings))
    reader.reading.premise = premise(tuple(filter(None, map(sections.premise_in, titles))), setting)
    reader.read_all(sentences_among(blocks), ALWAYS)
    reader.read_descriptions()
    return reader.reading


class _Reader:
    def __init__(self, setting: Setting, heading: Phrase, topic: str) -> None:
        self.reading = Reading()
        self._setting = setting
        self._heading = heading
        self._topic = topic
        self._discussed = frozenset(terms_of(topic))
        self._mentioned = frozenset[str]()
        self._unread: list[Phrase] = []

    def read_all(self, sentences: Iterable[Sentence], case: Condition) -> None:
        within = case
        for sentence in sentences:
            if len(sentence.words) > LONGEST_SENTENCE:
                self._doubt(sentence.words[:LONGEST_SENTENCE], case)
                sentence = replace(sentence, words=Phrase())
            if sentence.listed:
                self._read_list(sentence.words, sentence.listed, case)
            elif sentence.words.last != "?":
                for part in statements_apart(sentence.words.trimmed()):
                    if not self._read(part, self._setting, within):
                        self._not_understood(part, within)
            within = all_of([case, _asked_case(sentence.words)])

    def _read(self, sentence: Phrase, setting: Setting, case: Condition) -> bool:
        """Whether the sentence was understood."""
        if cues("sentence.illustrations").at(sentence):
            return True
        said = self.reading.said
        words, leaning = self._leaning(sentence)
        words, case = without_remarks(without_openers(words)), all_of([case, leaning])
        if said and (amendment := amendment_of(words, setting, self._imposed)):
            self._amend(amendment)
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
        if cues("sentence.vague").at(sentence):
            statements = [_with_unstated_conditions(each, sentence) for each in statements]
        adds = (
            sentence[:8].has(cues("sentence.additions"))
            or prose_cues("sentence.too").find(words) is not None
        )
        restores = sentence[:8].has(prose_cues("sentence.restoring"))
        said.extend(Said(each, adds, only_restores=restores).within(case) for each in statements)
        offers = (s.outcome for s in statements if s.role == "grants" and is_on_offer(s))
        if offer := next(offers, None):
            self._discussed = frozenset(terms_of(f"{self._topic} {offer}"))
            self._mentioned = frozenset(terms_of(words.text))
        return not all(each.incidental for each in statements)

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

    def _not_understood(self, words: Phrase, case: Condition) -> None:
        """What looks like a condition is asked in its own words, and never dropped."""
        self._unread.append(words)
        if _CONDITIONS.find(words) and not cues("doubt.dismissals").find(words):
            self._doubt(words, case)

    def _doubt(self, words: Phrase, case: Condition) -> None:
        doubt = Statement("", "requires", quoted(words), words.span, tentative=True)
        self.reading.said.append(Said(doubt).within(case))

    def _read_list(self, words: Phrase, listed: Sequence[Item], case: Condition) -> None:
        if lead_ins.lists_references(words):
            return
        said, plain = self.reading.said, []
        if words and not lead_ins.is_completed_by(words, listed):
            if not lead_ins.is_label(words):
                self.read_all([Sentence(words)], case)
                words = Phrase()
        elif lead_ins.opens_case(words):
            case = all_of([case, premise(hedged(words.trimmed()).cases, self._setting)])
            if allowances := lead_ins.allowances(listed):
                self.read_all(map(Sentence, allowances), case)
                return
        elif words:
            *earlier, last = independent_parts(words.trimmed() + LIST)
            self.read_all(map(Sentence, earlier), case)
            before = len(said)
            if self._read(last, with_list(self._setting, last, listed), case):
                return
            plain, said[before:] = said[before:], []
        before = len(said)
        self._read_items(words.trimmed(), listed, case, as_sentences=not plain)
        if all(each.statement.incidental or each.statement.tentative for each in said[before:]):
            said.extend(
                plain or self._named_by_label(words.trimmed() or self._heading, listed, case)
            )

    def _named_by_label(self, label: Phrase, listed: Sequence[Item], case: Condition) -> list[Said]:
        lead_in = labels.as_lead_in(label, listed)
        if lead_in is None:
            return []
        setting = with_list(self._setting, lead_in, listed)
        if self.reading.said and (amendment := amendment_of(lead_in, setting, self._imposed)):
            self._amend(amendment)
            return []
        stated = statements_of(lead_in, setting)
        return [Said(replace(each, incidental=True)).within(case) for each in stated]

    @property
    def _imposed(self) -> str:
        last = self.reading.said[-1].statement
        return last.outcome if last.role == "grants" and not is_offer(last.outcome) else ""

    def _read_items(
        self, label: Phrase, listed: Sequence[Item], case: Condition, *, as_sentences: bool
    ) -> None:
        """No sentence says what the list is. Its label, heading or form may make it conditions."""
        title = label or self._heading
        role = lead_ins.role_of(title, listed)
        rules = [item for item in listed if not role or lead_ins.states_rule(item)]
        if conditions := [item for item in listed if item not in rules] if role else []:
            setting = with_list(self._setting, title + LIST, conditions)
            condition = condition_of(phrase(LIST), replace(setting, required=role == "requires"))
            outcome = lead_ins.outcome_of_label(label, self._topic)
            if role and condition != ALWAYS:
                statement = Statement(outcome, role, condition, title.span)
                self.reading.said.append(Said(statement, adds=title.at(0) == "or").within(case))
        before = len(said := self.reading.said)
        rules = rules if as_sentences else [item for item in rules if lead_ins.states_rule(item)]
        self.read_all((each for item in rules for each in sentences_under(item)), case)
        if all(each.statement.incidental for each in said) and lead_ins.lists_cases(title, listed):
            del said[before:]
            cases = title[title.index(cues("offer.pointing")) or len(title) :][1:] + LIST
            condition = condition_of(cases, with_list(self._setting, "any of" + cases, listed))
            if condition != ALWAYS:
                self.reading.said.append(Said(Statement("", "grants", condition, title.span)))

    def read_descriptions(self) -> None:
        """Where a chunk does not say who gets a thing, it may still say whom or what it is for."""
        said = self.reading.said
        if any(map(_says_who_gets_it, said)):
            return
        sentences = [
            without_remarks(sections.past_label(without_label(words))) for words in self._unread
        ]
        titles = (words[: words.index({LIST}) or 0] or self._heading for words in self._unread)
        groups = (
            (described(words, self._setting, is_answer=sections.admits(title)), words)
            for words, title in zip(sentences, titles, strict=True)
        )
        uses = ((intended_use(words), words) for words in sentences[:1])
        for condition, words in chain(groups, uses):
            if condition != ALWAYS and (span := words.span):
                others = [each for each in said if not _is_read_from(each.statement, span)]
                said[:] = [Said(Statement("", "grants", condition, span, incidental=True)), *others]
                return


def _says_who_gets_it(said: Said) -> bool:
    statement = said.statement
    if statement.tentative or statement.incidental or statement.role == "excludes":
        return False
    is_gained = is_entitlement(statement.outcome) and statement.condition != ALWAYS
    return is_gained or (not statement.outcome and statement.role == "grants")


def _is_read_from(statement: Statement, span: Span) -> bool:
    start, end = statement.quote or (0, 0)
    return statement.incidental and start < span[1] and span[0] < end


def _asked_case(words: Phrase) -> Condition:
    """ "No receipt?" is the case that the next sentence speaks of."""
    if words.at(0) != "no" or words.last != "?" or len(words) < 3:
        return ALWAYS
    thing = words[1:-1] if words.has({"of"}) else nouns.with_article(words[1:-1])
    return negated(asked(said_of_you("have" + thing)))


def _with_unstated_conditions(statement: Statement, sentence: Phrase) -> Statement:
    """ "In some cases you can…" is no yes by itself."""
    if statement.role == "requires" or (not statement.general and not statement.duty):
        return statement
    return replace(
        statement, condition=all_of([statement.condition, quoted(sentence)]), general=True
    )
