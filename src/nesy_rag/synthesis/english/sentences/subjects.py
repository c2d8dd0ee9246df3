"""Whom a rule is about, and what its subject limits it to: "Contractors cannot…"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import as_done
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, kind_of
from nesy_rag.synthesis.english.conditions.questions import YOU, YOUR_CHILD
from nesy_rag.synthesis.english.conditions.references import term_key
from nesy_rag.synthesis.english.conditions.restrictions import is_an_act, picks_out
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, negated
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.setting import Setting


def whom_it_is_about(subject: Phrase) -> Phrase | None:
    """Who stands for the subject, and so for a later "they"."""
    if groups.stand_in(subject) == YOUR_CHILD:
        return YOUR_CHILD
    return YOU if is_about_people(subject) else None


def is_about_people(subject: Phrase) -> bool:
    if subject.at(0) in ("you", "your"):
        return False
    if pointer_in(subject) is not None:
        return any(nouns.is_person(subject[i : i + 1]) for i in range(len(subject)))
    return groups.is_everyone(subject) or (nouns.is_person(subject) and not _is_particular(subject))


def _is_particular(subject: Phrase) -> bool:
    definite = subject.at(0) in lx.DEFINITE and subject.at(0) != "those"
    # A contract calls its parties "Tenant" and "Supplier".
    party = len(subject) == 1 and nouns.is_person(subject) and not lx.is_plural(subject.last)
    party = party and subject.last not in cues("subject.age_groups")
    members = cues("measure.everyone").at(subject) or cues("measure.households").at(subject)
    return (
        party
        or members > 2
        or subject.at(0) in lx.PRONOUNS
        or (definite and not subject.has({"who"}))
    )


def subject_of(subject: Phrase, setting: Setting) -> tuple[Phrase, Condition]:
    """What the outcome is said of, and the condition that the subject's own words set."""
    exclusive = subject.at(0) == "only" and nouns.is_person(subject[1:])
    subject = subject.trimmed({"only", "even"}) or subject
    if subject.at(0) == "neither" and (joint := subject.index({"nor"})):
        subject = subject.with_word(joint, "or")[1:]
    if is_a_deed(subject) and not subject.has(lx.MODALS):
        return phrase("it"), cause_of(subject, setting)
    if exclusive and not _is_particular(subject):
        return YOU, kind_of(subject, setting)
    if setting.listed and pointer_in(subject) is not None:
        if _lists_people(subject, setting):
            return YOU, setting.listed(Phrase(), setting)
        return phrase("it"), setting.listed(phrase("it"), setting)
    defined = any(term_key(subject) == term_key(phrase(r.words)) for r in setting.references)
    named = nouns.without_determiners(subject)
    is_applying = named.at(1) == "for" and prose_cues("plain.applying").at(named)
    if not defined and (groups.is_everyone(subject) or _includes_you(subject) or is_applying):
        return YOU, ALWAYS
    if nouns.is_child(subject) and len(nouns.without_determiners(subject)) == 1:
        return YOUR_CHILD, ALWAYS
    if subject.at(0) == "your" and nouns.is_person(subject) and subject.has({"and", "or"}):
        return phrase("they"), it_is(subject)
    if _is_particular(subject):
        return subject, ALWAYS
    if nouns.is_person(subject):
        whom = YOUR_CHILD if groups.stand_in(subject) == YOUR_CHILD else YOU
        return whom, kind_of(subject, setting)
    return _class_of_things(subject, setting)


def is_a_deed(subject: Phrase) -> bool:
    return is_an_act(subject) or bool(prose_cues("plain.failing").at(subject))


def cause_of(subject: Phrase, setting: Setting) -> Condition:
    """That what the subject names takes place: "selling the car", "failure to reply"."""
    if undone := prose_cues("plain.failing").after(subject):
        return negated(clause_condition(said_of_you(as_done(undone)), setting))
    if is_an_act(subject):
        return clause_condition(said_of_you("are" + lx.uncapitalised(subject)), setting)
    return kind_of(subject, setting)


def _lists_people(subject: Phrase, setting: Setting) -> bool:
    """ "The following" alone leaves it to the items."""
    if cues("lists.pointers").is_all_of(subject):
        return any(map(nouns.is_person, setting.items))
    return is_about_people(subject)


def _includes_you(subject: Phrase) -> bool:
    with_others = subject.at(0) == "you" and subject.at(1) in lx.CONJUNCTIONS
    return (
        with_others
        or subject.keys[-2:] == ("of", "you")
        or (subject.last == "you" and subject.at(0) in lx.PREPOSITIONS)
        or subject.keys in (("your", "family"), ("your", "household"))
    )


def _class_of_things(subject: Phrase, setting: Setting) -> tuple[Phrase, Condition]:
    """ "Night flights cannot be changed" is about changing flights, and bars some of them."""
    head = subject[: nouns.head_end(subject)].without_asides().trimmed()
    plain = len(nouns.without_determiners(subject)) == 1
    if not head or subject.at(0) in ("no", "none") or plain:
        return subject, ALWAYS
    if head.last in ("anything", "everything"):
        rest = subject[len(head) :]
        return phrase("it"), kind_of(rest if rest.at(0) in lx.PREPOSITIONS else subject, setting)
    names_class = lx.is_plural(head.last) or lx.is_determiner(head.at(0))
    if not names_class and (picks_out(subject) or _is_placed(subject, len(head))):
        return phrase("it"), kind_of(subject, setting)
    if not names_class or (len(head) > 1 and head.words[-1].text[0].isupper()):
        return subject, ALWAYS
    if subject.keys[1:] == head.keys[-1:] and subject.at(0) in cues("subject.unnarrowing"):
        return subject, ALWAYS
    if head.has({","}) or (head.has({"and", "or"}) and lx.is_plural(head.last)):
        return phrase("it"), kind_of(subject, setting)
    if head.at(0) not in lx.INDEFINITE and _is_a_name(head[:-1]) and head == subject:
        return subject, ALWAYS
    kept = head[-1:] if lx.is_plural(head.last) else "the" + head[-1:]
    return kept, kind_of(subject, setting)


def _is_placed(subject: Phrase, end: int) -> bool:
    """ "Space below ground", "work outside the county"."""
    return subject.at(end) in cues("restriction.places")


def _is_a_name(words: Phrase) -> bool:
    """ "Harbour Grant funds" are all the funds that the text speaks of."""
    named = nouns.without_determiners(words)
    is_capitalised = any(not word.text[1:].islower() for word in named[:1]) or any(
        word.text[0].isupper() for word in named[1:]
    )
    return is_capitalised and not any(map(str.isdigit, named.last))
