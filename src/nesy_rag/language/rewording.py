"""Saying a clause another way: as a question, without its "not", or of someone else."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, skip_adverbs
from nesy_rag.language.phrases import Phrase, phrase

_THIRD_PERSON = {"are": "is", "be": "is", "were": "was", "have": "has", "do": "does"}
_SECOND_PERSON = {"is": "are", "am": "are", "be": "are", "was": "were", "has": "have", "does": "do"}


def opens_question(words: Phrase) -> bool:
    """ "Are you…", as against the verb phrase "are a…"."""
    return lx.is_auxiliary(words.at(0)) and words.at(1) in lx.PRONOUNS


def clause_of_question(words: Phrase) -> Clause | None:
    """A yes/no question, put back in the order of a statement."""
    if len(words) < 2 or not lx.is_auxiliary(words.at(0)):
        return None
    rest = words[1:]
    end = next(
        (i for i in range(1, len(rest)) if _ends_inverted_subject(rest, i, words.at(0))), len(rest)
    )
    return Clause(rest[:end], words[:1].with_word(0, words.at(0)) + rest[end:])


def _ends_inverted_subject(words: Phrase, index: int, auxiliary: str) -> bool:
    key, previous = words.at(index), words.at(index - 1)
    if key in lx.CONJUNCTIONS or words.words[index].is_aside:
        return False
    if words.at(0) in lx.PRONOUNS and not words[:index].has(lx.CONJUNCTIONS):
        return True
    if lx.is_function_word(previous) and previous not in lx.PRONOUNS and previous != "these":
        return False
    if auxiliary not in lx.BE:
        return bool(lx.tags(key) & {"VB", "VBN"}) and (lx.is_verb_first(key) or key == "have")
    opens_complement = lx.is_function_word(key) or key[0] in "$£€0123456789"
    following = words.at(index + 1)
    passive = "VBN" in lx.tags(key) and (not following or lx.is_function_word(following))
    compares = key in ("less", "more", "equal", "greater", "lower", "higher")
    return key != "of" and (opens_complement or compares or passive)


def positive(clause: Clause) -> tuple[Clause, bool]:
    """The clause without its negation, and whether it had one."""
    predicate = clause.predicate
    end = skip_adverbs(predicate, clause.verb_index + 1) if lx.is_auxiliary(clause.verb) else 0
    found = lx.NEGATORS.find(predicate[: max(end, clause.verb_index)])
    if found:
        kept = {"no": "still", "never": "ever"}.get(predicate.at(found[0]), "")
        rest = predicate[found[1] + (predicate.at(found[1]) == "yet") :]
        return replace(clause, predicate=predicate[: found[0]] + kept + rest), True
    index = clause.verb_index + 1
    index += clause.has_auxiliary and clause.verb not in lx.BE
    if predicate.at(index) == "no" and predicate.at(index + 2) != "than":
        words = predicate.with_word(index, "any")
        if predicate.at(index + 1) == "one":
            words = predicate.without(index, index + 1).with_word(index, "anyone")
        return replace(clause, predicate=words), True
    return clause, False


def denied_subject(subject: Phrase) -> Phrase | None:
    """ "Neither you nor your partner" → "you or your partner"; "nobody else" → "anybody else"."""
    if subject.at(0) == "neither":
        nor = subject.index({"nor"})
        return subject.with_word(nor, "or")[1:] if nor else subject.with_word(0, "one")
    if subject.keys[:2] == ("no", "one"):
        return subject[1:].with_word(0, "anyone")
    word = {"nobody": "anybody", "no-one": "anyone", "no": "any", "none": "any"}.get(subject.at(0))
    return subject.with_word(0, word) if word and not subject.has({"than"}) else None


def as_unable(denied: Clause) -> Clause:
    """ "You cannot walk" and "you are not able to walk" → "you are unable to walk"."""
    stated, _ = positive(denied)
    if stated.verb in lx.BE and stated.complement.at(0) == "able":
        return replace(
            stated, predicate=stated.predicate.with_word(stated.verb_index + 1, "unable")
        )
    if stated.verb == "can":
        verb = "are" if lx.is_plural(stated.subject.last) else "is"
        return replace(stated, predicate=f"{verb} unable to" + stated.complement)
    return denied


def with_opening_last(clause: Clause) -> Clause:
    """ "On that day, you are abroad" → "you are abroad on that day"."""
    subject = clause.subject
    if subject.at(0) not in lx.PREPOSITIONS or subject.last != "you" or len(subject) < 3:
        return clause
    return Clause(subject[-1:], clause.predicate + subject[:-1].trimmed())


def said_of_you(predicate: Phrase) -> Clause:
    """A predicate with "you" for its subject: "is over 18", "be over 18" → "you are over 18"."""
    index = skip_adverbs(predicate, 0)
    verb = predicate.at(index)
    if verb in _SECOND_PERSON:
        predicate = predicate.with_word(index, _SECOND_PERSON[verb])
    elif "VBZ" in lx.tags(verb):
        predicate = _with_later_verbs_bare(
            predicate.with_word(index, lx.base_form(verb)), index, "VBZ"
        )
    return Clause(phrase("you"), predicate)


def said_of(subject: Phrase, predicate: Phrase) -> Clause:
    """A predicate, made to agree with a subject that is one person or thing."""
    index = skip_adverbs(predicate, 0)
    verb = predicate.at(index)
    if verb in _THIRD_PERSON:
        predicate = predicate.with_word(index, _THIRD_PERSON[verb])
    elif "VB" in lx.tags(verb) and verb not in lx.MODALS:
        predicate = predicate.with_word(index, lx.verb_form(verb, "VBZ"))
    return Clause(subject, predicate)


def inverted(clause: Clause) -> Phrase:
    """The clause in the order of a question, without the question mark."""
    verb, index, predicate = clause.verb, clause.verb_index, clause.predicate
    subject = lx.uncapitalised(clause.subject)
    if not verb:
        return subject + predicate
    if clause.has_auxiliary:
        if subject.keys[:2] == ("you", "or"):
            verb = _SECOND_PERSON.get(verb, verb)
        return ("might" if verb == "may" else verb) + subject + predicate.without(index, index + 1)
    kinds = lx.tags(verb)
    support = "does" if "VBZ" in kinds else "did" if "VBD" in kinds and "VB" not in kinds else "do"
    predicate = predicate.with_word(index, lx.base_form(verb))
    if support != "do":
        predicate = _with_later_verbs_bare(predicate, index, "VBZ" if support == "does" else "VBD")
    if support == "does" and subject.at(0) == "you":
        support = "do"
    return support + subject + predicate


def _with_later_verbs_bare(predicate: Phrase, index: int, tag: str) -> Phrase:
    """ "Wears or uses" → "wear or use"."""
    while predicate.at(index + 1) in (",", "or", "and"):
        index += 3 if predicate.at(index + 2) in ("or", "and") else 2
        if tag not in lx.tags(predicate.at(index)):
            break
        predicate = predicate.with_word(index, lx.base_form(predicate.at(index)))
    return predicate


def sentence_case(words: Phrase) -> str:
    text = words.trimmed().text.replace("can not ", "cannot ")
    return text[:1].upper() + text[1:]


def question(words: Phrase) -> str:
    return sentence_case(words) + "?"
