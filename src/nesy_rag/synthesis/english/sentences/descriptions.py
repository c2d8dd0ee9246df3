"""What a description of a scheme says of whom and what it is for: "X helps farms to buy land"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.rewording import positive, said_of_you
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.parsing import kind_of
from nesy_rag.synthesis.english.conditions.questions import asked, in_second_person
from nesy_rag.synthesis.english.conditions.restrictions import names_a_group, picks_out
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, all_of
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.setting import Setting


def described(words: Phrase, setting: Setting, *, is_answer: bool) -> Condition:
    """`is_answer`: a heading or a label asks who it is for."""
    may_be_a_noun = words.has({"who"}) or words.at(0) in ("a", "an")
    clause = clause_of(words, Evidence.STRONG if may_be_a_noun else Evidence.FAIR)
    if not clause and nouns.is_person(words) and words.at(0) not in ("the", "this"):
        is_narrowed = is_answer or words.has({"who", "with", "of"})
        return kind_of(words, setting) if is_narrowed else ALWAYS
    if not (_describes_a_scheme(clause) if clause else _names_a_scheme(words)):
        return ALWAYS
    said = clause.predicate if clause else words
    for index in range(len(said) - 1):
        is_helped = said.at(index) in cues("offer.helping")
        is_named = is_helped or said.at(index) in ("to", "for") or said.at(index - 1) == "so"
        is_named = is_named or (
            said.at(index) == "of" and said[:index].has(cues("offer.bettering"))
        )
        is_an_aim = _is_an_aim(said[index:])
        if is_named and not is_an_aim and (group := _group(said[index + 1 :])):
            rest = said[skip_adverbs(said, index + 1) + len(group) :].trimmed({",", "can"})
            if is_helped and "VB" in lx.tags(rest.at(0)):
                rest = "to" + rest
            elif is_helped and rest.at(0) == "with":
                rest = rest.with_word(0, "for")
            whom = ALWAYS if groups.is_everyone(group) else kind_of(group, setting)
            return all_of([whom, _use(rest)])
    return ALWAYS


def intended_use(words: Phrase) -> Condition:
    """Where it names nobody: "provides loans to repair homes"."""
    found = cues("offer.providing").find(words, 1) or cues("offer.aims").find(words)
    clause = clause_of(words, Evidence.FAIR)
    if not found or (clause and (positive(clause)[1] or _is_a_text(clause.subject))):
        return ALWAYS
    if bought := cues("offer.paying_for").find(words, found[0]):
        return it_is("for" + words[bought[1] :].trimmed())
    uses = (_use(words[index:]) for index in range(found[1], len(words) - 2))
    return next((use for use in uses if use != ALWAYS), ALWAYS)


def _names_a_scheme(words: Phrase) -> bool:
    """ "A monthly payment for carers", but not "write to us for leaflets"."""
    return "VB" not in lx.tags(words.at(0)) or (words.at(0) == "help" and words.at(1) == "for")


def _describes_a_scheme(clause: Clause) -> bool:
    subject, predicate = clause.subject, clause.predicate
    if groups.is_everyone(subject) or names_a_group(subject) or positive(clause)[1]:
        return False
    if _is_a_text(subject):
        return False
    gives = predicate.has(cues("offer.helping")) or predicate.has(cues("offer.providing"))
    gives = gives or (_is_a_scheme(subject) and "VBZ" in lx.tags(clause.verb))
    return gives or (
        clause.verb in ("is", "are")
        and (predicate.at(1) in ("a", "an", "to") or subject.keys == ("these",))
    )


def _is_a_scheme(subject: Phrase) -> bool:
    return subject.at(0) in ("the", "this") and nouns.head(subject) in prose_cues("offer.schemes")


def _is_a_text(subject: Phrase) -> bool:
    return subject.has(prose_cues("offer.texts")) and subject.at(0) in ("this", "these")


def _is_an_aim(words: Phrase) -> bool:
    """ "To graduate its pupils", and not "to graduate students"."""
    verb = words.at(1)
    if words.at(0) != "to" or "VB" not in lx.tags(verb) or not words.words[1].text.islower():
        return False
    return lx.is_verb_first(verb) or lx.is_determiner(words.at(2)) or not nouns.is_person(words[1:])


def _use(words: Phrase) -> Condition:
    own = words.index(lx.RELATIVES) or len(words)
    words = (in_second_person(words[:own]) + words[own:]).trimmed()
    if _is_an_aim(words):
        words = words[:1] + words[2:] if words.at(1) == "help" and words.at(2) != "you" else words
        return asked(said_of_you("want" + words))
    return it_is(words) if words.at(0) == "for" and len(words) > 1 else ALWAYS


def _group(words: Phrase) -> Phrase:
    """The people that the words open with, up to what they are helped to do."""
    words = words[skip_adverbs(words, 0) :]
    for index in range(1, len(words)):
        key, following = words.at(index), words.at(index + 1)
        if key in lx.RELATIVES:
            break
        is_verb = "VB" in lx.tags(key) and "NNS" not in lx.tags(following) - {"VBZ"}
        acts = lx.is_plural(words.at(index - 1)) and (is_verb or lx.is_verb_first(key))
        aside = key == "," and following in lx.PREPOSITIONS
        is_for = key == "for" and not lx.is_participle(words.at(index - 1))
        is_for = is_for or (key == "with" and following in ("the", "their"))
        is_for = is_for or (key == "by" and "VBG" in lx.tags(following))
        if acts or aside or is_for or key == "can" or (key == "to" and "VB" in lx.tags(following)):
            words = words[:index]
            break
    is_general = lx.is_plural(nouns.head(words)) or words.at(0) in cues("restriction.any")
    is_people = nouns.is_person(words) or words.keys == ("you",)
    return words if is_people and (is_general or picks_out(words)) else Phrase()
