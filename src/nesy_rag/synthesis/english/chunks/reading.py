"""A chunk → its statements: those of its sentences, and those of its lists."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nesy_rag.documents.model import Block, Heading, Item
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.chunks import headings as sections
from nesy_rag.synthesis.english.chunks.describing import with_description
from nesy_rag.synthesis.english.chunks.passage import (
    LONGEST_SENTENCE,
    Sentence,
    sentences_among,
    sentences_under,
)
from nesy_rag.synthesis.english.chunks.rejoining import rejoined
from nesy_rag.synthesis.english.chunks.running import Reading, RunningText
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.parsing import condition_of, premise
from nesy_rag.synthesis.english.conditions.questions import asked
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists import labels, lead_ins
from nesy_rag.synthesis.english.lists.combining import with_list
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Statement, all_of, negated
from nesy_rag.synthesis.english.sentences.compounds import independent_parts, statements_apart
from nesy_rag.synthesis.english.sentences.outcomes import (
    topic_of,
)
from nesy_rag.synthesis.english.sentences.rules import statements_of
from nesy_rag.synthesis.english.setting import LIST, Setting


def read(blocks: Sequence[Block], headings: Sequence[str], setting: Setting) -> Reading:
    titles = [phrase(heading) for heading in headings]
    for prose in (block.prose for block in blocks if isinstance(block, Heading)):
        titles[-1:] = [phrase(prose.text, prose.offsets)]
    titles = [sections.heading_words(title[:LONGEST_SENTENCE]) for title in titles]
    heading = titles[-1] if titles else Phrase()
    reading = Reading(
        premise=premise(tuple(filter(None, map(sections.premise_in, titles))), setting)
    )
    reader = _Reader(reading, setting, heading, topic_of(headings))
    reader.read_all(sentences_among(blocks), ALWAYS)
    reading.said = with_description(reading.said, reader.text.unread, heading, setting)
    return reading


class _Reader:
    def __init__(self, reading: Reading, setting: Setting, heading: Phrase, topic: str) -> None:
        self.text = RunningText(reading, topic)
        self._said = reading.said
        self._setting = setting
        self._heading = heading
        self._topic = topic

    def read_all(self, sentences: Iterable[Sentence], case: Condition) -> None:
        within = case
        for sentence in rejoined(sentences):
            if len(sentence.words) > LONGEST_SENTENCE:
                self.text.doubt(sentence.words[:LONGEST_SENTENCE], case)
                sentence = replace(sentence, words=Phrase())
            if sentence.listed:
                self._read_list(sentence.words, sentence.listed, case)
            elif sentence.words.last == LIST and sentence.words.trimmed().last in lx.MODALS:
                # What it leads into is not there, or is not marked as a list.
                self.text.doubt(sentence.words, case)
            elif sentence.words.last != "?":
                for part in statements_apart(sentence.words.trimmed()):
                    if not self.text.read(part, self._setting, within):
                        self.text.not_understood(part, within)
            within = all_of([case, _asked_case(sentence.words)])

    def _read_list(self, words: Phrase, listed: Sequence[Item], case: Condition) -> None:
        if lead_ins.lists_references(words):
            return
        excepting = lead_ins.as_exception(words, listed)
        if excepting and self.text.amends(excepting, with_list(self._setting, excepting, listed)):
            return
        said, plain = self._said, []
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
            if self.text.read(last, with_list(self._setting, last, listed), case):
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
        if self.text.amends(lead_in, setting):
            return []
        stated = statements_of(lead_in, setting)
        return [Said(replace(each, incidental=True)).within(case) for each in stated]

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
                self._said.append(Said(statement, adds=title.at(0) == "or").within(case))
        before = len(said := self._said)
        rules = rules if as_sentences else [item for item in rules if lead_ins.states_rule(item)]
        self.read_all((each for item in rules for each in sentences_under(item)), case)
        if all(each.statement.incidental for each in said) and lead_ins.lists_cases(title, listed):
            del said[before:]
            cases = title[title.index(cues("offer.pointing")) or len(title) :][1:] + LIST
            condition = condition_of(cases, with_list(self._setting, "any of" + cases, listed))
            if condition != ALWAYS:
                self._said.append(Said(Statement("", "grants", condition, title.span)))


def _asked_case(words: Phrase) -> Condition:
    """ "No receipt?" is the case that the next sentence speaks of."""
    if words.at(0) != "no" or words.last != "?" or len(words) < 3:
        return ALWAYS
    thing = words[1:-1] if words.has({"of"}) else nouns.with_article(words[1:-1])
    return negated(asked(said_of_you("have" + thing)))
