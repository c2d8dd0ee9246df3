"""The answer in a language model's words, under a verdict that the model cannot touch."""

import re
from collections.abc import Iterator, Sequence

from pydantic import field_validator

from nesy_rag.core.results import ProofStep, Question, Verdict
from nesy_rag.models.chat import Chat, Message, Prompt, Reply, fenced, instructions

_HEADLINES = {
    "yes": "Yes.",
    "no": "No.",
    "more": "It depends.",
    "conflict": "The documents disagree.",
}
_OWN_VERDICT = re.compile(r"\W*(?:yes|no|はい|いいえ)[\s*_]*(?:[,.!:;—–、。]|$)", re.IGNORECASE)


class Explanation(Reply):
    reasons: str

    @field_validator("reasons")
    @classmethod
    def _gives_only_reasons(cls, reasons: str) -> str:
        if not reasons.strip() or _OWN_VERDICT.match(reasons):
            raise ValueError("give the reasons, and do not begin with a verdict")
        return reasons


def worded_answer(
    chat: Chat,
    question: str,
    verdict: Verdict,
    proof: ProofStep | None,
    questions: Sequence[Question] = (),
    caveats: Sequence[str] = (),
) -> str | None:
    """Our headline, then the model's reasons. None, with no call, where nothing was proved.

    The model sees the finished proof, and neither the story nor the documents.
    """
    if proof is None or verdict not in _HEADLINES:
        return None
    parts = {
        "question": question,
        "proof": "\n".join(_lines(proof)),
        "open-questions": "\n".join(each.text for each in questions),
        "caveats": "\n".join(caveats),
    }
    data = [fenced(label, text) for label, text in parts.items() if text]
    request = Message("user", "\n\n".join((*data, f'The verdict is "{verdict}".')))
    reply = chat.ask(Prompt(instructions(__package__, "answer"), (request,), Explanation))
    return f"{_HEADLINES[verdict]}\n{' '.join(reply.reasons.split())}"


def _lines(step: ProofStep, depth: int = 0) -> Iterator[str]:
    cited = step.citation
    source = f" ({cited.document}: “{' '.join(cited.quote.split())}”)" if cited else ""
    yield f"{'  ' * depth}[{step.status}] {step.text}{source}"
    for below in step.steps:
        if below.needed:
            yield from _lines(below, depth + 1)
