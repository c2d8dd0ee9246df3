"""What a question or an outcome is about, once the wording that only frames it is dropped."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from nesy_rag.language.terms import terms_of, terms_of_word, words_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.question_form import foreign_language
from nesy_rag.retrieval.stance import stance_of

Sense: TypeAlias = Literal["may", "may not", "must", "need not"]
Terms: TypeAlias = tuple[str, ...]

# As far as the object of "You can carry it over".
_PRONOUN_REACH = 4
# As far as the verb of "Light use of your laptop is allowed".
_OPENING = 8


@dataclass(frozen=True, slots=True)
class Gist:
    sense: Sense
    terms: Terms
    """Empty for "You are eligible" and for "You can get this loan"."""
    origin: Terms = ()
    """The term after "from": a change from A to B is not one from B to A."""
    refers_back: bool = False
    """"It can be split" and "You can split the leave" are about their section's topic."""
    offers: bool = True
    """As against describing: "Those hours are subtracted"."""
    is_had: bool = True
    """A thing that one gets, as against something that one does."""
    subject: Terms = ()
    """Empty where it is said of the reader, or of the author."""

    @property
    def key(self) -> tuple[Sense, frozenset[str], Terms]:
        """Equal for two outcomes that mean the same."""
        return self.sense, frozenset(self.terms), self.origin

    @property
    def names_something(self) -> bool:
        return not (self.refers_back or cues.terms("wording.kinds").issuperset(self.terms))


def gist_of(outcome: str, acronyms: Mapping[str, Terms]) -> Gist:
    gist = _read(outcome)
    return replace(gist, terms=spelled_out(gist.terms, acronyms))


def spelled_out(terms: Terms, acronyms: Mapping[str, Terms]) -> Terms:
    framing = cues.terms("wording.placeholders")
    return tuple(
        dict.fromkeys(
            part
            for term in terms
            for part in acronyms.get(term, (term,))
            if part == term or part not in framing
        )
    )


def topic_words(text: str) -> list[str]:
    """The words that say what it is about: of "Am I eligible for a bus pass?", "bus" and "pass"."""
    written = words_of(text)
    language = foreign_language(written)
    foreign = " ".join(language.values()).split() if language else ()
    as_written = {word.lower(): word for word in written}
    lowered = cues.joined([word.lower() for word in written])
    kept = (word for at, word in enumerate(lowered) if not _frames(lowered, at))
    words = (as_written.get(word, word) for word in kept if word not in foreign)
    return [word for word in words if terms_of_word(word)]


@lru_cache(maxsize=4096)
def heading_terms(heading: str) -> Terms:
    """Empty for a heading such as "4. Who is eligible", which names no topic."""
    generic = cues.terms("wording.section_words")
    terms = terms_of(" ".join(topic_words(heading)))
    named = any(term not in generic and not term.isdigit() for term in terms)
    sections = cues.terms("wording.section_words")
    return tuple(term for term in terms if term not in sections) if named else ()


def is_another_act(terms: Iterable[str]) -> bool:
    """Appealing or repaying a grant is not having it, and is not bound by its conditions."""
    return not cues.terms("wording.other_acts").isdisjoint(terms)


def _frames(words: list[str], at: int) -> bool:
    word, before = words[at], words[at - 1] if at else ""
    terms = set(terms_of_word(word))
    if word in cues.words("wording.demanding", "wording.hedges", "polarity.barred"):
        return True
    if word in cues.words("wording.suiting") or (word in ("meet", "meets") and "needs" in words):
        return True
    if terms & cues.terms("wording.placeholders") or words[at:] == ["one"]:
        return True
    is_noun = before in cues.words("question.determiners") | {"my", "your", "our"}
    if is_noun and word in cues.words("wording.also_nouns"):
        return False
    return bool(terms & cues.terms("wording.having")) and word not in {"grant", "award", "permit"}


@lru_cache(maxsize=20_000)
def _read(outcome: str) -> Gist:
    stance = stance_of(outcome)
    sense: Sense = "must" if stance.demanded else "need not" if stance.exempt else "may"
    words = words_of(outcome.lower())
    topic = topic_words(outcome)
    if topic and _is_addressee(topic[0], words):
        topic = topic[1:]
    if len(topic) == 1 and _is_pointed_at(topic[0].lower(), words):
        topic = []
    _, _, source = " ".join(words).partition(" from ")
    origin = terms_of(source)[:1] if " to " in source else ()
    terms = terms_of(" ".join(topic))
    opening = words[:_OPENING]
    offers = not cues.words("wording.permitting").isdisjoint(opening)
    is_had = not cues.terms("wording.having").isdisjoint(terms_of(" ".join(words[:3])))
    sense = "may not" if stance.denied else sense
    return Gist(sense, terms, origin, _refers_back(words), offers, is_had, _subject(words))


def _subject(words: list[str]) -> Terms:
    auxiliaries = cues.words("question.auxiliaries")
    end = next((at for at, word in enumerate(words[:_OPENING]) if word in auxiliaries), 0)
    if not cues.words("question.subjects").isdisjoint(words[:1]) or words[:2] == ["your", "child"]:
        return ()
    vague = cues.terms("wording.addressees", "wording.dealing", "wording.placeholders")
    return tuple(term for term in terms_of(" ".join(words[:end])) if term not in vague)


def _refers_back(words: list[str]) -> bool:
    if not cues.words("wording.pronouns").isdisjoint(words[:_PRONOUN_REACH]):
        return True
    definite = cues.words("wording.demonstratives") | {"the", "your"}
    kinds = cues.terms("wording.kinds", "wording.placeholders")
    return any(
        first in definite and not kinds.isdisjoint(terms_of_word(second))
        for first, second, third in zip(words, words[1:], [*words[2:], ""], strict=False)
        if third not in cues.words("wording.specifying")
    )


def _is_addressee(word: str, words: list[str]) -> bool:
    """The subject of "Employees can…" is only "you"; the noun in "student loans" is more."""
    following = (
        next(iter(words[words.index(word.lower()) + 1 :]), "") if word.lower() in words else ""
    )
    is_subject = following in cues.words("question.auxiliaries") | {"qualify", "qualifies", "get"}
    return is_subject and not cues.terms("wording.addressees").isdisjoint(terms_of_word(word))


def _is_pointed_at(word: str, words: list[str]) -> bool:
    """ "This loan" means whichever loan the section is about."""
    demonstratives = cues.words("wording.demonstratives")
    pointed = any(a in demonstratives and b == word for a, b in pairwise(words))
    return pointed and not cues.terms("wording.kinds").isdisjoint(terms_of_word(word))
