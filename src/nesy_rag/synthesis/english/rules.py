"""One sentence → the statements that it makes."""

from dataclasses import dataclass, replace

from nesy_rag.core.modules import Role
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of, sentence_case, skip_adverbs
from nesy_rag.language.phrases import Phrase, Span, phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english import groups
from nesy_rag.synthesis.english.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions import (
    clause_condition,
    condition_of,
    exception_of,
    kind_of,
    premise,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists import pointer_in
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Condition,
    Statement,
    all_of,
    any_of,
    implying,
    negated,
)
from nesy_rag.synthesis.english.modality import Modality, Mood, as_fact, modality_of
from nesy_rag.synthesis.english.offers import Offer, stated_offer
from nesy_rag.synthesis.english.outcomes import your_outcome
from nesy_rag.synthesis.english.purposes import (
    fronted_purpose,
    outcome_of_purpose,
    trailing_purpose,
)
from nesy_rag.synthesis.english.references import term_key
from nesy_rag.synthesis.english.scope import scoped
from nesy_rag.synthesis.english.setting import LIST, Setting


@dataclass(frozen=True, slots=True)
class Frame:
    """The conditions that a sentence puts around its main clause."""

    cases: Condition
    necessary: Condition
    exception: Condition
    quote: Span | None
    setting: Setting

    def narrowed(self, condition: Condition) -> "Frame":
        return replace(self, cases=all_of([condition, self.cases]))

    @property
    def is_plain(self) -> bool:
        return self.cases == self.necessary == self.exception == ALWAYS

    def stating(self, outcome: str, *, denied: bool, duty: bool = False) -> list[Statement]:
        if self.necessary != ALWAYS and not denied:
            needed = any_of([implying(self.cases, self.necessary), self.exception])
            if self.cases == ALWAYS or not duty:
                return [Statement(outcome, "requires", needed, self.quote, duty)]
        role: Role = "excludes" if denied else "grants"
        condition = all_of([self.cases, self.necessary, negated(self.exception)])
        return [Statement(outcome, role, condition, self.quote, duty)]

    def requiring(self, outcome: str, clause: Clause) -> list[Statement]:
        needed = clause_condition(clause, replace(self.setting, required=True))
        condition = any_of([implying(all_of([self.cases, self.necessary]), needed), self.exception])
        return [Statement(outcome, "requires", condition, self.quote)] if needed != ALWAYS else []


def statements_of(sentence: Phrase, setting: Setting) -> list[Statement]:
    purpose = None
    if fronted := fronted_purpose(sentence):
        purpose, words = fronted
    else:
        words = _without_preamble(sentence)
    parts = hedged(words)
    if any(cues("conditional.advice").at(case) for case in parts.cases):
        return []
    if purpose is None and (fronted := fronted_purpose(parts.main)):
        purpose, parts = fronted[0], replace(parts, main=fronted[1])
    parts = _with_until(_with_reasons(parts))
    frame = Frame(
        premise(parts.cases, setting),
        premise(parts.necessary, setting),
        exception_of(parts, setting),
        sentence.span,
        setting,
    )
    if purpose is not None and parts.main.keys == (LIST,):
        return frame.requiring(outcome_of_purpose(purpose), Clause(Phrase(), parts.main))
    clause = _imperative(parts.main, frame) or clause_of(parts.main)
    return _of_clause(clause, purpose, frame) if clause else []


def _without_preamble(words: Phrase) -> Phrase:
    """ "For medical reasons, you can…" is "you can… for medical reasons"; a label is nothing."""
    comma = words.index({",", ":"})
    if comma is None or comma == len(words) - 1:
        return words
    opening, rest = words[:comma], words[comma + 1 :]
    if words.at(comma) == ":":
        return rest if clause_of(rest, Evidence.STRONG) and not hedged(opening).cases else words
    if words.at(0) not in lx.PREPOSITIONS or cues("conditional.if").at(words):
        return words
    if words.at(0) == "for" and nouns.is_person(opening[1:]):
        return "if" + groups.membership(opening[1:]).whole + "," + rest
    if words.at(0) in ("after", "once") and words.at(1) in lx.PRONOUNS:
        return "if" + words[1:]
    if words.at(0) == "for" and rest.last != LIST and hedged(rest).is_plain:
        return "if it is" + lx.uncapitalised(opening) + "," + rest
    return rest


def _with_until(parts: Hedged) -> Hedged:
    """ "You cannot start until you have a permit"."""
    index = parts.main.index(cues("conditional.until"))
    if index is None or not clause_of(parts.main[index + 1 :], Evidence.FAIR):
        return parts
    return replace(parts, main=parts.main[:index], unless=(*parts.unless, parts.main[index + 1 :]))


def _with_reasons(parts: Hedged) -> Hedged:
    """ "Your pay can change because:" lists cases, as "if:" does."""
    if parts.main.keys[-2:] != ("because", LIST):
        return parts
    return replace(parts, main=parts.main[:-2], cases=(*parts.cases, parts.main[-1:]))


def _imperative(main: Phrase, frame: Frame) -> Clause | None:
    """An order is a rule where it forbids, or where it is given for one case."""
    main = lx.uncapitalised(main[1:] if main.at(0) == "please" else main)
    if main.keys[:2] == ("do", "not") or main.at(0) == "never":
        return Clause(phrase("you"), "must not" + main[1 if main.at(0) == "never" else 2 :])
    verb = main.at(skip_adverbs(main, 0))
    if "VB" not in lx.tags(verb) or frame.is_plain or not main.words[0].text.islower():
        return None
    own = clause_of(main, Evidence.STRONG)
    if own and not own.subject.has(lx.DEFINITE) and not own.subject.has(lx.OBJECT_PRONOUNS):
        return None
    return Clause(phrase("you"), ("can" if main.at(0) == "only" else "must") + main)


def _of_clause(clause: Clause, purpose: Phrase | None, frame: Frame) -> list[Statement]:
    if offer := stated_offer(clause):
        return of_offer(offer, frame)
    modality = modality_of(clause)
    subject = clause.subject
    only = modality.only or subject.at(0) == "only"
    subject = subject[1:] if subject.at(0) == "only" else subject
    subject, group = _subject(subject, modality, frame.setting)
    if only and modality.mood in (Mood.MAY, Mood.IS):
        needed = all_of([group, frame.cases, frame.necessary])
        frame = replace(frame, cases=ALWAYS, necessary=needed)
    else:
        frame = frame.narrowed(group)
    if modality.mood in (Mood.MUST, Mood.FORBIDDEN) and modality.verb != "are eligible for":
        required = _requirement(subject, modality, clause.verb, purpose, frame)
        if required is not None:
            return required
    if modality.mood in (Mood.IS, Mood.IS_NOT) and not _is_rule(clause, modality, frame):
        return []
    return _of_outcome(subject, modality, frame)


def of_offer(offer: Offer, frame: Frame) -> list[Statement]:
    unnamed = cues("outcome.unnamed").is_all_of(offer.thing) or offer.thing.at(0) in ("this", "we")
    outcome = "" if unnamed else your_outcome("can", "get" + lx.uncapitalised(offer.thing))
    everyone = groups.is_everyone(offer.group)
    group = ALWAYS if everyone else kind_of(offer.group, frame.setting)
    if offer.only and not offer.denied:
        return replace(frame, necessary=all_of([group, frame.necessary])).stating(
            outcome, denied=False
        )
    return frame.narrowed(group).stating(outcome, denied=offer.denied)


def _subject(subject: Phrase, modality: Modality, setting: Setting) -> tuple[Phrase, Condition]:
    """Whom the outcome is said of, and the condition that the subject's own words set."""
    you = phrase("you")
    if setting.listed and pointer_in(subject) is not None:
        people = subject.has({"people", "workers", "employees", "groups", "persons", "staff"})
        listed = setting.listed(Phrase() if people else phrase("it"), False)
        return (you if people or nouns.is_person(subject) else phrase("it")), listed
    defined = any(term_key(subject) == term_key(phrase(r.words)) for r in setting.references)
    if not defined and (groups.is_everyone(subject) or subject.keys[:3] == ("you", "or", "your")):
        return you, ALWAYS
    if subject.keys in (("your", "family"), ("your", "household")):
        return you, ALWAYS
    particular = subject.at(0) in lx.DEFINITE and subject.at(0) != "those"
    if subject.at(0) in lx.PRONOUNS or (particular and not subject.has({"who"})):
        return subject, ALWAYS
    if nouns.is_person(subject):
        return you, kind_of(subject, setting)
    head = subject[: nouns.head_end(subject)]
    names_class = lx.is_plural(head.last) or lx.is_determiner(head.at(0)) or head.last == "anything"
    proper = len(head) > 1 and head.words[-1].text[0].isupper()
    if not names_class or proper or len(nouns.without_determiners(subject)) == 1:
        return subject, ALWAYS
    return head[-1:], kind_of(subject, setting)


def _requirement(
    subject: Phrase, modality: Modality, verb: str, purpose: Phrase | None, frame: Frame
) -> list[Statement] | None:
    """A "must" that is a condition of some outcome. None where it is an outcome itself."""
    if modality.mood is Mood.FORBIDDEN and verb not in cues("modality.forbidding") and not purpose:
        return None
    own = Modality(modality.mood, modality.verb, modality.rest, modality.only)
    if purpose is None and modality.mood is Mood.MUST and (split := trailing_purpose(modality)):
        own, purpose = replace(modality, rest=split[0]), split[1]
        if purpose.last == LIST:
            return None
    if purpose is not None:
        return frame.requiring(outcome_of_purpose(purpose), as_fact(subject, own))
    action = modality.rest
    if modality.mood is Mood.MUST and (start := _deadline(action)):
        outcome = _outcome_text(subject, "can", action[:start])
        return frame.requiring(outcome, as_fact(subject, own))
    state = action.at(0) in cues("requirement.states") and not _is_passive_duty(subject, action)
    leads_in = action.keys in ((LIST,), ("either", LIST))
    if state or leads_in or (modality.verb == "need" and frame.is_plain):
        return frame.requiring("", as_fact(subject, own))
    if modality.mood is Mood.MUST and action.has(cues("requirement.gates")):
        return [*frame.requiring("", as_fact(subject, own)), *_of_outcome(subject, own, frame)]
    return None


def _is_passive_duty(subject: Phrase, action: Phrase) -> bool:
    """ "Receipts must be kept" is something to do; "you must be registered" is a state."""
    passive = action.at(0) == "be" and lx.is_participle(action.at(skip_adverbs(action, 1)))
    return passive and subject.at(0) not in lx.DEFINITE and subject.keys != ("you",)


def _deadline(action: Phrase) -> int | None:
    """Where "within 30 days of…" or "at least a week before…" starts."""
    if action.at(0) in cues("requirement.states") and action.at(0) != "be":
        return None
    for amount in quantities_in(action.text):
        start, end = action.covering(amount.start, amount.end)
        timed = cues("requirement.timing").find(action[start : end + 2])
        if amount.kind in ("duration", "date") and amount.compared and timed and start > 1:
            return start
    return None


def _is_rule(clause: Clause, modality: Modality, frame: Frame) -> bool:
    """Whether a sentence with no modal verb decides anything."""
    words = modality.rest[:4]
    if words.has(cues("modality.allowed")) or words.has(cues("modality.forbidden")):
        return True
    if modality.rest.last == LIST:
        return clause.verb in cues("offer.including") and not clause.subject.has({"there"})
    gets = words.has(cues("modality.getting")) and groups.is_everyone(clause.subject)
    conditional = hedged(clause.whole).is_plain and not frame.is_plain
    about_people = nouns.is_person(clause.subject) or clause.subject.at(0) == "you"
    restricted_only = conditional and not about_people and _only_from_subject(frame, clause)
    return gets or (conditional and not restricted_only)


def _only_from_subject(frame: Frame, clause: Clause) -> bool:
    return frame.cases == _subject(clause.subject, modality_of(clause), frame.setting)[1] and (
        frame.necessary == frame.exception == ALWAYS
    )


def _of_outcome(subject: Phrase, modality: Modality, frame: Frame) -> list[Statement]:
    action, denied = modality.rest, modality.mood.denies
    duty = modality.verb in ("must", "need")
    if not modality.verb and (index := action[:4].index(cues("modality.forbidden"))) is not None:
        action, denied = action.with_word(index, "allowed"), not denied
    if action.last == LIST and frame.setting.listed:
        action, listed = _listed(action, modality, frame.setting)
        frame = frame.narrowed(listed)
    elif frame.is_plain and not duty and your_outcome(modality.verb, action):
        action, scope = scoped(action, frame.setting)
        needed = modality.only and not denied
        frame = replace(frame, necessary=scope) if needed else frame.narrowed(scope)
    elif frame.is_plain and modality.mood is Mood.EXCUSED and action.at(0) not in ("be", "have"):
        action, scope = scoped(action, frame.setting)
        frame = frame.narrowed(scope)
    return frame.stating(_outcome_text(subject, modality.verb, action), denied=denied, duty=duty)


def _listed(action: Phrase, modality: Modality, setting: Setting) -> tuple[Phrase, Condition]:
    """ "You can use the fund for:" holds when what is asked about is on the list."""
    words = action.trimmed()
    words = words[: pointer_in(words)].trimmed()
    last = words.last
    if last in lx.PREPOSITIONS and last not in ("to", "like", "including", "as"):
        lead = f"you are {last}" if last == "in" else f"it is {last}"
    elif last in ("to", "you") or (not words and modality.verb == "can"):
        lead = "you want to"
    else:
        lead = "it is"
    return words, condition_of(lead + phrase(LIST), replace(setting, required=False))


def _outcome_text(subject: Phrase, verb: str, action: Phrase) -> str:
    if subject.keys == ("you",):
        return your_outcome(verb, action)
    if verb == "are eligible for" and (not action or cues("outcome.unnamed").is_all_of(action)):
        return ""
    if not lx.is_plural(nouns.head(subject)):
        verb = {"are eligible for": "is eligible for", "need": "needs"}.get(verb, verb)
    subject = nouns.without_determiners(subject) if subject.at(0) == "no" else subject
    return sentence_case(subject + verb + action.trimmed(lx.PREPOSITIONS if verb else ()))
