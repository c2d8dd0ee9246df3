"""Word documents."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from lxml import etree
from lxml.etree import _Element as Element

from nesy_rag.core.errors import DocumentError
from nesy_rag.core.limits import UNPACKED_BYTES, refuse_above
from nesy_rag.documents.headings import is_title
from nesy_rag.documents.labels import label_of
from nesy_rag.documents.readers.docx_styles import (
    Numbering,
    Styles,
    W,
    child,
    indent_of,
    inherited,
    integer,
    is_on,
    value,
)
from nesy_rag.documents.readers.docx_text import RunningText, children_of, is_bold
from nesy_rag.documents.readers.grids import Cell, cell_text, table_parts
from nesy_rag.documents.readers.parts import INDENT, PAGE_BREAK, Part, Text, Title

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, OpcError, etree.LxmlError),
    *(AttributeError, KeyError, TypeError, ValueError),
)
_CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)|contents (\d|heading)|table of figures")
_HEADING_STYLE = re.compile(r"heading ([1-9])")
_BODY_OUTLINE_LEVEL = 9
_LONGEST_HEADING = 150


def parts_of(data: bytes) -> list[Part]:
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise DocumentError(
            "it is locked with a password, or in the old .doc format; save it as an open .docx"
        )
    try:
        with ZipFile(BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        refuse_above(UNPACKED_BYTES, unpacked, what="it", unit="bytes when unpacked")
        document = docx.Document(BytesIO(data))
        related = {
            kind: etree.fromstring(link.target_part.blob, etree.XMLParser(resolve_entities=False))
            for link in document.part.rels.values()
            if (kind := link.reltype.rpartition("/")[2]) in ("numbering", "footnotes", "endnotes")
        }
        body, styles = document.element.body, Styles(document.styles.element)
    except _DAMAGE as error:
        raise DocumentError("it is damaged, or not a Word document") from error
    if body is None:
        return []
    text = RunningText(body, related.get("footnotes"), related.get("endnotes"))
    reader = _Reader(styles, Numbering(related.get("numbering")), text)
    return [Text(text.first_page()), *reader.sections(body)]


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering, text: RunningText) -> None:
        self._styles, self._numbering, self._text = styles, numbering, text
        self._level = 1

    def sections(self, body: Element) -> Iterator[Part]:
        """A footnote goes at the end of its section, where it cannot part a list."""
        for part in self._parts(body):
            if isinstance(part, Title):
                yield from map(Text, self._text.take_notes())
            yield part
        yield from map(Text, self._text.take_notes())

    def _parts(self, container: Element, *, in_cell: bool = False) -> Iterator[Part]:
        for element in children_of(container, "p", "tbl"):
            if element.tag == f"{W}tbl":
                yield from self._table(element)
                continue
            yield from _typed_lines(self._paragraph(element, in_cell=in_cell))
            for box in children_of(element, "txbxContent"):
                yield from self._parts(box, in_cell=in_cell)

    def _paragraph(self, paragraph: Element, *, in_cell: bool) -> Part:
        chain = list(self._styles.chain(paragraph))
        names = [(value(style, "name") or "").lower() for style in chain[1:]]
        text = self._text.of(paragraph, chain)
        breaks, words = PAGE_BREAK * text.count(PAGE_BREAK), text.replace(PAGE_BREAK, "").strip()
        if not words or (names and _CONTENTS_STYLE.match(names[0])):
            return Text(breaks)
        number = self._numbering.next_number(chain)
        label = number.label if number else ""
        level = _heading_level(chain, names, words)
        if level:
            self._level = level
        elif not in_cell and _looks_like_heading(paragraph, chain, label, words):
            level = self._level + 1
        if level:
            numbered = f"{label} {text.lstrip()}" if label not in ("", "-") else text
            return Title(level, breaks + numbered.replace(PAGE_BREAK, ""))
        indents = [
            indent_of(paragraph),
            number.indent if number else None,
            *map(indent_of, chain[1:]),
        ]
        default = number.level * INDENT if number else 0
        indent = next((indent for indent in indents if indent is not None), default)
        tabs = len(text) - len(text.lstrip("\t"))
        # A deeper level of numbering nests even where it is not indented.
        return Text(text, indent + tabs * INDENT + default / 4, label)

    def _table(self, table: Element) -> Iterator[Part]:
        rows = [row for row in children_of(table, "tr") if child(row, "trPr/del") is None]
        cells = [list(children_of(row, "tc")) for row in rows]
        if len(rows) < 2 or max(map(len, cells)) < 2:  # a box around text, not data
            for cell in (cell for row in cells for cell in row):
                yield from self._parts(cell)
            return
        grid: list[list[Cell]] = []
        above: dict[int, str] = {}
        for row, row_cells in zip(rows, cells, strict=True):
            skipped = integer(value(row, "trPr/gridBefore"))
            grid.append(self._row(row_cells, skipped, above))
        header_rows = sum(is_on(value(row, "trPr/tblHeader")) for row in rows)
        yield from table_parts(grid, header_rows)

    def _row(self, cells: list[Element], skipped: int, above: dict[int, str]) -> list[Cell]:
        row = [Cell("", skipped)] if skipped > 0 else []
        column = skipped
        for cell in cells:
            text = cell_text(list(self._parts(cell, in_cell=True)))
            if value(cell, "tcPr/vMerge") in ("", "continue"):
                text += above.get(column, "")
            above[column] = text.replace(PAGE_BREAK, "")
            row.append(Cell(text, max(1, integer(value(cell, "tcPr/gridSpan")))))
            column += row[-1].columns
        # Word records a page break in every cell that it cuts.
        cut = max(row, key=lambda cell: cell.text.count(PAGE_BREAK), default=None)
        return [c if c is cut else replace(c, text=c.text.replace(PAGE_BREAK, "")) for c in row]


def _typed_lines(part: Part) -> Iterator[Part]:
    """Line breaks inside one paragraph can make a list, or several paragraphs."""
    if not isinstance(part, Text):
        yield part
        return
    first, *rest = part.text.split("\n")
    blocks, after_blank = [[first]], False
    for line in rest:
        if after_blank or label_of(line.strip()):
            blocks.append([])
        blocks[-1].append(line)
        after_blank = not line.strip()
    yield replace(part, text=" ".join(blocks[0]))
    for lines in blocks[1:]:
        yield Text(" ".join(lines), part.indent + INDENT * bool(part.label))


def _heading_level(chain: list[Element], names: list[str], words: str) -> int | None:
    """The title is level 1, so Word's "Heading 1" is level 2."""
    is_sentence = words.endswith((".", ";", ":")) and not is_title(words[:-1])
    if len(words) > _LONGEST_HEADING or is_sentence:
        return None  # contracts number their clauses with heading styles
    if "title" in names[:1]:
        return 1
    outline = integer(inherited(chain, "pPr/outlineLvl"), _BODY_OUTLINE_LEVEL)
    if 0 <= outline < _BODY_OUTLINE_LEVEL:
        return outline + 2
    named = next(filter(None, map(_HEADING_STYLE.fullmatch, names)), None)
    return int(named[1]) + 1 if named else None


def _looks_like_heading(paragraph: Element, chain: list[Element], label: str, words: str) -> bool:
    """Many authors make a heading by hand, in bold."""
    if not label and (typed := label_of(words)):
        label, words = typed.text or "-", words[typed.width :].strip()
    is_caption = any(value(style, "name") == "caption" for style in chain[1:])
    numbered_as_section = not label or label[0].isdigit()
    return numbered_as_section and not is_caption and is_title(words) and is_bold(paragraph, chain)
