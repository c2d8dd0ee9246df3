"""What a list is to the words above it: their conditions, rules of its own, or neither."""

from collections.abc import Sequence

from nesy_rag.core.modules import Role
from nesy_rag.documents.model import Item
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english.chunks import headings
from nesy_rag.synthesis.english.chunks.passage import opening_of, sentences_in
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.modality import Mood, modality_of
from nesy_rag.synthesis.english.conditions.remarks import without_remarks
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.lists.items import Form, form_of, names_people
from nesy_rag.synthesis.english.sentences.purposes import fronted_purpose
from nesy_rag.synthesis.english.setting import LIST


def is_label(words: Phrase) -> bool:
    clause = clause_of(words, Evidence.FAIR) if words.at(0) not in ("who", "what") else None
    ends_in_its_verb = clause is not None and len(clause.predicate.trimmed()) == 1
    states = clause is not None and (ends_in_its_verb or clause_of(words, Evidence.STRONG))
    return words.last in (LIST, "?") and not (states or _has_a_purpose(words))


def _has_a_purpose(words: Phrase) -> bool:
    """ "To get a bus pass you must receive:"."""
    found = fronted_purpose(words)
    return found is not None and len(found[1]) > 1


def lists_references(words: Phrase) -> bool:
    return words.has(cues("lists.references")) and is_label(words)


def is_completed_by(words: Phrase, listed: Sequence[Item]) -> bool:
    """Whether the sentence is unfinished without its list."""
    if words.has(cues("lists.procedures")) and words.trimmed().last not in ("who", "if", "you"):
        return False
    if _only_announces(words, listed):
        return False
    if pointer_in(words) is not None or opens_case(words) or words.keys[-2:] == ("provided", LIST):
        return True
    if words.last in ".?!":
        return False
    bare = words.trimmed()
    last = bare.last
    if "who" in bare.keys and bare.at(bare.keys.index("who") + 1) == ",":
        return True
    if all(opening_of(item).at(0) in cues("conditional.if") for item in listed[-2:]):
        return not is_label(words)
    if lx.is_function_word(last) or lx.is_auxiliary(last) or last == "be":
        return last not in ("often", "also") or bare.has(lx.MODALS)
    if cues("lists.open").before(bare) or (
        bare.at(0) in ("if", "to") and not clause_of(hedged(bare).main)
    ):
        return True
    if fronted_purpose(bare + LIST) and not bare.has(lx.MODALS):
        return True
    forms = _forms(listed)
    if _ends_in_a_subject(bare) and forms.count(Form.VERB_PHRASE) >= len(forms) / 2:
        return True
    sentences = sum(form in (Form.CLAUSE, Form.VERB_PHRASE, Form.QUESTION) for form in forms)
    criteria = bare.has(cues("lists.criteria")) or last == "you"
    return criteria or (sentences <= len(forms) / 2 and not is_label(words))


def _only_announces(words: Phrase, listed: Sequence[Item]) -> bool:
    """ "Its features include the following:", over sentences that are each about something else."""
    if not words.has(cues("lists.notes")):
        return False
    forms = _forms(listed)
    are_sentences = forms.count(Form.CLAUSE) + forms.count(Form.VERB_PHRASE) > len(forms) / 2
    return are_sentences and all(item.prose.text.endswith(".") for item in listed)


def _ends_in_a_subject(words: Phrase) -> bool:
    """ "You can join if your firm:"."""
    parts = hedged(words)
    cases = parts.cases + parts.necessary + parts.unless
    return any(each.last == words.last and not clause_of(each, Evidence.FAIR) for each in cases)


def _forms(listed: Sequence[Item]) -> list[Form]:
    return [form_of(opening_of(item)) for item in listed]


def as_exception(label: Phrase, listed: Sequence[Item]) -> Phrase | None:
    """ "Exceptions:" over whole clauses is "this does not apply if:"."""
    if not cues("exception.named").is_all_of(label.trimmed() + LIST):
        return None
    are_clauses = set(_forms(listed)) == {Form.CLAUSE} and not any(map(states_rule, listed))
    return phrase(f"this does not apply if{LIST}") if are_clauses else None


def opens_case(words: Phrase) -> bool:
    """ "If you are abroad:", over rules for that case."""
    return words.at(0) in ("if", "when") and not hedged(words.trimmed() + LIST).main


def allowances(listed: Sequence[Item]) -> list[Phrase]:
    """Under a case, "2 guest passes" says how many one can get."""
    openings = [opening_of(item) for item in listed]
    counted = all(
        each.at(0).isdigit() and not clause_of(each, Evidence.STRONG) for each in openings
    )
    return ["you can get up to" + each for each in openings] if counted else []


def states_rule(item: Item) -> bool:
    """Whether an item is a sentence with a modal verb, and no mere condition of the list's."""
    words = without_remarks(opening_of(item))
    if form_of(words) is not Form.CLAUSE:
        return False
    clause = clause_of(hedged(words).main, Evidence.STRONG)
    return clause is not None and modality_of(clause).mood not in (Mood.IS, Mood.IS_NOT)


def role_of(title: Phrase, listed: Sequence[Item]) -> Role | None:
    """How a list that completes no sentence bears on the outcome, if it is one of conditions."""
    if title.last in lx.PREPOSITIONS or _are_sections(listed):
        return None
    if title.at(0) in ("and", "plus", "or") and (
        pointer_in(title + LIST) is not None or title.last in ("either", "both", "also", "you")
    ):
        return "grants" if title.at(0) == "or" else "requires"
    if headings.bars(title):
        return "excludes"
    forms = _forms(listed)
    states = sum(opening_of(item).at(0) in cues("requirement.states") for item in listed)
    if forms.count(Form.THING) > len(forms) / 2 and _names_what_qualifies(title):
        return None
    if max(forms.count(Form.QUESTION), states) > len(forms) / 2 or headings.admits(title):
        kinds = forms.count(Form.PERSON) + forms.count(Form.THING) * (title.at(0) == "who")
        return "grants" if kinds > len(forms) / 2 or cues("lists.any").find(title) else "requires"
    are_groups = all(names_people(opening_of(item)) for item in listed)
    return "grants" if are_groups and len(listed) > 1 else None


def _are_sections(listed: Sequence[Item]) -> bool:
    """The clauses of a contract: "2. Payment. The hirer shall…"."""
    titled = sum(
        item.label[:1].isdigit()
        and form_of(opening := opening_of(item)) is not Form.CLAUSE
        and opening.last == "."
        and all(word.text[0].isupper() or lx.is_function_word(word.text) for word in opening[:-1])
        and (len(sentences_in(item.prose)) > 1 or bool(item.blocks))
        for item in listed
    )
    return 2 * titled > len(listed)


def _names_what_qualifies(title: Phrase) -> bool:
    """ "Eligible costs" and "goods that qualify", as against "eligibility"."""
    is_named = title.at(0) in cues("lists.narrowing") or title[1:].has({"that", "which"})
    return is_named and len(title) > 1 and not title.has(cues("lists.criteria"))


def lists_cases(title: Phrase, listed: Sequence[Item]) -> bool:
    """Whether a list that no rule covers names situations: "Check if:", "If you rent"."""
    situations = sum(opening_of(item).at(0) in ("if", "you") for item in listed)
    # Under a denial, the situations are no grounds for a yes.
    is_denied = title[: title.index({"if"})].has({"not", "no", "never"})
    return not is_denied and (title.has(cues("offer.pointing")) or situations > len(listed) / 2)


def outcome_of_label(label: Phrase, topic: str) -> str:
    """ "For the evening course only:" narrows the topic. Any other label leaves it as it is."""
    if label.at(0) != "for" or nouns.is_person(label[1:]):
        return ""
    if label.has({"and", "both", "all"}):
        return f"You are eligible for {topic}" if topic else ""
    part = label[1:].trimmed({"only"}).text
    return f"You are eligible for {part} of {topic}" if topic else f"You are eligible for {part}"
