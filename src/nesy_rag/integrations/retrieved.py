"""A case together with what an outside retriever found for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from nesy_rag.asking.case import Case
from nesy_rag.core.errors import CaseError

Asking: TypeAlias = str | Mapping[str, Any] | Case
"""A question, or a whole case."""


@dataclass(frozen=True, slots=True)
class Retrieved:
    text: str
    id: str | None
    source: object
    """Equal for the chunks of one document, and None where that is not known."""
    metadata: Mapping[Any, object]


def case_of(asking: Asking) -> Case:
    case = Case.parse({"question": asking} if isinstance(asking, str) else asking)
    if case.documents is not None:
        raise CaseError("a retriever chooses the documents: filter there, not with `documents`")
    return case


def search_text(case: Case, *, with_story: bool) -> str | None:
    """What to retrieve by, or None for a case that brings its passages or has only a query."""
    if case.passages is not None or not case.question.strip():
        return None
    return f"{case.question}\n{case.scenario}".strip() if with_story else case.question


def with_passages(case: Case, found: Sequence[Retrieved]) -> Case:
    """The passages stand in the order of `found`, each under an id that no other has."""
    uses = Counter(each.id for each in found)
    taken = set(uses)
    passages = []
    for position, each in enumerate(found, start=1):
        name = each.id
        document = None if each.source in (None, "") else str(_as_json(each.source))
        if not name or uses[name] > 1:
            # Chunks that share an id are known by the id of the text that they were cut from.
            document = document or name or None
            name = f"{name or document or 'passage'}#{position}"
            while name in taken:
                name += "'"
        metadata = {str(key): _as_json(value) for key, value in each.metadata.items()}
        passages.append({"id": name, "text": each.text, "document": document, "metadata": metadata})
    return Case.parse(dict(case) | {"passages": passages})


def _as_json(value: object) -> JsonValue:
    try:
        written = to_json(value, bytes_mode="base64", inf_nan_mode="null", fallback=_simpler)
    except ValueError:
        # It contains itself, or text that is not Unicode.
        return ascii(value)
    plain: JsonValue = from_json(written)
    return plain


def _simpler(value: Any) -> object:
    """Scores and vectors often come as NumPy's types, which have `tolist`."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
