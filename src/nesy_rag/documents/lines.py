"""The lines of a masked text."""

import re
from dataclasses import dataclass

from nesy_rag.documents.labels import Label, label_of
from nesy_rag.documents.masking import HIDDEN

_SPACE = " \t\r\xa0\u2002\u2003\u3000" + HIDDEN
_RULE = re.compile(r"([-*_=~─━═])(?: *\1){2,}")
_CLOSERS = "*_\"'”’)」 "


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    """Without the space around it."""
    start: int
    """The offset of `text`."""
    margin: int
    """The offset at which the line begins."""
    indent: int
    label: Label | None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_rule(self) -> bool:
        return _RULE.fullmatch(self.text) is not None

    def ends_with(self, marks: str) -> bool:
        return self.text.rstrip(_CLOSERS).endswith(tuple(marks))


BLANK = Line("", 0, 0, 0, None)


def lines_of(text: str) -> list[Line]:
    lines = []
    margin = 0
    for raw in text.split("\n"):
        if words := raw.strip(_SPACE):
            lead = raw[: len(raw) - len(raw.lstrip(_SPACE))]
            indent = len(lead.replace(HIDDEN, "").expandtabs(4))
            lines.append(Line(words, margin + len(lead), margin, indent, label_of(words)))
        else:
            lines.append(BLANK)
        margin += len(raw) + 1
    return lines


def line_at(lines: list[Line], index: int) -> Line:
    return lines[index] if 0 <= index < len(lines) else BLANK


def next_with_text(lines: list[Line], index: int, step: int = 1) -> int:
    """The index of the nearest line with text after `index`, or before it for a step of -1."""
    index += step
    while 0 <= index < len(lines) and not lines[index].text:
        index += step
    return index
