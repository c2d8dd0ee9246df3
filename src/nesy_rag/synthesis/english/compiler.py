"""The built-in compiler, which reads English with no key, server or GPU."""

from collections.abc import Iterator, Sequence

from nesy_rag.language.quantities import quantities_in
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import Prolog
from nesy_rag.synthesis.compiler import Assignment, Compiled
from nesy_rag.synthesis.english.chunks.last_resort import as_it_stands
from nesy_rag.synthesis.english.chunks.passage import blocks_in
from nesy_rag.synthesis.english.foreign import is_foreign
from nesy_rag.synthesis.english.output.writing import module_text
from nesy_rag.synthesis.english.sentences.outcomes import outcome_of_topic
from nesy_rag.synthesis.english.understanding import Understanding, understand

_NOT_ENGLISH = "the text is not English, so it was not compiled; a language model can compile it"
_NO_RULE = "no rule was found in it, so it is asked as it stands"


class EnglishCompiler:
    name = "built-in"

    def __init__(self, prolog: Prolog) -> None:
        self._prolog = prolog

    def compile(self, assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        for assignment in assignments:
            text, problem = written(assignment)
            file = f"{assignment.module}.pl"
            module = check(self._prolog, text, file=file, chunks=[assignment.text])
            yield Compiled(assignment, module, self.name, problem)


def written(assignment: Assignment) -> tuple[str, str | None]:
    """The text of the chunk's module, and why it holds no rules if it could not be read."""
    blocks = blocks_in(assignment.text)
    foreign = is_foreign(blocks)
    found: Understanding = understand(assignment, () if foreign else blocks)
    statements, problem = found.statements, _NOT_ENGLISH if foreign else None
    if assignment.is_retrieved and not (statements or foreign):
        statements = as_it_stands(blocks, outcome_of_topic(assignment.headings))
        problem = _NO_RULE if statements else None
    return module_text(assignment, statements, found.tables, _currency(assignment.text)), problem


def _currency(text: str) -> str:
    """For amounts that are only compared with each other, such as rent with income."""
    amounts = quantities_in(text) if "%" in text or " of your " in text else ()
    return next((amount.currency for amount in amounts if amount.currency), "usd")
