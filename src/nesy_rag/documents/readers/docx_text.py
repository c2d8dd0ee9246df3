"""The words of a Word paragraph as they print, with tracked changes accepted."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from nesy_rag.documents.readers.docx_styles import W, child, inherited, integer, is_on, value
from nesy_rag.documents.readers.parts import PAGE_BREAK

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = frozenset({f"{W}del", f"{W}moveFrom", f"{W}txbxContent", f"{W}rt", _FALLBACK})
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}cr": " ", f"{W}noBreakHyphen": "-"}
_SYMBOL_FONT = {"F0A3": "≤", "F0B3": "≥", "F03C": "<", "F03E": ">", "F0B7": "•", "F0B4": "×"}
_FULLEST_PAGE = 4_000


def children_of(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost of these tags, through content controls, links and other wrappers."""
    wanted = [W + tag for tag in tags]
    for inner in element:
        if inner.tag in wanted:
            yield inner
        elif inner.tag not in _LEFT_OUT and len(inner):
            yield from children_of(inner, *tags)


def is_bold(paragraph: Element, chain: list[Element]) -> bool:
    return all(
        is_on(inherited([run, *chain[1:]], "rPr/b")) or value(run, "rPr/rStyle") == "Strong"
        for run in children_of(paragraph, "r")
        if (run.findtext(f"{W}t") or "").strip()
    )


class RunningText:
    """Reads paragraphs in order, keeping track of pages and footnotes."""

    def __init__(self, body: Element, footnotes: Element | None, endnotes: Element | None) -> None:
        self._has_pages = _records_pages(body)
        self._at_top_of_page = True
        self._notes = {
            (f"{note.tag}Reference", note.get(f"{W}id")): note
            for notes in (footnotes, endnotes)
            for note in (() if notes is None else notes)
        }
        self._cited: list[Element] = []

    def first_page(self) -> str:
        return PAGE_BREAK * self._has_pages

    def take_notes(self) -> list[str]:
        cited, self._cited = self._cited, []
        return [
            "".join(text.text or "" for text in children_of(paragraph, "t"))
            for note in cited
            for paragraph in children_of(note, "p")
        ]

    def of(self, paragraph: Element, chain: list[Element]) -> str:
        pieces = [self._turn_page()] if is_on(inherited(chain, "pPr/pageBreakBefore")) else []
        for run in children_of(paragraph, "r"):
            pieces += self._run(run)
        section = child(paragraph, "pPr/sectPr")
        if section is not None and _next_section_starts_page(section):
            pieces.append(self._turn_page())
        return "".join(pieces)

    def _run(self, run: Element) -> Iterator[str]:
        look = child(run, "rPr")
        unseen = any(is_on(value(look, effect)) for effect in ("vanish", "strike", "dstrike"))
        for element in run:
            tag, text = element.tag, element.text or ""
            if tag == f"{W}t" and not unseen:
                self._at_top_of_page = False
                yield f"[{text}]" if text.isdigit() and _is_raised(look) else text
            elif tag == f"{W}lastRenderedPageBreak":
                yield self._turn_page()
            elif tag == f"{W}br":
                yield "\n" + (self._turn_page() if element.get(f"{W}type") == "page" else "")
            elif tag == f"{W}sym":
                yield _SYMBOL_FONT.get(element.get(f"{W}char", "").upper(), " ")
            elif (note := self._notes.pop((tag, element.get(f"{W}id")), None)) is not None:
                self._cited.append(note)
            else:
                yield _CHARACTERS.get(tag, "")

    def _turn_page(self) -> str:
        """Word records a typed break a second time, as a rendered one."""
        turns = self._has_pages and not self._at_top_of_page
        self._at_top_of_page = True
        return PAGE_BREAK * turns


def _is_raised(look: Element | None) -> bool:
    return value(look, "vertAlign") == "superscript" or integer(value(look, "position")) > 3


def _next_section_starts_page(section: Element) -> bool:
    paragraph = next(section.iterancestors(f"{W}p"))
    for later in paragraph.itersiblings():
        following = later if later.tag == f"{W}sectPr" else child(later, "pPr/sectPr")
        if following is not None:
            return value(following, "type") not in ("continuous", "nextColumn")
    return False


def _records_pages(body: Element) -> bool:
    """Typed breaks alone number the pages rightly only if no page between them overflows."""
    if body.find(f".//{W}lastRenderedPageBreak") is not None:
        return True
    lengths = [0]
    for element in body.iter(f"{W}t", f"{W}br", f"{W}pageBreakBefore"):
        if element.tag == f"{W}t":
            lengths[-1] += len(element.text or "")
        elif element.tag != f"{W}br" or element.get(f"{W}type") == "page":
            lengths.append(0)
    return len(lengths) > 1 and max(lengths) <= _FULLEST_PAGE
