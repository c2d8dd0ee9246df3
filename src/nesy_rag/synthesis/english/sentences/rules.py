"""One sentence → the statements that it makes."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood, as_fact, modality_of
from nesy_rag.synthesis.english.conditions.parsing import clause_condition
from nesy_rag.synthesis.english.conditions.questions import YOU
from nesy_rag.synthesis.english.conditions.restrictions import names_a_group, picks_out
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.logic import ALWAYS, Statement, negated
from nesy_rag.synthesis.english.sentences.compounds import main_clauses, with_consequence
from nesy_rag.synthesis.english.sentences.coverage import bar_on_the_offer, barred, covered
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.enumerations import aims, ban, enumeration
from nesy_rag.synthesis.english.sentences.frames import Frame, incidental
from nesy_rag.synthesis.english.sentences.offers import (
    enabling,
    offered,
    stated_offer,
    with_subject,
)
from nesy_rag.synthesis.english.sentences.orders import demanded, imperative, instruction
from nesy_rag.synthesis.english.sentences.permissions import decides, statements_on
from nesy_rag.synthesis.english.sentences.plain import clause_of_cause, plain_statement
from nesy_rag.synthesis.english.sentences.preambles import with_insertion_last, without_preamble
from nesy_rag.synthesis.english.sentences.purposes import fronted_purpose
from nesy_rag.synthesis.english.sentences.requirements import (
    listed_requirements,
    requirements,
    ruled_out,
)
from nesy_rag.synthesis.english.sentences.subjects import subject_of, whom_it_is_about
from nesy_rag.synthesis.english.setting import LIST, Setting


def statements_of(sentence: Phrase, setting: Setting) -> list[Statement]:
    if cues("modality.unconditional").is_all_of(sentence):
        return Frame(setting, sentence.span).stating("")
    words, penalty = with_consequence(sentence) or (with_subject(sentence), None)
    purpose, parts = _parts(words)
    if any(cues("conditional.advice").at(case) for case in parts.cases):
        return []
    if parts.main.at(0) in cues("conditional.inquiries"):
        return []
    order = imperative(parts)
    if not order and parts.is_plain and (told := instruction(parts.main)):
        wish = clause_condition(said_of_you("want to" + purpose), setting) if purpose else ALWAYS
        return incidental(
            statements_on(YOU, modality_of(told), Frame(setting, sentence.span, wish))
        )
    clause = order or clause_of_cause(parts.main) or demanded(clause_of(parts.main))
    if clause:
        is_of_things = not (
            nouns.is_person(clause.subject) or clause.subject.has({"you", "your", "we"})
        )
        setting = replace(setting, they=whom_it_is_about(clause.subject), is_of_things=is_of_things)
    frame = Frame(setting, sentence.span).hedged_by(parts)
    if purpose is not None and parts.main.keys == (LIST,):
        return listed_requirements(Clause(Phrase(), parts.main), purpose, frame)
    if not clause:
        # "A weekly payment if you are out of work."
        names_thing = parts.main.at(0) in ("a", "an") and frame.is_hedged
        return frame.stating("") if names_thing else []
    is_case = order is not None and not parts.is_plain
    if order and is_case and order.predicate.keys[:2] != ("must", "not") and order.verb == "must":
        return statements_on(YOU, modality_of(order), frame)
    clauses = filter(None, map(demanded, main_clauses(clause)))
    statements = [s for each in clauses for s in _of_clause(each, purpose, frame)]
    if penalty and (then := clause_of(penalty)):
        met = clause_condition(as_fact(clause.subject, modality_of(clause)), setting)
        statements += _of_clause(then, None, frame.narrowed(negated(met)))
    return statements


def _parts(words: Phrase) -> tuple[Phrase | None, Hedged]:
    words = without_preamble(with_insertion_last(_without_rationale(words)))
    purpose, words = fronted_purpose(words) or (None, words)
    parts = hedged(words, temporal=not cues("requirement.past").find(words))
    if purpose is None and (fronted := fronted_purpose(parts.main)):
        purpose, parts = fronted[0], replace(parts, main=fronted[1])
    return purpose, _with_list_where_pointed(_with_until(_with_reasons(parts)))


def _without_rationale(words: Phrase) -> Phrase:
    """Why a rule was made is no condition of it: "…, because the work is done on site"."""
    found = prose_cues("sentence.rationale").find(words, 3)
    reason = words[found[1] :] if found else Phrase()
    is_idle = reason and reason.last != LIST and hedged(reason).is_plain and clause_of(reason)
    return words[: found[0]] if found and is_idle and reason.at(0) != "you" else words


def _with_until(parts: Hedged) -> Hedged:
    """ "You cannot start until you have a permit"."""
    index = parts.main.index(cues("conditional.until"))
    if index is None:
        return parts
    rest = parts.main[index + 1 :]
    if rest.keys == (LIST,):
        return replace(parts, main=parts.main[:index], unless=(*parts.unless, rest))
    rest = rest[1:] if rest.at(0) == "after" else rest
    lasts = parts.main[:index].has({"not"}) or parts.main[:index].has(cues("conditional.lasting"))
    if not clause_of(rest, Evidence.FAIR) or not (rest.at(0) == "you" or lasts):
        return parts
    return replace(parts, main=parts.main[:index], unless=(*parts.unless, rest))


def _with_reasons(parts: Hedged) -> Hedged:
    """ "Your pay can change because:", or "…in these situations:", lists cases as "if:" does."""
    main = cues("conditional.listed_cases").before(parts.main)
    if not main or not clause_of(main):
        return parts
    named = parts.main[len(main) + 1 :]
    return replace(parts, main=main, cases=(*parts.cases, "any of" * (len(named) > 1) + named))


def _with_list_where_pointed(parts: Hedged) -> Hedged:
    """The list belongs to the part that says "the following", wherever the colon stands."""
    pieces = [parts.main, *parts.cases]
    pointing = next((each for each in reversed(pieces) if pointer_in(each) is not None), None)
    if pointing is None or not any(each.last == LIST for each in pieces):
        return parts
    main, *cases = (each.trimmed() + (LIST if each is pointing else "") for each in pieces)
    return replace(parts, main=main, cases=tuple(filter(None, cases)))


def _cannot_be(clause: Clause, rest: Phrase) -> bool:
    """ "You cannot be in arrears" and "you cannot have had it before" are requirements."""
    if prose_cues("requirement.limits").at(rest):
        return True
    participle = lx.is_participle(rest.at(1))
    state = participle if rest.at(0) == "have" else rest.at(0) == "be" and not participle
    if not state or clause.verb != "can":
        return False
    if clause.subject.keys == ("you",):
        # "You cannot be a trustee" rules out an office.
        return rest.at(1) not in ("a", "an")
    return clause.subject.at(0) in ("your", "the") and not nouns.is_person(rest[1:])


def _is_only_a_remark(clause: Clause, frame: Frame) -> bool:
    # "…to check that tax will not be added" is an aim, and rules nothing out.
    is_an_aim = clause.subject.at(0) == "to"
    opening = clause.whole[: len(clause.subject) + 4]
    browses = cues("modality.browsing").find(opening) and not names_a_group(clause.subject)
    describes = (
        browses
        or cues("modality.describing").find(opening)
        or prose_cues("bar.partial").find(opening)
    )
    invites = prose_cues("offer.inviting").find(clause.predicate) and not frame.is_hedged
    return bool(is_an_aim or describes or invites)


def _of_clause(clause: Clause, purpose: Phrase | None, frame: Frame) -> list[Statement]:
    if _is_only_a_remark(clause, frame):
        return []
    if clause.subject.keys == ("these",) and clause.predicate.last == LIST:
        clause = replace(clause, subject=phrase("the following"))
    modality = modality_of(clause)
    if clause.predicate.last == LIST and pointer_in(clause.subject) is not None:
        if clause.predicate.has(cues("lists.pointing_verbs")) and modality.mood is Mood.MUST:
            return listed_requirements(clause, purpose, frame)
        modality = replace(modality, rest=modality.rest.trimmed())
    if offer := stated_offer(clause):
        return offered(offer, frame)
    for construction in (aims, enumeration, ban, enabling):
        if (found := construction(clause, frame)) is not None:
            return found
    stated = _of_modal(clause, modality, purpose, frame) or covered(clause, modality, frame)
    if [(s.outcome, s.role, s.condition) for s in stated] == [("", "excludes", ALWAYS)]:
        # "Campaigning does not qualify" rules out campaigning, and not the whole offer.
        return frame.narrowed(barred(clause.subject, frame.setting)).stating("", denied=True)
    stated = stated or plain_statement(clause, modality, frame)
    if purpose is not None or not all(each.outcome for each in stated):
        return stated
    bars = bar_on_the_offer(clause, modality, frame) or ruled_out(clause, modality, frame)
    return [*stated, *bars]


def _arises(subject: Phrase, modality: Modality) -> bool:
    """ "A late fee is charged" says that there is one, and nothing about some fees only."""
    is_one = subject.at(0) in ("a", "an") and not (picks_out(subject) or nouns.is_person(subject))
    return is_one and modality.rest[:3].has(prose_cues("plain.arising"))


def _of_modal(
    clause: Clause, modality: Modality, purpose: Phrase | None, frame: Frame
) -> list[Statement]:
    subject, group = subject_of(clause.subject, frame.setting)
    if _arises(clause.subject, modality):
        subject, group = clause.subject, ALWAYS
    # In "to apply, students must…", the students are simply those who apply.
    named = nouns.without_determiners(clause.subject)
    eligible = prose_cues("requirement.applicants").after(named) or Phrase()
    applicants = purpose is not None and len(named) == 1
    is_theirs = len(eligible) == 1 or clause.subject.at(0) == "your"
    applicants = applicants or (is_theirs and modality.mood is Mood.MUST)
    frame = frame if applicants else frame.narrowed(group)
    if (modality.only or clause.subject.at(0) == "only") and modality.mood in (Mood.MAY, Mood.IS):
        frame = frame.exclusive()
    binding = modality.mood is Mood.MUST or (
        modality.mood is Mood.FORBIDDEN
        and (clause.verb in cues("modality.forbidding") or _cannot_be(clause, modality.rest))
    )
    if binding or (purpose is not None and modality.mood is Mood.FORBIDDEN):
        is_yours = clause.subject.at(0) in ("you", "your") or clause.subject.keys[-2:] == (
            "of",
            "you",
        )
        whose = clause.subject.trimmed({"at", "least"}) if is_yours else subject
        if (required := requirements(whose, modality, purpose, frame)) is not None:
            return required
    return statements_on(subject, modality, frame) if decides(clause, modality, frame) else []
