"""The words of a question that a passage must speak to."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby
from operator import mul

from nesy_rag.language.terms import terms_of, terms_of_word, words_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms, topic_words
from nesy_rag.retrieval.names import is_acronym
from nesy_rag.retrieval.question_form import sentences
from nesy_rag.retrieval.vocabulary import Vocabulary

_MOST_WORDS = 12
_COMMON_WEIGHT = 0.35
_PARAPHRASE_WEIGHT = 0.7


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    term: str
    is_name: bool
    weight: float
    paraphrases: tuple[Terms, ...]


@dataclass(frozen=True, slots=True)
class Topic:
    words: tuple[Word, ...]
    names: tuple[Terms, ...]
    """Each run of capitalised words."""

    @property
    def terms(self) -> Terms:
        return tuple(word.term for word in self.words)

    @property
    def weight(self) -> float:
        return sum(word.weight for word in self.words)


class Lookup:
    """A topic's words, in each of the ways that one document may write them."""

    def __init__(self, topic: Topic, vocabulary: Vocabulary) -> None:
        self._words = topic.words
        terms = topic.terms
        self._spellings = [vocabulary.spellings(term) for term in terms]
        for start, end in combinations(range(len(terms) + 1), 2):
            if end - start > 1 and (short := vocabulary.short_form(terms[start:end])):
                for spellings in self._spellings[start:end]:
                    spellings.append((short,))
        self._telling = [word.weight * vocabulary.rarity(word.term) for word in topic.words]
        self.spelled = {term for ways in self._spellings for way in ways for term in way}
        paraphrased = (term for word in topic.words for way in word.paraphrases for term in way)
        self._said = self.spelled.union(paraphrased)

    def found(self, terms: Container[str]) -> list[float]:
        """For each word: 1 if it is among the terms, less if a paraphrase is, and otherwise 0."""

        def holds(ways: Iterable[Terms]) -> bool:
            return any(all(term in terms for term in way) for way in ways)

        return [
            1.0 if holds(spellings) else _PARAPHRASE_WEIGHT * holds(word.paraphrases)
            for word, spellings in zip(self._words, self._spellings, strict=True)
        ]

    def share_found(self, terms: Container[str]) -> float:
        """How much of the question is among the terms. A word all over the document counts little."""
        found = sum(map(mul, self._telling, self.found(terms)))
        return found / sum(self._telling) if self._telling else 0.0

    def share_said(self, terms: Terms) -> float:
        """How much of a name the question says."""
        return sum(term in self._said for term in terms) / max(len(terms), 1)


def topic_of(question: str) -> Topic:
    written = words_of(question)
    spoken = f" {' '.join(written).lower()} "
    names = _names(question)
    words: dict[str, Word] = {}
    for text in topic_words(question):
        is_name = text in names
        for term in _parts(text):
            is_common = not is_name and (term in cues.terms("wording.common") or term.isdigit())
            paraphrases = () if is_name else _paraphrases(term, spoken)
            weight = _COMMON_WEIGHT if is_common else 1.0
            words.setdefault(term, Word(text, term, is_name, weight, paraphrases))
    runs = (run for is_name, run in groupby(written, names.__contains__) if is_name)
    return Topic(
        tuple(words.values())[-_MOST_WORDS:], tuple(terms_of(" ".join(run)) for run in runs)
    )


def _names(question: str) -> set[str]:
    """Capitals tell a name only inside a sentence, and only where not every word has one."""
    if not any(word.islower() for word in words_of(question)):
        return set()
    return {
        word
        for sentence in sentences(question)
        for at, word in enumerate(words_of(sentence))
        if (is_acronym(word) or (at and word[0].isupper())) and terms_of_word(word)
    }


def _paraphrases(term: str, question: str) -> tuple[Terms, ...]:
    return tuple(
        other
        for phrase, others in _phrases_by_term().get(term, ())
        if " " not in phrase or f" {phrase} " in question
        for other in others
    )


@cache
def _phrases_by_term() -> Mapping[str, list[tuple[str, list[Terms]]]]:
    found = defaultdict(list)
    for group in cues.table("paraphrases")["groups"]:
        phrases = group.split(", ")
        for phrase in phrases:
            others = [terms_of(other) for other in phrases if other != phrase]
            for term in terms_of(phrase):
                found[term].append((phrase, others))
    return found


def _parts(word: str) -> Terms:
    """A number and a letter are apart whether or not they are written so: "4H" and "4-H"."""
    if word[:-1].isdigit() and word[-1].isalpha():
        return terms_of(f"{word[:-1]} {word[-1]}")
    return terms_of_word(word)
