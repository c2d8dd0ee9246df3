"""Sentences that hold more than one statement."""

from collections.abc import Iterator

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.remarks import is_in_a_series, without_openers
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.sentences.purposes import fronted_purpose
from nesy_rag.synthesis.english.setting import LIST

_LONGEST_BARE_SUBJECT = 3
# As long as "will also be required to".
_LONGEST_MODAL = 5


def statements_apart(sentence: Phrase) -> Iterator[Phrase]:
    """Each as a sentence of its own, with any words that it leaves out."""
    for part in independent_parts(sentence):
        for each in _with_further_subjects(part):
            yield from _with_further_amounts(each)


def independent_parts(sentence: Phrase) -> Iterator[Phrase]:
    """Cut where a dash, a semicolon, "and if" or "but you can" starts afresh."""
    start = 0
    for index in range(2, len(sentence) - 2):
        key, left, rest = sentence.at(index), index - start, None
        if key in cues("remarks.dashes") and (sentence.words[index].spaced or key in ";—"):
            rest = sentence[index + 1 :]
            # In "if you own a boat; you hold a licence; or…", the "if" is over all of them.
            is_item = is_in_a_series(sentence, index) and not rest.has(lx.MODALS)
            rest = None if is_item and hedged(rest).is_plain else rest
        elif key in ("and", "but") and sentence.at(index - 1) == ",":
            rest = sentence[index + 1 :] if _starts_afresh(sentence, index, start) else None
        if rest and left > 2 and is_sentence(rest) and is_sentence(sentence[start:index]):
            yield sentence[start:index].trimmed()
            start = index + (key not in lx.CONJUNCTIONS)
    yield sentence[start:]


def _with_further_subjects(sentence: Phrase) -> Iterator[Phrase]:
    """ "Pensioners are exempt, as are students" says it of each."""
    found = cues("sentence.likewise_of").find(sentence, 3)
    clause = clause_of(sentence[: found[0]], Evidence.STRONG) if found else None
    if not found or not clause or not sentence[found[1] :]:
        yield sentence
        return
    yield sentence[: found[0]]
    yield sentence[found[1] :] + clause.predicate


def _with_further_amounts(sentence: Phrase) -> Iterator[Phrase]:
    """ "You pay £5 if you book, and £8 if you do not": the second leaves out its verb."""
    if sentence.keys.count("if") == 2 and len(amounts := quantities_in(sentence.text)) > 1:
        first = sentence.index({"if"}) or 0
        spans = [sentence.covering(each.start, each.end) for each in amounts]
        own = next((start for start, end in spans if end <= first), None)
        for start, end in spans:
            is_joined = sentence.at(start - 1) in lx.CONJUNCTIONS and start > first
            if own and is_joined and sentence.at(end) == "if":
                yield sentence[: start - 1].trimmed()
                yield sentence[:own].uncited() + sentence[start:]
                return
    yield sentence


def _starts_afresh(sentence: Phrase, index: int, start: int) -> bool:
    """Where the words before it have an open "if", the conjunction goes on with that."""
    if _goes_on_with_a_verb(sentence[start:index], sentence[index + 1 :]):
        return False
    if cues("conditional.only_if").at(sentence, index):
        return False
    if hedged(sentence[start:index]).is_plain:
        return True
    if sentence.at(index + 1) in ("you", "we") and sentence.at(index + 2) in ("should", "will"):
        return True
    own = hedged(sentence[index + 1 :])
    return bool(own.cases or own.unless or own.necessary) and sentence.at(index + 1) != "only"


def _goes_on_with_a_verb(before: Phrase, rest: Phrase) -> bool:
    """ "You must live here, and own the land after the sale is signed" has one subject."""
    verb = rest.at(skip_adverbs(rest, 0))
    if lx.is_auxiliary(verb) and before.has(lx.RELATIVES):
        return True
    if not (before.has(lx.MODALS) or before.has(lx.RELATIVES) or before.has({"to"})):
        return False
    own = clause_of(rest, Evidence.STRONG)
    is_subject = own is not None and len(own.subject) <= _LONGEST_BARE_SUBJECT
    return verb in ("be", "have") or ("VB" in lx.tags(verb) and not is_subject)


def is_sentence(words: Phrase) -> bool:
    words = without_openers(words)
    main = hedged((fronted_purpose(words) or (words, words))[1]).main
    least = (
        Evidence.FAIR if lx.is_plural(main.at(0)) or main.at(0) in lx.DEFINITE else Evidence.STRONG
    )
    return main.at(0) not in lx.CONJUNCTIONS and clause_of(main, least) is not None


def main_clauses(clause: Clause) -> Iterator[Clause]:
    """One for each modal verb: "fares are paid by us | and must not be claimed"."""
    words = clause.predicate
    for index in range(clause.verb_index + 2, len(words) - 1):
        if words.at(index) not in ("and", "but") or words[:index].has(lx.RELATIVES):
            continue
        rest = words[index + 1 :].trimmed({","})
        verb = rest.at(skip_adverbs(rest, 0))
        if verb == "" or rest.last == LIST:
            continue
        is_modal = verb in lx.MODALS or rest.keys[:2] in (("need", "not"), ("need", "to"))
        if verb in ("be", "have") and not is_modal and words[:_LONGEST_MODAL].has({"to"}):
            continue
        if is_modal or (lx.is_auxiliary(verb) and clause.verb not in lx.MODALS):
            following = Clause(clause.subject, rest)
        elif rest.at(0) == "not" and clause.verb in ("can", "may") and "VB" in lx.tags(verb):
            following = Clause(clause.subject, words[: clause.verb_index + 1] + rest)
        elif (own := clause_of(rest, Evidence.STRONG)) and _is_new_subject(own.subject):
            following = own
        else:
            continue
        first = words[:index].trimmed()
        if rest.at(0) == "not" and len(first) == clause.verb_index + 2:
            # "Can add but not remove bags": both verbs have the one object.
            first = first + rest[2:]
        yield Clause(clause.subject, first)
        yield from main_clauses(following)
        return
    yield clause


def _is_new_subject(subject: Phrase) -> bool:
    return subject.at(0) in lx.PRONOUNS or (subject.at(0) in lx.DEFINITE and len(subject) <= 3)


def with_consequence(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """ "You must reply in time | or you may be fined"."""
    found = cues("conditional.or_else").find(words, 3)
    if not found or not cues("modality.obligation").find(words[: found[0]]):
        return None
    return words[: found[0]].trimmed(), words[found[0] + 1 :]
