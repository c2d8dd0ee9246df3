"""What a heading says: a topic, the case that its section is about, or only "Eligibility"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.wordings import union
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.sentences.cues import prose_cues

_GENERIC = union(cues("outcome.generic_headings"), prose_cues("heading.generic"))


def heading_words(heading: str | Phrase) -> Phrase:
    """Without its number."""
    words = phrase(heading) if isinstance(heading, str) else heading
    if number := section_number(words):
        words = words[words.keys.index(number) + 1 :]
    return words.trimmed({".", ")", ":", "-", "–", "?"})


def section_number(heading: Phrase) -> str:
    """ "4.2", of "4.2 Leave" or "Section 4.2: Leave"."""
    labelled = heading.at(0) in cues("definition.sections") and heading.at(2) in (
        ":",
        ".",
        "-",
        "–",
        "",
    )
    number = heading.at(1 if labelled else 0)
    parts = number.split(".")
    return number if all(p.isascii() and p.isdigit() and len(p) < 3 for p in parts) else ""


def names_topic(heading: str) -> bool:
    words = heading_words(heading)
    asked = action_asked_about(words)
    asks_who = asked is not None and (len(words) <= 4 or is_generic(asked))
    is_sentence = premise_in(words) is not None or leads_in(words)
    return not (is_generic(words) or asks_who or is_sentence or _is_one_side(words))


def _is_one_side(words: Phrase) -> bool:
    """ "Buyer requirements", "Vehicle criteria"."""
    side = prose_cues("heading.criteria").before(words)
    if side is None or len(side) != 1:
        return False
    return side.last in prose_cues("heading.sides") or nouns.is_person(side)


def leads_in(words: Phrase) -> bool:
    """A sentence that is only formatted as a heading: "You qualify if all of these apply"."""
    joint = words.index({"if"}, 2)
    if joint is None or clause_of(words[:joint]) is None:
        return False
    return joint == len(words) - 1 or cues("lists.pointers").find(words, joint) is not None


def past_label(words: Phrase) -> Phrase:
    """Without an opening such as "Eligibility:"."""
    colon = words.index({":"})
    return (
        words[colon + 1 :]
        if colon and (is_generic(words[:colon]) or admits(words[:colon]))
        else words
    )


def action_asked_about(words: Phrase) -> Phrase | None:
    """ "Vote", of "Who can vote?"."""
    rest = cues("outcome.who_can").after(words)
    return rest.with_word(0, rest.at(0)) if rest else None


def is_generic(words: Phrase) -> bool:
    return all(key in _GENERIC or lx.is_function_word(key) or key == "," for key in words.keys)


def premise_in(words: Phrase) -> Phrase | None:
    """ "If you are self-employed"; "You were born abroad"."""
    if leads_in(words):
        return None
    if words.at(0) == "if":
        return words[1:] or None
    clause = clause_of(words, Evidence.STRONG) if words.at(0) in ("you", "your") else None
    return words if clause and clause.verb not in lx.MODALS and not words.has({"need"}) else None


def bars(words: Phrase) -> bool:
    """Whether the section lists those who are ruled out."""
    if words.has({"exclusions", "ineligible", "excluded"}):
        return True
    if words.at(0) != "if" and prose_cues("heading.refusing").find(words):
        return True
    return words.has({"not"}) and words.has({"who", "eligible", "covered", "entitled"})


def admits(words: Phrase) -> bool:
    """Whether the section lists what it takes."""
    return cues("requirement.headings").find(words) is not None and not bars(words)
