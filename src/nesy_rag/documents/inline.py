"""Inline Markdown and HTML → Prose.

Markdown libraries report no positions inside a paragraph, and a citation needs them.
"""

import html
import re
from collections.abc import Iterator

from nesy_rag.documents.model import Prose

_BREAKING_TAGS = "blockquote|br|dd|details|div|dl|dt|h[1-6]|hr|li|ol|p|section|summary|t[dhr]|ul"
_INLINE_TAGS = (
    "a|abbr|b|caption|center|cite|code|em|font|i|img|ins|kbd|mark|small|span|strong|sub|sup"
    "|table|tbody|tfoot|thead|time|u"
)
_TARGET = r"(?:\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\])"
_MARKUP = re.compile(
    rf"""(?=[\\`!\[\]<&*_~\0\xad\u200b\u2060\ufeff]) (?:
      \\(?P<escaped>[!-/:-@\[-`{{-~\n\r])
    | (?P<ticks>`{{1,2}})(?P<code>[^`]++)(?P=ticks)
    | (?P<unseen>
        !\[[^\[\]]*+\]{_TARGET} | \[\^\w+\]:? | </?(?:{_INLINE_TAGS})(?:\s[^<>]*+)?/?>
        | ~~[^~]++~~ | <(?:del|s)>[^<]*+</(?:del|s)>
        | [\0\xad\u200b\u2060\ufeff]+ )
    | (?P<line_break></?(?:{_BREAKING_TAGS})(?:\s[^<>]*+)?/?>)
    | <(?P<address>(?:https?://|mailto:|[\w.+-]++@)[^\s<>]++)>
    | (?P<entity>&\#?\w{{1,30}};)
    | (?P<link_start>\[)
    | (?P<link_end>\]{_TARGET}?)
    | (?P<emphasis>\*+|_+) )""",
    re.VERBOSE | re.IGNORECASE,
)
_CJK = r"[\u3001-\u30ff\u3400-\u9fff\uff00-\uffef]"
_SPACING = re.compile(
    rf"(?=\s)(?:(?P<wrap>(?<=\w-)\r?\n\s*+(?!and |or |to )|(?<={_CJK})\r?\n\s*+(?={_CJK}))"
    r"|\s{2,}|[^\S ])"
)
_STRAIGHT = {"‘": "'", "’": "'", "‚": "'", "“": '"', "”": '"', "„": '"', "‑": "-", "‐": "-"}
_CURLY = re.compile(f"[{''.join(_STRAIGHT)}]")

_Edit = tuple[int, int, str]
"""Replace what stands from one offset to the next."""


def prose_of(text: str, start: int, end: int) -> Prose:
    """The words of `text[start:end]`, where `text` has been masked."""
    source = text[start:end]
    words = _edited(Prose(source, tuple(range(start, end))), sorted(_markup_edits(source)))
    spacing = [(*gap.span(), "" if gap["wrap"] else " ") for gap in _SPACING.finditer(words.text)]
    words = _edited(words, spacing)
    straight = _CURLY.sub(lambda mark: _STRAIGHT[mark[0]], words.text)
    return trimmed(Prose(straight, words.offsets), 0, len(straight))


def has_markup(text: str) -> bool:
    return any(_markup_edits(text))


def trimmed(prose: Prose, start: int, end: int) -> Prose:
    """A part of `prose` without the spaces around it."""
    text = prose.text[start:end].lstrip()
    start = end - len(text)
    text = text.rstrip()
    return Prose(text, prose.offsets[start : start + len(text)])


def _edited(prose: Prose, edits: list[_Edit]) -> Prose:
    if not edits:
        return prose
    pieces: list[str] = []
    offsets: list[int] = []
    done = 0
    for start, end, replacement in edits:
        pieces += prose.text[done:start], replacement
        offsets += prose.offsets[done:start]
        offsets += [prose.offsets[start]] * len(replacement)
        done = end
    return Prose("".join(pieces) + prose.text[done:], (*offsets, *prose.offsets[done:]))


def _markup_edits(source: str) -> Iterator[_Edit]:
    open_links: list[int] = []
    emphasis: list[re.Match[str]] = []
    for match in _MARKUP.finditer(source):
        start, end = match.span()
        match match.lastgroup:
            case "escaped" | "code" | "address" as content:
                yield start, match.start(content), ""
                if match.end(content) < end:
                    yield match.end(content), end, ""
            case "unseen":
                yield start, end, ""
            case "line_break":
                yield start, end, " "
            case "entity" if (character := html.unescape(match[0])) != match[0]:
                yield start, end, character
            case "link_start":
                open_links.append(start)
            case "link_end" if open_links:
                opening = open_links.pop()
                if end > start + 1:
                    yield opening, opening + 1, ""
                    yield start, end, ""
            case "emphasis":
                emphasis.append(match)
    yield from _emphasis_edits(source, emphasis)


def _emphasis_edits(source: str, runs: list[re.Match[str]]) -> Iterator[_Edit]:
    """Drop the marks that pair up. A lone star is a footnote mark or a product, and stays."""
    opened: dict[str, list[int]] = {"*": [], "_": []}
    for run in runs:
        start, end = run.span()
        before, after = source[start - 1 : start] or " ", source[end : end + 1] or " "
        inside_word = before.isalnum() and after.isalnum()
        if inside_word and (run[0][0] == "_" or (run[0] == "*" and after.isdigit())):
            continue
        waiting = opened[run[0][0]]
        # Editors often leave a space inside bold marks: "**Note: **".
        bold = run[0] == "**"
        if waiting and (not before.isspace() or (bold and len(waiting) > 1)):
            for closing in range(start, min(end, start + len(waiting))):
                opening = waiting.pop()
                yield opening, opening + 1, ""
                yield closing, closing + 1, ""
        elif bold or not after.isspace():
            waiting += range(start, end)
