"""Where a chunk does not say who gets a thing, it may still say whom or what it is for."""

from collections.abc import Sequence
from itertools import chain

from nesy_rag.language.phrases import Phrase, Span
from nesy_rag.synthesis.english.chunks import headings as sections
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.remarks import (
    without_label,
    without_remarks,
)
from nesy_rag.synthesis.english.logic import ALWAYS, Statement
from nesy_rag.synthesis.english.sentences.descriptions import described, intended_use
from nesy_rag.synthesis.english.sentences.outcomes import (
    is_entitlement,
)
from nesy_rag.synthesis.english.setting import LIST, Setting


def with_description(
    said: list[Said], unread: Sequence[Phrase], heading: Phrase, setting: Setting
) -> list[Said]:
    if any(map(_says_who_gets_it, said)):
        return said
    sentences = [without_remarks(sections.past_label(without_label(words))) for words in unread]
    titles = (words[: words.index({LIST}) or 0] or heading for words in unread)
    groups = (
        (described(words, setting, is_answer=sections.admits(title)), words)
        for words, title in zip(sentences, titles, strict=True)
    )
    has_terms = any(not (each.statement.outcome or each.statement.tentative) for each in said)
    uses = ((intended_use(words), words) for words in sentences[: 0 if has_terms else 1])
    for condition, words in chain(groups, uses):
        if condition != ALWAYS and (span := words.span):
            others = [each for each in said if not _is_read_from(each.statement, span)]
            return [Said(Statement("", "grants", condition, span, incidental=True)), *others]
    return said


def _says_who_gets_it(said: Said) -> bool:
    statement = said.statement
    if statement.tentative or statement.incidental or statement.role == "excludes":
        return False
    is_gained = is_entitlement(statement.outcome) and statement.condition != ALWAYS
    return is_gained or (not statement.outcome and statement.role == "grants")


def _is_read_from(statement: Statement, span: Span) -> bool:
    start, end = statement.quote or (0, 0)
    return statement.incidental and start < span[1] and span[0] < end
