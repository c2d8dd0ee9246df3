"""The other ways to give an order or leave, reworded with "must" and "can"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.conditions.conditionals import Hedged
from nesy_rag.synthesis.english.conditions.questions import YOU
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.sentences.cues import prose_cues


def imperative(parts: Hedged) -> Clause | None:
    """An order is a rule where it forbids, or where it is given for one case."""
    main = lx.uncapitalised(parts.main[1:] if parts.main.at(0) == "please" else parts.main)
    if main.keys[:2] == ("do", "not") or main.at(0) == "never":
        return Clause(YOU, "must not" + main[1 if main.at(0) == "never" else 2 :])
    verb = main.at(skip_adverbs(main, 0))
    if "VB" not in lx.tags(verb) or not main.words[0].text.islower():
        return None
    if parts.is_plain and not _sets_deadline(main):
        return None
    own = clause_of(main, Evidence.STRONG)
    if own and not own.subject.has(lx.DEFINITE) and not own.subject.has(lx.OBJECT_PRONOUNS):
        return None
    if main.keys[:2] == ("do", "this"):
        return Clause(YOU, "can" + main)
    return Clause(YOU, ("can" if main.at(0) == "only" else "must") + main)


def instruction(words: Phrase) -> Clause | None:
    """An order with no "if": "Report any gift over £50", "Use form B to claim fares"."""
    words = lx.uncapitalised(words[1:] if words.at(0) == "please" else words)
    verb, following = words.at(0), words.at(1)
    if lx.is_auxiliary(verb) or following == "of":
        return None
    takes_object = lx.is_determiner(following) or following in lx.OBJECT_PRONOUNS
    is_verb = "VB" in lx.tags(verb) and (takes_object or lx.is_verb_first(verb))
    own = clause_of(words, Evidence.STRONG)
    is_a_statement = own and not own.subject[1:].has(lx.DEFINITE) and not takes_object
    if not is_verb or is_a_statement or verb in prose_cues("plain.pointing"):
        return None
    return Clause(YOU, ("can" if verb == "use" else "must") + words.with_word(0, verb))


def _sets_deadline(order: Phrase) -> bool:
    if order.at(0) not in prose_cues("requirement.asking"):
        return False
    return any(each.kind == "duration" and each.compared for each in quantities_in(order.text))


def _needed_thing(clause: Clause) -> Clause | None:
    """ "A licence is required to apply" is "you need a licence to apply"."""
    purpose = cues("modality.needed").after(clause.predicate)
    if (
        purpose is None
        or nouns.is_person(clause.subject)
        or clause.subject.at(0) in ("no", "you", "they")
    ):
        return None
    if not cues("purpose.verbs").at(purpose, 1) or purpose.at(0) != "to":
        return None
    return Clause(YOU, "need" + lx.uncapitalised(clause.subject) + purpose)


def demanded(clause: Clause | None) -> Clause | None:
    """ "The law requires drivers to stop" is "drivers must stop"."""
    rest = cues("modality.demands").after(clause.predicate) if clause else None
    if clause and (needed := _needed_thing(clause) or _with_a_modal(clause)):
        return needed
    thing = cues("modality.eligibility_for").after(clause.subject) if clause else None
    if rest and thing is not None:
        if rest.keys[:2] == ("that", "you"):
            return Clause(YOU, "must" + rest[2:] + "to be eligible for" + thing)
        return Clause(YOU, "need" + rest + "to be eligible for" + thing)
    if rest and rest.at(0) == "that":
        return None
    link = rest.index({"to"}) if rest else None
    if not rest or not link or "VB" not in lx.tags(rest.at(link + 1)):
        return clause
    named = rest.at(0) in ("you", "the") or rest.words[0].text.isupper()
    if named or nouns.is_person(rest[:link]):
        return Clause(rest[:link], "must" + rest[link + 1 :])
    return clause


def _with_time_to(clause: Clause) -> Clause | None:
    """ "You have 10 days from delivery to object" is "you must object within 10 days…"."""
    words = clause.complement
    amounts = quantities_in(words.text) if clause.verb in lx.HAVE else ()
    if not amounts or amounts[0].start or amounts[0].kind != "duration":
        return None
    verbs = (
        i for i, key in enumerate(words.keys) if key == "to" and "VB" in lx.tags(words.at(i + 1))
    )
    act = next(verbs, None)
    if act is None or act + 2 > len(words) or amounts[0].compared:
        return None
    return Clause(clause.subject, "must" + words[act + 1 :] + "within" + words[:act])


def _with_a_modal(clause: Clause) -> Clause | None:
    """ "You agree not to resell it"; "it is not permitted to smoke"."""
    if action := prose_cues("order.undertaken").after(clause.predicate):
        return Clause(clause.subject, "must not" + action)
    for table, modal in (
        ("order.forbidden", "must not"),
        ("order.permitted", "can"),
        ("order.needless", "do not need to"),
    ):
        action = prose_cues(table).after(clause.whole)
        if action and "VB" in lx.tags(action.at(0)):
            return Clause(YOU, modal + action)
    if timed := _with_time_to(clause):
        return timed
    if rest := prose_cues("order.forbidden_unless").after(clause.predicate):
        return Clause(clause.subject, "can not be allowed without" + rest)
    return None
