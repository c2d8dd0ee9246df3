"""A chunk → its statements, sentence by sentence, each read in the light of those before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nesy_rag.documents.model import Block, Heading, Item
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english import headings as sections
from nesy_rag.synthesis.english import items
from nesy_rag.synthesis.english.conditionals import hedged
from nesy_rag.synthesis.english.conditions import condition_of, kind_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.definitions import definition_in
from nesy_rag.synthesis.english.exceptions import amendment_of
from nesy_rag.synthesis.english.items import Form
from nesy_rag.synthesis.english.lists import pointer_in, with_list
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Statement, all_of
from nesy_rag.synthesis.english.modality import Mood, modality_of
from nesy_rag.synthesis.english.offers import described_offer
from nesy_rag.synthesis.english.passage import (
    LONGEST_SENTENCE,
    Sentence,
    sentences_among,
    sentences_under,
)
from nesy_rag.synthesis.english.questions import quoted
from nesy_rag.synthesis.english.remarks import without_openers, without_remarks
from nesy_rag.synthesis.english.rules import Frame, of_offer, statements_of
from nesy_rag.synthesis.english.said import Said
from nesy_rag.synthesis.english.setting import LIST, Setting


@dataclass
class Reading:
    said: list[Said] = field(default_factory=list)
    definitions: dict[str, Statement] = field(default_factory=dict)
    unread: list[Phrase] = field(default_factory=list)
    premise: Condition = ALWAYS
    """The case that the headings limit the section to."""


def read(blocks: Sequence[Block], headings: Sequence[str], setting: Setting) -> Reading:
    own = [b.prose for b in blocks if isinstance(b, Heading)]
    titles = [phrase(heading) for heading in headings]
    for prose in own:
        titles = [t for t in titles if t.text != prose.text] + [phrase(prose.text, prose.offsets)]
    titles = [sections.heading_words(title) for title in titles]
    premises = filter(None, map(sections.premise_in, titles))
    reader = _Reader(setting, titles[-1] if titles else Phrase())
    reader.reading.premise = all_of(condition_of(words, setting) for words in premises)
    reader.read_all(sentences_among(blocks), ALWAYS)
    if not reader.reading.said:
        reader.read_descriptions()
    return reader.reading


class _Reader:
    def __init__(self, setting: Setting, heading: Phrase) -> None:
        self.setting = setting
        self.heading = heading
        self.reading = Reading()
        self.announced: Phrase | None = None
        """A lead-in whose list comes after another line."""

    def read_all(self, sentences: Iterable[Sentence], case: Condition) -> None:
        for sentence in sentences:
            if len(sentence.words) > LONGEST_SENTENCE:
                self.reading.unread.append(sentence.words)
            elif sentence.listed:
                self._read_list(sentence, case)
            elif not self._read(sentence.words.trimmed({".", ":", "!"}), self.setting, case):
                self.reading.unread.append(sentence.words)

    def _read(self, sentence: Phrase, setting: Setting, case: Condition) -> bool:
        """Whether the sentence was understood."""
        if sentence.last == "?" or cues("sentence.illustrations").at(sentence):
            return True
        words = without_remarks(without_openers(sentence))
        said = self.reading.said
        if said and (amendment := amendment_of(words, setting)):
            said[-1] = said[-1].amended(amendment)
            return True
        definition = definition_in(words)
        if definition:
            meaning = Statement(
                definition.term, "defines", definition.condition(setting), words.span
            )
            self.reading.definitions.setdefault(definition.term, meaning)
            if not definition.is_clause:
                return True
        statements = statements_of(words, setting)
        adds = sentence[:8].has(cues("sentence.additions"))
        said.extend(Said(each, adds).within(case) for each in statements)
        return bool(statements)

    def _read_list(self, sentence: Sentence, case: Condition) -> None:
        words, listed = sentence.words, sentence.listed
        if items.is_reference_list(words):
            return
        announces = words.last == LIST or pointer_in(words) is not None
        if words and not announces and words.last in ".?!":
            self.read_all([Sentence(words)], case)
            words = Phrase()
        lead_in = words.trimmed() + LIST
        if words and self._opens_case(lead_in, listed):
            group = self._case_of(words)
            self.read_all((s for i in listed for s in sentences_under(i)), all_of([case, group]))
        elif not (words and self._read(lead_in, with_list(self.setting, lead_in, listed), case)):
            self._read_unled(lead_in, listed, case)

    def _opens_case(self, lead_in: Phrase, listed: Sequence[Item]) -> bool:
        """ "If you are abroad:" over a list of rules."""
        parts = hedged(lead_in)
        return not parts.main and bool(parts.cases) and any(map(_states_rule, listed))

    def _case_of(self, words: Phrase) -> Condition:
        return all_of(condition_of(case, self.setting) for case in hedged(words.trimmed()).cases)

    def _read_unled(self, lead_in: Phrase, listed: Sequence[Item], case: Condition) -> None:
        """A list whose lead-in says nothing: its heading or its form may make it conditions."""
        forms = [items.form_of(phrase(item.prose.text)) for item in listed]
        title = lead_in.trimmed() or self.heading
        barring, asking = sections.bars(title), forms.count(Form.QUESTION) > len(forms) / 2
        conditions = barring or asking or sections.admits(title)
        if not conditions or any(map(_states_rule, listed)):
            for item, form in zip(listed, forms, strict=True):
                if barring and form is Form.PERSON:
                    self._add_list("excludes", lead_in, [item], case)
                else:
                    self.read_all(sentences_under(item), case)
        else:
            self._add_list("excludes" if barring else "requires", lead_in, listed, case)

    def _add_list(
        self, role: str, lead_in: Phrase, listed: Sequence[Item], case: Condition
    ) -> None:
        setting = replace(with_list(self.setting, lead_in, listed), required=role == "requires")
        condition = condition_of(phrase(LIST), setting)
        label = lead_in.trimmed()
        outcome = ""
        if label.at(0) == "for" and not nouns.is_person(label[1:]):
            outcome = f"You are eligible for {label[1:].trimmed({'only'}).text}"
        if condition != ALWAYS:
            quote = lead_in.span or self.heading.span
            statement = Statement(
                outcome, "requires" if role == "requires" else "excludes", condition, quote
            )
            self.reading.said.append(Said(statement).within(case))

    def read_descriptions(self) -> None:
        """Where a chunk states no rule outright, it may still say whom its subject is for."""
        for words in self.reading.unread:
            words = without_remarks(words[:LONGEST_SENTENCE])
            frame = Frame(ALWAYS, ALWAYS, ALWAYS, words.span, self.setting)
            clause = clause_of(words, Evidence.FAIR)
            if clause and (offer := described_offer(clause)):
                self.reading.said.extend(
                    map(Said, of_offer(replace(offer, thing=phrase("it")), frame))
                )
            elif not clause and nouns.is_person(words) and words.has({"who", "with", "of"}):
                group = kind_of(words, self.setting)
                self.reading.said.append(Said(Statement("", "grants", group, words.span)))


def _states_rule(item: Item) -> bool:
    """Whether an item is a sentence with a modal verb of its own."""
    words = phrase(item.prose.text)[:LONGEST_SENTENCE]
    if items.form_of(words) is not Form.CLAUSE:
        return False
    clause = clause_of(hedged(words).main, Evidence.STRONG)
    return clause is not None and modality_of(clause).mood not in (Mood.IS, Mood.IS_NOT)


def doubts(unread: Iterable[Phrase]) -> list[Statement]:
    """Sentences that no rule covers and that look like conditions."""
    return [
        Statement("", "requires", quoted(words[:LONGEST_SENTENCE]), words.span)
        for words in unread
        if cues("doubt.conditions").find(words) and not cues("doubt.dismissals").find(words)
    ]
