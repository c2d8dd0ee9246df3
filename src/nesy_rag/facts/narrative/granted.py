"""What a question takes for granted by naming it: "my van", "the grant that I receive"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from nesy_rag.facts.wording.likeness import missing
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, meaning_in, mentions, opens
from nesy_rag.language import lexicon as lx
from nesy_rag.language.cues import any_of, cue_file
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import clause_of_question


@dataclass(frozen=True, slots=True)
class _Named:
    """A noun phrase of the question."""

    words: Phrase
    is_you: bool = False
    """It is the subject, whom the rules call "you": "Can *my charity* apply?"."""
    is_had: bool = False
    deed: frozenset[str] = frozenset()
    """What the speaker is said to do with it: "the van I *bought*"."""


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(any_of(cue_file(__package__, "granted.toml")[name]), re.IGNORECASE)


def supposition_in(question: str) -> re.Match[str] | None:
    """Its opening words, where a clause follows: "after *I leave*", but not "after noon"."""
    for found in _cue("supposing").finditer(question):
        key = phrase(question[found.end() :]).at(0)
        if key in lx.PRONOUNS or _cue("owning").fullmatch(key) or "VBG" in lx.tags(key):
            return found
    return None


def is_granted(point: Point, question: str) -> bool:
    """Whether all that the point asks stands in a part of the question that is not in doubt."""
    if (
        point.is_negated()
        or (point.limit and point.limit.compared)
        or is_only_near(point, question)
    ):
        return False
    if opening := form("asks_what_it_is").match(point.text):
        # "Can I expense a taxi?" tells what the thing is, though not that it is allowed.
        said = point.as_named(ideas_of(form("denial").sub("", question)))
        asked = ideas_of(point.text[opening.end() :])
        is_beside_the_point = opens("asks_permission", question) or _is_the_subject(asked, question)
        if is_beside_the_point and asked and not missing(asked, said):
            return True
    # Parsing loads the lexicon, which would add half a second to most first questions.
    if missing(_asked_by(point), point.as_named(ideas_of(question))):
        return False
    return any(_tells(each, point) for each in _named_in(question))


def is_only_near(point: Point, text: str) -> bool:
    """ "The repair of the boat" is not "the boat itself"."""
    if not (thing := form("thing_itself").search(point.text)):
        return False
    owners = " ".join(form("after_of").findall(text))
    return not missing(ideas_of(thing[1]), ideas_of(owners))


def _asked_by(point: Point) -> frozenset[str]:
    having = _cue("asks_if_having").match(point.text)
    return ideas_of(point.text[having.end() if having else 0 :])


def _is_the_subject(ideas: frozenset[str], question: str) -> bool:
    """ "Is *my ferry crossing* exempt?", wherever the words' classes leave its end in doubt."""
    words = phrase(question).trimmed()
    is_named = lx.is_auxiliary(words.at(0)) and words.at(1) in ("my", "our")
    ends = (end for end in range(3, len(words)) if ideas_of(words[2:end].text) == ideas)
    return is_named and any(ideas_of(words[end:].text) for end in ends)


def _tells(named: _Named, point: Point) -> bool:
    asked = _asked_by(point)
    said, head = point.as_named(ideas_of(named.words.text)), ideas_of(named.words.last)
    # "My child benefit" is no child, and "my former employer" no employer.
    is_another = mentions("not_narrowing", named.words.text) and missing(said, asked)
    if not head or missing(head, asked) or missing(asked, said | named.deed) or is_another:
        return False
    if missing(asked, said):
        return point.person == SELF
    if _cue("asks_if_having").match(point.text):
        return named.is_had
    if being := form("asks_what_you_are").match(point.text):
        return named.is_you and bool(being["article"])
    return opens("asks_what_it_is", point.text) and point.person != SELF


@lru_cache(maxsize=64)
def _named_in(question: str) -> tuple[_Named, ...]:
    # "Without my licence" grants no licence.
    asked = clause_of_question(phrase(form("denial").sub("", question)).trimmed())
    if not asked or _cue("wanting").search(question):
        return ()
    subject, rest = asked.subject, asked.complement
    if (end := _overrun(subject, rest, asked.verb)) is not None:
        subject, rest = subject[:end], subject[end:] + rest
    return (*_subject(subject, rest), *_related(subject + rest), *_objects(rest))


def _overrun(subject: Phrase, rest: Phrase, auxiliary: str) -> int | None:
    """Where what is asked begins, if it passed for a noun: "Is my rent *low* for this?"."""
    if auxiliary in lx.BE:
        return None if lx.is_determiner(rest.at(0)) or lx.is_participle(rest.at(0)) else -1
    # "Can my club *hire* the hall?".
    objects = (at for at in range(2, len(subject)) if lx.is_function_word(subject.at(at)))
    start = next(objects, len(subject))
    return start - 1 if lx.is_determiner(subject.at(start)) or not rest else None


def _subject(subject: Phrase, rest: Phrase) -> Iterator[_Named]:
    start = int(lx.is_function_word(subject.at(0)))
    if subject.at(0) in lx.PRONOUNS and not lx.is_determiner(subject.at(0)):
        return
    if noun := _noun_at(subject, start):
        is_owned = bool(_cue("owning").fullmatch(subject.at(0)))
        is_other = _cue("speaker_as_object").search(rest.text) or _cue("speaker").search(rest.text)
        is_you = not (is_other or (is_owned and meaning_in("persons", noun.last)))
        yield _Named(noun, is_you, is_had=is_owned and not _cue("arriving").search(rest.text))


def _objects(rest: Phrase) -> Iterator[_Named]:
    for index, key in enumerate(rest.keys):
        is_owned = bool(_cue("owning").fullmatch(key))
        if (is_owned or _cue("pointing").fullmatch(key)) and (noun := _noun_at(rest, index + 1)):
            before = rest[:index].dropping(lx.OBJECT_PRONOUNS).text
            is_sought = any(
                each.end() == len(before) for each in _cue("acquiring").finditer(before)
            )
            yield _Named(noun, is_had=is_owned and not is_sought)


def _related(words: Phrase) -> Iterator[_Named]:
    """Nouns with a relative clause on the speaker: "the grant (that) I (have) received"."""
    for index, key in enumerate(words.keys):
        if not (key in lx.DEFINITE and (noun := _noun_at(words, index + 1))):
            continue
        after = words[index + 1 + len(noun) :].dropping(lx.RELATIVES)
        verb = after.at(2 if after.at(1) in lx.HAVE and "VBN" in lx.tags(after.at(2)) else 1)
        if _cue("speaker").fullmatch(after.at(0)) and (verb in lx.HAVE or lx.tags(verb)):
            is_had = _cue("asks_if_having").fullmatch(f"do you {lx.base_form(verb)}")
            yield _Named(noun, is_had=bool(is_had), deed=ideas_of(verb))


def _noun_at(words: Phrase, start: int) -> Phrase:
    """Up to the next small word, and without what follows the last noun: "my fee *refunded*"."""
    end = start
    while end < len(words) and not lx.is_function_word(words.at(end)):
        end += 1
    while end > start and not _is_noun(words.at(end - 1)):
        end -= 1
    return words[start:end]


def _is_noun(key: str) -> bool:
    tags = lx.tags(key)
    return not (lx.is_adverb(key) or lx.is_participle(key)) and (
        not tags or bool(tags & {"NN", "NNS"})
    )
