"""The outcome that a requirement serves: "To get a permit, you must…", "…in order to qualify"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood, modality_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.orders import instruction
from nesy_rag.synthesis.english.sentences.outcomes import your_outcome
from nesy_rag.synthesis.english.setting import LIST

_LONGEST_OPENING = 7


def fronted_purpose(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """The purpose, and the sentence after it."""
    rest = cues("purpose.openers").after(_without_its_subject(words))
    if rest is None or "VB" not in lx.tags(rest.at(0)):
        return None
    for index in range(1, len(rest)):
        after_comma = rest.at(index - 1) == ","
        if after_comma and not rest[index:].has({","}) and instruction(rest[index:]):
            return rest[:index].trimmed(), rest[index:]
        if rest.at(index) in lx.PRONOUNS or after_comma or rest.at(index) in ("your", "the"):
            clause = clause_of(rest[index:], Evidence.STRONG)
            modal = clause is not None and modality_of(clause).mood is not Mood.IS
            fits = after_comma or not lx.is_function_word(rest.at(index - 1))
            if clause and (modal or after_comma) and fits and _is_subject(clause, after_comma):
                return rest[:index].trimmed(), rest[index:]
    return (rest.trimmed(), phrase(LIST)) if rest.last == LIST and not rest.has({","}) else None


def _without_its_subject(words: Phrase) -> Phrase:
    """ "For a load to be insured, …" is "to be insured, …"."""
    start = words[:_LONGEST_OPENING].index({"to"}, 2)
    is_a_purpose = words.at(0) == "for" and start and not words[:start].has({",", "who"})
    return (
        words[start:]
        if is_a_purpose and cues("purpose.aims").at(words, (start or 0) + 1)
        else words
    )


def _is_subject(clause: Clause, after_comma: bool) -> bool:
    """Whether the clause starts here, and not at a later pronoun or comma."""
    later = clause.subject[1:]
    if later.has({"you", ","}) and later.keys[-2:] != ("of", "you"):
        return False
    return after_comma or clause.subject.at(0) in lx.PRONOUNS or len(clause.subject) <= 3


def trailing_purpose(modality: Modality) -> tuple[Phrase, Phrase] | None:
    """What is required, and its purpose."""
    words = modality.rest
    found = cues("purpose.trailing").find(words, 1)
    if found and "VB" in lx.tags(words.at(found[1])):
        return words[: found[0]].trimmed(), words[found[1] :]
    for index in range(1, len(words) - 1):
        governed = words.at(index - 1) in (
            "able",
            "eligible",
            "entitled",
            "agree",
            "intend",
            "plan",
        )
        if words.at(index) != "to" or governed:
            continue
        needs_thing = modality.verb == "need" and "VB" in lx.tags(words.at(index + 1))
        if cues("purpose.verbs").at(words, index + 1) or needs_thing or _ends_state(words, index):
            return words[:index].trimmed(), words[index + 1 :]
    return None


def _ends_state(words: Phrase, index: int) -> bool:
    """ "Be a member | to vote" and "be 18 | to vote", but not "be willing to travel"."""
    before, tags = words.at(index - 1), lx.tags(words.at(index - 1))
    if words.at(0) != "be" or "VB" not in lx.tags(words.at(index + 1)) or words.has(lx.RELATIVES):
        return False
    is_role = words.at(1) in ("a", "an") and nouns.is_person(words[1:index]) and "JJ" not in tags
    return is_role or before.isdigit() or before in prose_cues("purpose.ages")


def outcome_of_purpose(purpose: Phrase) -> str:
    modality = modality_of(said_of_you(purpose))
    if modality.mood is Mood.MAY:
        return your_outcome(modality.verb, modality.rest)
    return your_outcome("can", purpose)
