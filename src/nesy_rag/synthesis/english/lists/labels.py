"""A label over a list of things, as the sentence that it stands for: "What we pay for:"."""

from collections.abc import Sequence

from nesy_rag.documents.model import Item
from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.chunks import headings
from nesy_rag.synthesis.english.chunks.passage import opening_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.items import Form, form_of
from nesy_rag.synthesis.english.setting import LIST

_KINDS = (Form.THING, Form.PERSON, Form.QUALITY)


def as_lead_in(label: Phrase, listed: Sequence[Item]) -> Phrase | None:
    """None where the items are no kinds of thing, or the label says nothing of them."""
    kinds = sum(form_of(opening_of(item)) in _KINDS for item in listed)
    if 2 * kinds <= len(listed) or any(item.label[:1].isdigit() for item in listed[1:]):
        return None
    label, first = lx.uncapitalised(label), label.at(0)
    if label.has(cues("lists.references")) or label.has(cues("lists.procedures")):
        return None
    if first == "what" and label.at(1) in lx.PRONOUNS:
        return label[1:] + LIST
    if first in ("what", "who"):
        return "the following" + label[1:] + LIST
    if lx.is_participle(first) and label.last in lx.PREPOSITIONS:
        return "this is" + label + LIST
    is_a_part = label.has({LIST}) or cues("lists.pointers").find(label)
    if (
        headings.is_generic(label)
        or is_a_part
        or first in lx.SUBORDINATORS
        or first in lx.PREPOSITIONS
    ):
        return None
    if (own := label.index(cues("restriction.subjects"), 1)) and own + 1 < len(label):
        return label[own:] + LIST
    if (relative := label.index({"that", "which", "who"}, 1)) is not None:
        return "the following" + label.without(relative, relative + 1) + LIST
    is_a_task = lx.is_verb_first(first) and "VB" in lx.tags(first)
    return None if is_a_task or label.has(lx.PRONOUNS) else label + "include" + LIST
