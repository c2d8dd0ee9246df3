"""The phrase that opens a sentence: "After a year of service, …", "As a trustee, …"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.scope import served
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.sentences.compounds import is_sentence
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.purposes import fronted_purpose
from nesy_rag.synthesis.english.setting import LIST


def without_preamble(words: Phrase) -> Phrase:
    """It becomes an "if" where it names a case. A label or a citation goes."""
    comma = words.index({",", ":"})
    if comma is None or comma == len(words) - 1:
        return words
    opening, rest = words[:comma], words[comma + 1 :]
    if words.at(comma) == ":":
        return _after_label(opening, rest) or words
    if (
        cues("conditional.if").at(words)
        or fronted_purpose(words)
        or cues("purpose.openers").at(words)
    ):
        return words
    if case := _whom(opening) or _when(opening, rest) or _what_for(opening):
        return "if" + case + "," + rest
    first = opening.at(0)
    idle = first in lx.PREPOSITIONS or first[:1].isdigit() or first in cues("preamble.citing")
    idle = idle or first in prose_cues("sentence.conceding")
    return without_preamble(rest) if idle else words


def _after_label(label: Phrase, rest: Phrase) -> Phrase | None:
    """ "Rates: the rate is fixed"; "Lessons: exempt if taught at home", whose verb is left out."""
    if hedged(label).cases:
        return None
    if is_sentence(sentence := without_preamble(rest)):
        return sentence
    is_a_state = "JJ" in lx.tags(rest.at(0)) or lx.is_participle(rest.at(0))
    if not is_a_state or hedged(rest).is_plain or is_sentence(label):
        return None
    return label + ("are" if lx.is_plural(nouns.head(label)) else "is") + rest


def with_insertion_last(words: Phrase) -> Phrase:
    """ "You may, if you are over 60, apply" is "you may apply, if you are over 60"."""
    start = words.index({","})
    end = words.index({","}, start + 1) if start else None
    if not start or not end or not cues("preamble.insertions").at(words, start + 1):
        return words
    after_modal = words.at(start - 1) in lx.MODALS
    before_verb = lx.is_auxiliary(words.at(end + 1)) and not is_sentence(words[:start])
    if not (after_modal or before_verb) or words.last == LIST:
        return words
    return words[:start] + words[end + 1 :] + words[start:end]


def _whom(opening: Phrase) -> Phrase | None:
    group = opening[1:]
    if opening.at(0) == "should" and opening.at(1) in lx.PRONOUNS:
        for at in range(1, len(group)):
            if group.at(at) == "be" and group.at(at - 1) in ("you", "they", "and", "or", ","):
                group = group.with_word(at, "are")
        return group
    if opening.at(0) in ("for", "as") and nouns.is_person(group):
        return None if groups.is_everyone(group) else groups.membership(group).whole
    if opening.at(0) == "in" and group and all(word.text.istitle() for word in group):
        return "you are" + lx.uncapitalised(opening)
    return None


def _when(opening: Phrase, rest: Phrase) -> Phrase | None:
    if (done := cues("preamble.completion").after(opening)) is not None:
        return "you have completed" + done
    if opening.at(0) in ("after", "upon") and opening.at(1) in lx.PRONOUNS:
        return opening[1:]
    if opening.at(0) in ("after", "upon") and (behind := served(opening[1:])):
        return "you" + behind
    # A duty stands whenever its time comes.
    timed = opening.at(0) in cues("scope.timing") and not cues("modality.obligation").find(rest)
    return "it is" + lx.uncapitalised(opening) if timed else None


def _what_for(opening: Phrase) -> Phrase | None:
    if (event := cues("preamble.events").after(opening)) is not None:
        return "it is for" + event
    held = cues("preamble.holding").after(opening)
    if held is not None and held.has(cues("requirement.gates")):
        return "you have" + held
    named = opening.at(0) == "for" and not nouns.is_person(opening[1:])
    return (
        "it is" + lx.uncapitalised(opening)
        if named and not opening.has(cues("scope.idle"))
        else None
    )
