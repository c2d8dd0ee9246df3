"""Find the content of a web page among its menus, banners and scripts."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from nesy_rag.documents.cues import cue_words

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_NEVER_TEXT = (
    *("audio", "canvas", "del", "dialog", "head", "iframe", "noscript", "object", "rp", "rt", "s"),
    *("script", "select", "strike", "style", "svg", "template", "textarea", "video"),
)
_ROLES = frozenset({"banner", "contentinfo", "dialog", "menu", "menubar", "navigation", "search"})
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_UNWANTED = "unwanted"


def content_of(root: Element) -> Element:
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    mains = [e for e in root.iter() if e.tag == "main" or e.get("role") == "main"]
    content = max(mains, key=lambda main: len(text_of(main)), default=root)
    # A folded panel is hidden only until it is clicked, and often holds the rules.
    panels = {name for e in root.iter() for name in (e.get("aria-controls") or "").split()}
    most = len(text_of(content)) / 2
    for element in list(content.iterdescendants()):
        hidden = _is_hidden(element) and element.get("id") not in panels
        if (hidden or _is_furniture(element, in_main=bool(mains))) and (
            element.tag == "nav" or len(text_of(element)) <= most or _is_links(element)
        ):
            element.tag = _UNWANTED
    etree.strip_elements(content, _UNWANTED, with_tail=False)
    return content


def text_of(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False).strip()


def _is_hidden(element: Element) -> bool:
    if element.get("role") == "tabpanel" or element.get("hidden") == "until-found":
        return False
    return "hidden" in element.attrib or bool(_NOT_DISPLAYED.search(element.get("style") or ""))


def _is_furniture(element: Element, *, in_main: bool) -> bool:
    tag = element.tag
    if tag == "nav" or element.get("role") in _ROLES:
        return element.find(".//h1") is None or tag == "nav"
    if tag in ("header", "footer") and not in_main:
        in_article = next(element.iterancestors("article", "section"), None) is not None
        return not in_article and element.find(".//h1") is None
    if tag == "button":
        in_heading = next(element.iterancestors(*HEADINGS), None) is not None
        return not in_heading and "aria-expanded" not in element.attrib
    if tag == "a":
        mark = text_of(element).lower()
        return _is_inner_link(element) and (len(mark) < 2 or mark.startswith(("skip ", "back to")))
    if tag in ("ul", "ol") and _is_links(element) and all(map(_is_inner_link, element.iter("a"))):
        return not _has_lead_in(element)
    return (tag == "aside" and _is_links(element)) or _is_named_as_furniture(element)


def _is_named_as_furniture(element: Element) -> bool:
    """A whole name is enough. Part of one ("social-security") counts only around links."""
    names = f"{element.get('class') or ''} {element.get('id') or ''}".lower()
    furniture = cue_words("page_furniture")
    if element.tag in HEADINGS or element.tag == "section":
        return False
    if not furniture.isdisjoint(names.split()):
        return True
    return not furniture.isdisjoint(re.split(r"[\s_-]+", names)) and _is_links(element)


def _is_links(element: Element) -> bool:
    linked = sum(len("".join(text_of(link).split())) for link in element.iterdescendants("a"))
    return linked > 0.6 * len("".join(text_of(element).split()))


def _is_inner_link(link: Element) -> bool:
    return (link.get("href") or "").startswith("#")


def _has_lead_in(items: Element) -> bool:
    before = items.getprevious()
    lead_in = "" if before is None else text_of(before).lower()
    return lead_in.endswith(":") and lead_in[:-1] not in cue_words("contents_titles")
