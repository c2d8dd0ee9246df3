"""The words of a question that a passage must speak to."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, pairwise
from operator import mul

from nesy_rag.language.terms import is_unspaced, terms_of, terms_of_word, words_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms, topic_words
from nesy_rag.retrieval.names import is_acronym
from nesy_rag.retrieval.question_form import is_english, sentences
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
    is_incidental: bool
    is_verb: bool
    """It follows "I" or "we"."""


@dataclass(frozen=True, slots=True)
class Topic:
    words: tuple[Word, ...]
    names: tuple[Terms, ...]
    """Each run of capitalised words."""
    act: int | None
    """Which of the words is the verb of "Can I sublet…?", where that is not only "get" or "use"."""
    is_english: bool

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
        self._spellings = [vocabulary.spellings(word.text, word.term) for word in topic.words]
        if not topic.is_english:
            for term, spellings in zip(terms, self._spellings, strict=True):
                spellings += vocabulary.inflections(term)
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
            return any(all(map(terms.__contains__, way)) for way in ways)

        return [
            1.0 if holds(spellings) else _PARAPHRASE_WEIGHT * holds(word.paraphrases)
            for word, spellings in zip(self._words, self._spellings, strict=True)
        ]

    def share_found(self, terms: Container[str]) -> float:
        """How much of the question is among the terms. One all over the document counts little."""
        found = sum(map(mul, self._telling, self.found(terms)))
        return found / sum(self._telling) if self._telling else 0.0

    def share_asked(self, terms: Terms) -> float:
        """As `share_said`, but "…during my leave" does not ask for leave."""
        aside = {word.term for word in self._words if word.is_incidental}
        return self.share_said(terms) - sum(term in aside for term in terms) / max(
            2 * len(terms), 1
        )

    def share_said(self, terms: Terms) -> float:
        """How much of a name the question says."""
        return sum(term in self._said for term in terms) / max(len(terms), 1)


def topic_of(question: str) -> Topic:
    written = words_of(question)
    spoken = f" {' '.join(written).lower()} "
    incidental = _incidental(written)
    names = _names(question) - incidental
    verbs = {after for word, after in pairwise(written) if word.lower() in ("i", "we")}
    words: dict[str, Word] = {}
    for text in topic_words(question):
        is_name = text in names
        for term in _parts(text):
            is_common = term in cues.terms("wording.common") or term.isdigit() or text in incidental
            # A lone sign of Japanese is mostly the stem of a verb, which may be put in many ways.
            is_common = is_common or (len(term) == 1 and is_unspaced(term))
            paraphrases = () if is_name and not is_acronym(text) else _paraphrases(term, spoken)
            weight = _COMMON_WEIGHT if is_common and not is_name else 1.0
            words.setdefault(
                term,
                Word(text, term, is_name, weight, paraphrases, text in incidental, text in verbs),
            )
    runs = (run for is_name, run in groupby(written, names.__contains__) if is_name)
    kept = tuple(words.values())[-_MOST_WORDS:]
    acts = (at for at, word in enumerate(kept) if word.is_verb and word.weight == 1)
    return Topic(
        kept, tuple(terms_of(" ".join(run)) for run in runs), next(acts, None), is_english(question)
    )


def _incidental(words: list[str]) -> set[str]:
    """The particulars of a person's case, which no policy is expected to mention.

    They are the thing pointed at ("this jacket"), a place or a day ("to Rome", "on Friday"), and
    all that follows the start of a further clause ("…a blender I bought", "…if it broke").
    """
    found: set[str] = set()
    has_topic = False
    for at, (before, word) in enumerate(pairwise(words), start=1):
        opens_clause = word == "I" or word in cues.words("polarity.subordinators")
        if has_topic and opens_clause and words[0].lower() in cues.words("question.auxiliaries"):
            return found.union(words[at:]).difference(words[:at]) | found
        is_alone = not any(each[0].isupper() for each in words[at + 1 : at + 2])
        is_place = word.istitle() and is_alone and before in cues.words("wording.placing")
        if has_topic and (is_place or before in ("this", "these")):
            found.add(word)
        has_topic = has_topic or bool(topic_words(word))
    return found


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
