"""Hide what a reader of the page never sees, without moving any character that stays."""

import re

HIDDEN = "\0"

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n"
    r"(?P<fields>(?:#.*\n)*+[\w-]+[ \t]*[:=].*\n(?:(?:[\w-]+[ \t]*[:=].*|[ \t#\[-].*|\r?)\n)*?)"
    r"(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_TITLE_FIELD = re.compile(r"^title[ \t]*[:=](.*)", re.MULTILINE | re.IGNORECASE)


def _enclosed(opening: str, closing: str) -> str:
    # Giving up at the next opening keeps the search linear when nothing is ever closed.
    return rf"{opening}(?:(?!{opening}|{closing})[\s\S])*+{closing}"


_UNSEEN = re.compile(
    "|".join(
        [
            _enclosed("<!--", "-->"),
            _enclosed(r"<script\b", "</script>"),
            _enclosed(r"<style\b", "</style>"),
            _enclosed(r"\{% comment %\}", r"\{% endcomment %\}"),
            _enclosed(r"\{%", r"%\}"),
            _enclosed(r"\{\{", r"\}\}"),
            r"\{(?:: ?[.#\w]|#)[^{}\n]*\}",  # {: .class} and {#anchor}
        ]
    )
)
_LINE_PREFIX = re.compile(
    r"^(?: {0,3}+(?:>(?![=\d$£€]| ?[\d$£€][\d,.]*+ *\|) ?)++(?:\[![A-Z]+\])?"  # a block quote
    r"| {0,3}\[[^\]^\n]+\]: *\S*[/#.]\S*(?: +\"[^\n]*\")? *\r?$"  # a link's definition
    r"|:::+.*)",  # the edge of a call-out box
    re.MULTILINE,
)
_OTHER_LINE_ENDS = re.compile(r"\r(?!\n)|[\f\v\x85\u2028\u2029]")


def masked(text: str) -> str:
    """`text` with HIDDEN for front matter, comments, template tags and quote marks."""
    text = _OTHER_LINE_ENDS.sub("\n", text)
    if front := _FRONT_MATTER.match(text):
        text = HIDDEN * (front.end() - 1) + "\n" + text[front.end() :]
    return _LINE_PREFIX.sub(_hide, _UNSEEN.sub(_hide, text))


def front_matter_title(text: str) -> str:
    front = _FRONT_MATTER.match(text)
    title = _TITLE_FIELD.search(front["fields"]) if front else None
    return title[1].strip().strip("\"'>|") if title else ""


def _hide(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])
