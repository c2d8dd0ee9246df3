"""HTML."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from nesy_rag.core.errors import DocumentError
from nesy_rag.core.limits import NESTING_DEPTH, refuse_above
from nesy_rag.documents.labels import counter_text, label_of
from nesy_rag.documents.readers.grids import Cell, cell_text, table_parts
from nesy_rag.documents.readers.html_content import HEADINGS, content_of, text_of
from nesy_rag.documents.readers.parts import INDENT, Part, Text, Title
from nesy_rag.documents.readers.plain import decoded

_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd"}
    | {"details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"}
    | {"hr", "legend", "li", "main", "p", "pre", "section", "summary", "td", "th", "tr"}
)
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(?:(none)|(lower|upper)-(alpha|latin|roman))")
_INTEGER = re.compile(r"\d{1,6}")
_DEEPEST_ELEMENT = 8 * NESTING_DEPTH
_LONGEST_CELL = 2_000


def parts_of(data: bytes) -> list[Part]:
    root = _parsed(decoded(data))
    title = root.findtext("head/title") or ""
    parts = _Flow().read(content_of(root))
    has_title = any(isinstance(part, Title) and part.level == 1 for part in parts)
    return parts if has_title or not parts else [Title(1, title), *parts]


def _parsed(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # Browsers show what follows these end tags; the parser would drop it.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)>|\f", " ", text).encode() + b" ", parser)
    if root is None:
        raise DocumentError("it holds no text")
    depth = deepest = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        deepest = max(deepest, depth)
    refuse_above(_DEEPEST_ELEMENT, deepest, what="its markup", unit="levels")
    return root


class _Flow:
    """Gathers running text, and ends a part at each edge of a block."""

    def __init__(self) -> None:
        self._parts: list[Part] = []
        self._words: list[str] = []
        self._label = ""
        self._depth = 0

    def read(self, element: Element) -> list[Part]:
        self._contents(element)
        self._end_part()
        return self._parts

    def _contents(self, element: Element) -> None:
        self._words.append(element.text or "")
        for child in element:
            self._element(child)
            self._words.append(child.tail or "")

    def _element(self, element: Element) -> None:
        tag = element.tag
        if tag == "br":
            self._line_break(element)
        elif tag == "sup" and (element.text or "").isdigit():
            # A footnote mark must not become one more digit of "$500".
            self._words.append(f"[{text_of(element)}]")
        elif tag in HEADINGS and not self._label:
            self._end_part()
            self._parts.append(Title(int(tag[1]), cell_text(_Flow().read(element))))
        elif tag in ("ul", "ol", "menu"):
            self._list(element)
        elif tag == "table" and _holds_data(element):
            self._end_part()
            self._parts += _table(element)
        elif tag == "pre":
            self._end_part()
            self._parts += map(Text, re.split(r"\n\s*\n|\n(?=\s*\W)", text_of(element)))
        elif tag in _BLOCKS or tag in HEADINGS:
            self._end_part()
            self._contents(element)
            self._end_part()
        else:
            self._contents(element)

    def _line_break(self, element: Element) -> None:
        """A break in mid-sentence is only a space."""
        following = (element.tail or "").lstrip()
        if following[:1].islower() and not label_of(following):
            self._words.append(" ")
        else:
            self._end_part()

    def _list(self, element: Element) -> None:
        self._end_part()
        number = _integer(element, "start") - 1
        self._words.append(element.text or "")
        self._depth += 1
        for child in element:
            if child.tag == "li":
                self._end_part()
                number = _integer(child, "value", number + 1)
                self._label = _label(element, number)
                self._contents(child)
                self._end_part()
                self._label = ""
            else:
                self._element(child)
            self._words.append(child.tail or "")
        self._end_part()
        self._depth -= 1

    def _end_part(self) -> None:
        text = "".join(self._words).strip()
        self._words.clear()
        if text:
            indent = (self._depth - bool(self._label)) * INDENT
            typed = self._label == "-" and label_of(text)
            self._parts.append(Text(text, indent, "" if typed else self._label))
            self._label = ""


def _label(items: Element, number: int) -> str:
    style = _LIST_STYLE.search(items.get("style") or "")
    if items.tag != "ol" or (style and style[1]):
        return "-"
    first = items.get("type") or "1"
    if style:
        first = "i" if style[3] == "roman" else "a"
        first = first.upper() if style[2] == "upper" else first
    return f"{counter_text(number, first)}."


def _rows(table: Element) -> list[Element]:
    groups = ("thead/tr", "tr", "tbody/tr", "tfoot/tr")
    return [row for group in groups for row in table.iterfind(group)]


def _holds_data(table: Element) -> bool:
    """Older pages and e-mails use tables only to place things."""
    rows = _rows(table)
    if table.get("role") == "presentation" or len(rows) < 2 or max(map(len, rows)) < 2:
        return False
    if any(row.find("th") is not None for row in rows):
        return True
    holds_sections = next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None
    longest = max(len(text_of(cell)) for row in rows for cell in row)
    return not holds_sections and longest <= _LONGEST_CELL


def _table(table: Element) -> Iterator[Part]:
    for caption in table.iterfind("caption"):
        yield Text(text_of(caption))
    cells = [
        [
            Cell(
                cell_text(_Flow().read(cell)), _integer(cell, "colspan"), _integer(cell, "rowspan")
            )
            for cell in row
        ]
        for row in _rows(table)
    ]
    yield from table_parts(cells, len(table.findall("thead/tr")))


def _integer(element: Element, attribute: str, default: int = 1) -> int:
    digits = _INTEGER.match(element.get(attribute) or "")
    return max(1, int(digits[0])) if digits else default
