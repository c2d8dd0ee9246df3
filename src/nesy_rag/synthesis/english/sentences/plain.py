"""Plain statements that hold only for some cases: "Interest is added to debts that are overdue".

No verb marks these as rules. What does is that they single something out.
"""

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood
from nesy_rag.synthesis.english.conditions.restrictions import names_a_group, picks_out
from nesy_rag.synthesis.english.conditions.singling import restricted
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.logic import Statement
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame, incidental
from nesy_rag.synthesis.english.sentences.outcomes import outcome_text
from nesy_rag.synthesis.english.sentences.permissions import statements_on
from nesy_rag.synthesis.english.sentences.subjects import cause_of, is_a_deed, subject_of
from nesy_rag.synthesis.english.setting import LIST, Setting


def clause_of_cause(words: Phrase) -> Clause | None:
    """ "Results" and "triggers" look like nouns, unless they are known to join two things."""
    found = prose_cues("plain.causing").find(words, 1)
    is_main = found and not clause_of(words[: found[0]], Evidence.STRONG)
    if not found or not is_main or _governs(words.at(found[0] - 1)):
        return None
    return Clause(words[: found[0]].trimmed(), words[found[0] :])


def plain_statement(clause: Clause, modality: Modality, frame: Frame) -> list[Statement]:
    subject = clause.subject
    is_sure = clause_of(clause.whole, Evidence.FAIR) or clause_of_cause(clause.whole)
    if (
        not is_sure
        or _tells_of_the_past(clause)
        or subject.at(0) in prose_cues("plain.no_subjects")
    ):
        return []
    is_named = subject.at(0) not in lx.PRONOUNS and pointer_in(subject) is None
    if prose_cues("plain.causing").at(modality.rest) and is_named:
        subject, frame = phrase("it"), frame.narrowed(cause_of(subject, frame.setting))
    elif _singles_out(subject, modality, frame.setting):
        subject, group = subject_of(subject, frame.setting)
        frame = frame.narrowed(group)
    elif not (_rules(modality, frame.setting) or modality.rest.last == LIST):
        return []
    if modality.rest.last == LIST:
        stated = statements_on(subject, modality, frame)
    else:
        stated = _limited(subject, modality, frame)
    return incidental(stated)


def _singles_out(subject: Phrase, modality: Modality, setting: Setting) -> bool:
    is_listed = pointer_in(subject) is not None and setting.listed is not None
    if is_listed or (_rules(modality, setting) and names_a_group(subject)):
        return True
    words = modality.rest.trimmed()
    is_a_remark = words.at(0) in ("is", "are", "be") and words.at(1) not in ("a", "an")
    says_something = len(terms_of(words.text)) > 0 and (
        _rules(modality, setting) or not is_a_remark
    )
    return says_something and (picks_out(subject) or is_a_deed(subject))


def _limited(subject: Phrase, modality: Modality, frame: Frame) -> list[Statement]:
    action, is_duty = modality.rest, modality.mood is Mood.MUST
    if frame.is_plain:
        action, scope = restricted(action, frame.setting, timed=not is_duty, by_means=not is_duty)
        frame = frame.narrowed(scope)
    frame = frame.exclusive() if modality.only and not modality.mood.denies else frame
    outcome = outcome_text(subject, modality.verb, action)
    return frame.stating(outcome, denied=modality.mood.denies, duty=is_duty) if outcome else []


def _rules(modality: Modality, setting: Setting) -> bool:
    """Whether it says what is done or due, and not only what something is."""
    words = modality.rest
    verb = skip_adverbs(words, words.at(0) in ("will", "do", "does"))
    is_linking = words.at(verb) in ("is", "are", "be", "become", "becomes")
    after = words.at(skip_adverbs(words, verb + 1))
    if is_linking and (after in prose_cues("plain.states") or after in cues("modality.allowed")):
        return True
    is_passive = is_linking and "VBN" in lx.tags(after) and after not in prose_cues("plain.telling")
    is_ruling = lx.base_form(words.at(verb)) in prose_cues("plain.verbs")
    return (
        is_passive
        or is_ruling
        or setting.is_an_answer
        or modality.mood is not Mood.IS
        or words.at(0) == "will"
    )


def _governs(key: str) -> bool:
    return lx.is_auxiliary(key) or (lx.is_function_word(key) and key not in (",", "once"))


def _tells_of_the_past(clause: Clause) -> bool:
    kinds = lx.tags(clause.verb)
    is_perfect = clause.verb in lx.HAVE and clause.has_auxiliary
    return is_perfect or ("VBD" in kinds and "VB" not in kinds and clause.verb not in lx.MODALS)
