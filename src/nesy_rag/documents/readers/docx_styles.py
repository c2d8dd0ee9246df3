"""What Word keeps outside a paragraph: its style, and its automatic number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from nesy_rag.documents.labels import counter_text

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FIRST_COUNTER = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACEHOLDER = re.compile(r"%([1-9])")
_INTEGER = re.compile(r"-?\d{1,9}")
_TWIPS_PER_POINT = 20
_LONGEST_STYLE_CHAIN = 20


def child(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find(W + path.replace("/", f"/{W}"))


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = child(element, path)
    return None if found is None else found.get(W + attribute, "")


def integer(text: str | None, default: int = 0) -> int:
    return int(text) if text and _INTEGER.fullmatch(text) else default


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def indent_of(element: Element | None) -> float | None:
    """Where the first line starts, in points."""
    indent = child(element, "pPr/ind")
    left = None if indent is None else indent.get(f"{W}left", indent.get(f"{W}start"))
    if indent is None or left is None:
        return None
    return (integer(left) - integer(indent.get(f"{W}hanging"))) / _TWIPS_PER_POINT


class Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}

    def chain(self, paragraph: Element) -> Iterator[Element]:
        """The paragraph, its style, and the styles on which that is based."""
        yield paragraph
        name = value(paragraph, "pPr/pStyle")
        for _ in range(_LONGEST_STYLE_CHAIN):
            if name is None or (style := self._by_id.get(name)) is None:
                return
            yield style
            name = value(style, "basedOn")


def inherited(chain: list[Element], path: str) -> str | None:
    return next((found for link in chain if (found := value(link, path)) is not None), None)


@dataclass(frozen=True, slots=True)
class Number:
    label: str
    level: int
    indent: float | None


class Numbering:
    """Counts as Word does: lists that share a definition run on, unless one says to restart."""

    def __init__(self, numbering: Element | None) -> None:
        elements = [] if numbering is None else list(numbering)
        self._lists = {e.get(f"{W}numId"): e for e in elements if e.tag == f"{W}num"}
        definitions = [e for e in elements if e.tag == f"{W}abstractNum"]
        linked = {value(e, "styleLink"): e for e in definitions if value(e, "styleLink")}
        self._definitions = {
            e.get(f"{W}abstractNumId"): linked.get(value(e, "numStyleLink"), e) for e in definitions
        }
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def next_number(self, chain: list[Element]) -> Number | None:
        instance = self._lists.get(inherited(chain, "pPr/numPr/numId"))
        definition = self._definitions.get(value(instance, "abstractNumId"))
        if instance is None or definition is None:
            return None
        overrides = _by_level(instance, "lvlOverride")
        levels = _by_level(definition, "lvl")
        for override in overrides.values():
            levels |= _by_level(override, "lvl")
        level = integer(inherited(chain, "pPr/numPr/ilvl"))
        counts = self._counts.setdefault(definition, {})
        restart = value(overrides.get(level), "startOverride")
        if restart is not None and (instance, level) not in self._begun:
            counts[level] = integer(restart) - 1
        self._begun.add((instance, level))
        counts[level] = counts.get(level, _start(levels.get(level)) - 1) + 1
        for deeper in [other for other in counts if other > level]:
            if value(levels.get(deeper), "lvlRestart") != "0":
                del counts[deeper]
        return Number(_label(levels, level, counts), level, indent_of(levels.get(level)))


def _by_level(parent: Element, tag: str) -> dict[int, Element]:
    return {integer(e.get(f"{W}ilvl")): e for e in parent.iterfind(W + tag)}


def _start(level: Element | None) -> int:
    return integer(value(level, "start"), 1)


def _label(levels: dict[int, Element], level: int, counts: dict[int, int]) -> str:
    own = levels.get(level)
    if value(own, "numFmt") == "bullet" or own is None:
        return "-"
    all_digits = is_on(value(own, "isLgl"))

    def counter(placeholder: re.Match[str]) -> str:
        shown = int(placeholder[1]) - 1
        form = "" if all_digits else value(levels.get(shown), "numFmt") or ""
        if form == "none":
            return ""
        count = counts.setdefault(shown, _start(levels.get(shown)))
        return counter_text(count, _FIRST_COUNTER.get(form, "1"))

    return _PLACEHOLDER.sub(counter, value(own, "lvlText") or "").strip()
