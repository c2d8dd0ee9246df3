"""Keep the notes at the foot of a page from parting a sentence or a list."""

from nesy_rag.documents.readers.parts import Grid
from nesy_rag.documents.readers.pdf.paragraphs import Line


def with_footnotes_deferred(flow: list[Line | Grid], body_size: float) -> list[Line | Grid]:
    """Notes that interrupt the text are moved to the end of their section."""
    result: list[Line | Grid] = []
    held: list[Line | Grid] = []
    for line in flow:
        if isinstance(line, Line):
            is_heading = line.run.bold or line.run.size > body_size + 1
            if is_heading:
                result += held
                held = []
            elif line.new_pages and (line.label or line.run.text[0].islower()):
                start = _start_of_notes(result, line.run.size)
                held += result[start:]
                del result[start:]
        result.append(line)
    return result + held


def _start_of_notes(flow: list[Line | Grid], text_size: float) -> int:
    """Where the small print that ends `flow` first begins with a note's mark."""
    start = len(flow)
    for index in reversed(range(len(flow))):
        line = flow[index]
        if not isinstance(line, Line) or line.run.size > text_size - 1 or line.new_pages:
            break
        if line.run.text[0] in "0123456789*†":
            start = index
    return start
