"""Noun phrases that pick out a group: "riders under 18", "staff who work nights"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import has_limit, quantities_in
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.questions import (
    YOU,
    YOUR_CHILD,
    YOUR_HOUSEHOLD,
    spoken_of,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST

_UNNARROWING = frozenset({"eligible", "qualified", "qualifying", "current", "our"})


def stand_in(words: Phrase) -> Phrase:
    """Whom to ask about, for a group of people."""
    only_children = nouns.is_child(words) and not words[: nouns.head_end(words)].has({"or", "and"})
    if lx.singular(nouns.head(words)) in ("household", "family") and words.has(
        cues("measure.incomes")
    ):
        return YOUR_HOUSEHOLD
    return YOUR_CHILD if only_children else YOU


def membership(words: Phrase) -> Clause:
    """The clause that puts the person, or the thing in question, in the group."""
    words = lx.uncapitalised(words if words.last == LIST else words.trimmed())
    first = words.at(0)
    if nouns.is_person(words) and first != "your":
        return spoken_of(stand_in(words), "are" + nouns.a_person(words))
    if "VBG" in lx.tags(first) and lx.is_function_word(words.at(1)):
        return said_of_you("are" + words)
    return Clause(phrase("it"), "is" + nouns.one_of(words))


def named_apart(words: Phrase) -> list[Phrase]:
    """The two sides of "carers and for students", where a preposition is said again."""
    if series := _series_of_groups(words):
        return series
    for index, key in enumerate(words.keys):
        rest = words[index + 2 :]
        repeats = key in (",", "and", "or") and words.at(index + 1) in ("for", "to")
        if repeats and rest and nouns.is_person(words) and nouns.is_person(rest):
            first = words[:index].trimmed()
            return [] if first.has({"for", "to"}) else [first, rest]
    return []


def _series_of_groups(words: Phrase) -> list[Phrase]:
    """ "Pensioners, people who use a wheelchair, and carers".

    Where only the last is described, the description may be of them all.
    """
    starts = [0]
    for index, key in enumerate(words.keys[:-1]):
        rest = words[index + 1 :]
        opens = key in (",", ";", "and", "or") and rest.at(0) not in lx.CONJUNCTIONS
        own = rest[: rest.index({",", "and", "or"})]
        is_group = own.keys[:2] == ("those", "who") or (
            nouns.is_person(own) and lx.is_plural(nouns.head(own)) and own.at(0) not in lx.DEFINITE
        )
        if opens and is_group and not lx.is_verb_first(own.at(0)):
            starts.append(index + 1)
    ends = [*starts[1:], len(words)]
    parts = [words[a:b].trimmed({",", ";", "and", "or"}) for a, b in zip(starts, ends, strict=True)]
    is_described = any(nouns.head_end(part) < len(part) for part in parts[:-1])
    is_described = is_described or (len(parts) > 1 and parts[-1].at(0) == "those")
    # With no comma, the second may be inside the first: "parents of pupils and students".
    is_apart = (
        words.has({",", ";"})
        or parts[-1].at(0) == "those"
        or all(has_limit(part.text) for part in parts)
    )
    is_series = is_apart and nouns.is_person(parts[0]) and words.last != LIST
    return parts if is_described and is_series and lx.is_plural(nouns.head(parts[0])) else []


def is_everyone(words: Phrase) -> bool:
    return words.keys in (("you",), ("they",)) or nouns.is_reader(words.dropping(_UNNARROWING))


def traits(words: Phrase) -> tuple[Phrase, list[Phrase]] | None:
    """A description of a person, as a kind and what is said of it; None if it is best left whole.

    The kind is empty where it is only "a person" or "an employee".
    """
    end = nouns.head_end(words)
    kind, rest = words[:end].trimmed(), words[end:]
    everyone = is_everyone(kind) or (
        nouns.is_child(kind) and len(nouns.without_determiners(kind)) == 1
    )
    relative = 0 if rest.at(0) == "that" else rest.index({"who"})
    if relative and (
        rest.at(relative - 1) in lx.CONJUNCTIONS or not _is_about_the_head(rest[:relative])
    ):
        relative = None
    if relative is not None and rest.at(relative + 1) in lx.PRONOUNS:
        relative = None
    modifier = rest[:relative].trimmed() if relative is not None else rest
    said = [] if relative is None else [_without_repeated_pronouns(rest[relative + 1 :])]
    if modifier.keys[:3] in (("from", "birth", "to"), ("from", "birth", "through")):
        modifier = "up to" + modifier[3:]
    if modifier:
        if predicate := _as_predicate(modifier, alone=everyone):
            said.insert(0, predicate)
            everyone = everyone or (predicate.at(0) == "are" and _is_age_group(kind, modifier))
        else:
            kind, everyone = kind + modifier, everyone and _is_employer(modifier)
    return (Phrase() if everyone else kind, said) if said else None


def _is_age_group(kind: Phrase, modifier: Phrase) -> bool:
    named = cues("subject.age_groups").is_all_of(nouns.without_determiners(kind))
    return named and has_limit(modifier.text)


def _is_employer(modifier: Phrase) -> bool:
    """ "Employees of Acme" are all the readers of Acme's handbook."""
    return modifier.at(0) in ("of", "at") and all(w.text[0].isupper() for w in modifier[1:])


def _is_about_the_head(between: Phrase) -> bool:
    """In "parents of a child who is ill", it is the child who is ill."""
    return not any(
        key in lx.PREPOSITIONS and nouns.is_person(between[index + 1 :])
        for index, key in enumerate(between.keys)
    )


def _without_repeated_pronouns(predicate: Phrase) -> Phrase:
    kept = (
        word
        for index, word in enumerate(predicate)
        if word.text != "who" or predicate.at(index - 1) not in lx.CONJUNCTIONS
    )
    return Phrase(tuple(kept)).trimmed({","})


def _as_predicate(modifier: Phrase, *, alone: bool) -> Phrase | None:
    amounts = [each for each in quantities_in(modifier.text) if each.compared]
    first = modifier.at(0)
    if first in ("with", "without") and (amounts or alone) and not modifier.has({"by"}):
        return ("have" if first == "with" else "do not have") + modifier[1:]
    if first in ("age", "ages", "aged") and not amounts:
        return "are" + modifier
    if first == "born":
        return "were" + modifier
    if first in ("earning", "working") and amounts:
        return modifier.with_word(0, lx.base_form(first))
    if amounts and amounts[0].start == 0:
        end = modifier.covering(0, amounts[0].end)[1]
        place = modifier.at(end) in ("on", "in", "at") and modifier.at(end + 1) != "the"
        place = place or lx.is_participle(modifier.at(end))
        if modifier.at(end) == "with":
            return "are" + modifier[:end] + "and have" + modifier[end + 1 :]
        return "are" + modifier[:end] + ("and are" if place else "") + modifier[end:]
    if alone and not modifier.has({"who"}) and first not in ("of", "at", "whose", "whom", "which"):
        return "are" + modifier
    return None
