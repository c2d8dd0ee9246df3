"""Words that set no condition: openers, concessions, examples and notes."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase, Word, phrase
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST

_LONGEST_KEPT_ASIDE = 70
_LONGEST_LABEL = 6


def without_openers(words: Phrase) -> Phrase:
    while (rest := cues("sentence.openers").after(words)) is not None:
        words = rest[1:] if rest.at(0) in (",", ":") else rest
    return words


def without_label(words: Phrase) -> Phrase:
    """ "Group A - tenants who…"."""
    dash = words[:_LONGEST_LABEL].index(cues("remarks.dashes"))
    return words if dash is None else words[dash + 1 :]


def without_remarks(words: Phrase) -> Phrase:
    """The list mark survives, since the list still completes what is left."""
    mark = words[-1:] if words.last == LIST else Phrase()
    words = _with_plain_joints(_with_one_subject(words.trimmed()))
    words = _without_notes(_with_bracketed_condition(words))
    afterthoughts = cues("remarks.afterthoughts").find_all(words, 1)
    # ", so long as" opens as ", so" does.
    if found := next(
        (f for f in afterthoughts if not cues("conditional.if").at(words, f[0] + 1)), None
    ):
        mark = Phrase() if words.last in ("if", "when") else mark
        words = words[: found[0]]
    for table in ("remarks.concessions", "remarks.insertions"):
        while found := cues(table).find(words):
            words = _without_insertion(words, *found)
    return words.trimmed() + mark


def _with_plain_joints(words: Phrase) -> Phrase:
    """Without the colon of "if: you are ill", and with "and" for "not only… but also"."""
    colon = words.index({":"}, 1)
    if colon and words.at(colon - 1) in cues("remarks.before_an_idle_colon"):
        words = words.without(colon, colon + 1)
    first, second = cues("remarks.not_only").find(words), cues("remarks.but_also").find(words)
    if first and second and 0 < first[0] < second[0]:
        return words[: first[0]] + words[first[1] : second[0]] + "and" + words[second[1] :]
    return words


def _with_one_subject(words: Phrase) -> Phrase:
    """ "You, or your partner, own a car", without its commas."""
    if found := cues("remarks.second_subjects").find(words):
        comma = found[0] + 1
        end = words[: comma + _LONGEST_LABEL + 1].index({","}, comma + 1)
        if end and not clause_of(words[comma + 2 : end], Evidence.FAIR):
            return words.without(end, end + 1).without(comma, comma + 1)
    return words


def _with_bracketed_condition(words: Phrase) -> Phrase:
    """A closing "(unless you are abroad)" is as binding as one without brackets."""
    if not words or not words.words[-1].is_aside:
        return words
    inner = _opened(words.words[-1])
    if cues("remarks.other_ways").at(inner):
        return words[:-1] + "," + inner
    if inner.at(0) in ("and", "or") or not _carries_on(inner) or len(inner) < 3:
        return words
    return words[:-1] + inner


def _without_notes(words: Phrase) -> Phrase:
    """Long asides, and a comment after a dash."""
    if comment := after_dash(words):
        words = words[: -len(comment) - 1]
    numbers = [word for word in words if word.spaced and _numbers_an_item(word)]
    dropped = numbers if len(numbers) > 1 else []
    kept = (word for word in words if not (word.is_aside and (word in dropped or _is_remark(word))))
    return Phrase(tuple(kept))


def _numbers_an_item(word: Word) -> bool:
    return word.is_aside and word.text[1:-1] in cues("remarks.item_numbers")


def closing_remark(words: Phrase) -> Phrase:
    """A sentence in brackets at the end: "(this is waived for carers)"."""
    aside = _with_bracketed_condition(words.trimmed())[-1:]
    return _opened(aside.words[0]) if aside and _is_remark(aside.words[0]) else Phrase()


def _is_remark(word: Word) -> bool:
    return word.is_aside and _is_note(word.text)


def _opened(aside: Word) -> Phrase:
    return Phrase(tuple(word._replace(span=aside.span) for word in phrase(aside.text[1:-1])))


def after_dash(words: Phrase) -> Phrase:
    for index, _ in cues("remarks.dashes").find_all(words):
        word, after = words.words[index], words[index + 1 :]
        in_range = words.at(index - 1)[-1:].isdigit()
        is_a_break = (word.spaced or word.text in ";—") and not is_in_a_series(words, index)
        if is_a_break and not in_range and not _carries_on(after):
            return after
    return Phrase()


def is_in_a_series(words: Phrase, index: int) -> bool:
    """Whether a semicolon is one of those in "A; B; or C"."""
    return words.at(index) == ";" and cues("remarks.series_ends").find(words, index) is not None


def _carries_on(words: Phrase) -> bool:
    opens = (cues("conditional.if"), cues("conditional.unless"), cues("conditional.only_if"))
    return words.at(0) in ("and", "or") or any(table.at(words) for table in opens)


def _is_note(aside: str) -> bool:
    if len(aside) > _LONGEST_KEPT_ASIDE or ":" in aside or aside.startswith("(PDF"):
        return True
    words = phrase(aside[1:-1])
    opens_as_subject = words.at(0) in ("some", "this") or not lx.is_function_word(words.at(0))
    return len(words) > 4 and opens_as_subject and clause_of(words, Evidence.FAIR) is not None


def _without_insertion(words: Phrase, start: int, end: int) -> Phrase:
    """It runs to where the sentence resumes: a verb, a new clause, or another condition."""
    for index in range(end, len(words)):
        rest = words[index + 1 :]
        if words.at(index) == "," and _resumes(rest):
            is_whole = clause_of(words[:start]) and rest.at(0) != "as"
            joint = words[index : index + 1] if is_whole else Phrase()
            return words[:start].trimmed() + joint + rest
        conditional = index > end and words.at(index) in ("if", "unless", "provided", "except")
        main_verb = lx.is_auxiliary(words.at(index)) and start and not clause_of(words[:start])
        if conditional or (main_verb and "," not in words.keys[index:] and index > end + 2):
            return words[:start].trimmed() + words[index:]
    return words[:start]


def _resumes(rest: Phrase) -> bool:
    first = rest.at(skip_adverbs(rest, 0))
    if first == "as" and rest.at(1) in ("a", "an"):
        return True
    if lx.is_auxiliary(first) or first in lx.RELATIVES or first in lx.PRONOUNS:
        return True
    if lx.is_verb_first(first) and "VBP" in lx.tags(first):
        return True
    return lx.is_determiner(first) and clause_of(rest, Evidence.STRONG) is not None
