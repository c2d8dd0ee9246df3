"""What the thing in question is, or is for. Kinds joined by "and" are alternatives."""

from itertools import pairwise

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.coordination import is_fixed
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english.conditions.questions import asked
from nesy_rag.synthesis.english.conditions.thresholds import threshold
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Condition, any_of

_LONGEST_KIND = 5
# After one of these, an "and" belongs to something inside the phrase.
_INNER = frozenset({"who", "that", "which", "you", "they", "to", "between", "both"})


def it_is(words: Phrase) -> Condition:
    """ "Books and exam fees", or "for books and exam fees"."""
    link = words[:1] if words.at(0) in ("for", "on", "in", "from", "at") else Phrase()
    things = words[len(link) :].trimmed()
    if also := cues("lists.as_well").find(things, 1):
        return any_of([it_is(link + things[: also[0]]), it_is(link.uncited() + things[also[1] :])])
    kinds = _series(nouns.one_of(things) if things.at(0) == "each" else things)
    kinds = [kind.with_word(0, "something") if kind.at(0) == "anything" else kind for kind in kinds]
    named = (link.uncited() + kind if link else nouns.one_of(kind) for kind in kinds)
    clauses = (Clause(phrase("it"), "is" + each) for each in named)
    return any_of(threshold(clause) or asked(clause) for clause in clauses)


def _series(words: Phrase) -> list[Phrase]:
    """One phrase a kind. Where they share words, it stays whole, with "or" for "and"."""
    commas = [index for index, key in enumerate(words.keys) if key == ","]
    last = words.index({"and", "or"}, commas[-1] if commas else 0)
    if last is None or words[:last].has(_INNER) or is_fixed(words, last):
        return [words]
    cuts = [-1, *commas, last, len(words)]
    kinds = [kind for start, end in pairwise(cuts) if (kind := words[start + 1 : end].trimmed())]
    in_name = words.words[last - 1].text[0].isupper() and not commas
    if in_name or "VBN" in lx.tags(words.at(last - 1)):
        return [words]
    if len(kinds) < 2 or not _stand_alone(kinds):
        return [words.with_word(last, "or")]
    return list(map(nouns.with_article, kinds)) if words.at(0) in ("a", "an") else kinds


def _stand_alone(kinds: list[Phrase]) -> bool:
    """Unlike "dental and eye | care" and "travel and lodging | for a course"."""
    first, last = kinds[0].without_asides(), kinds[-1].without_asides()
    adjectives = any("JJ" in lx.tags(kind.last) for kind in kinds[:-1])
    shared = first.has(lx.PREPOSITIONS) or last.has(lx.PREPOSITIONS) or last.has(lx.RELATIVES)
    modifies_last = (
        len(nouns.without_determiners(first)) == 1 < len(last)
        and not lx.is_determiner(last.at(0))
        and not lx.is_plural(first.last)
    )
    return not (
        adjectives or shared or (modifies_last and len(kinds) == 2) or len(last) > _LONGEST_KIND
    )
