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
_HTML_TABLE = re.compile(_enclosed(r"<table\b", "</table>"))
_HTML_CELL = re.compile(r"<t[rdh]\b[^<>]*>|</?t(?:able|head|body|foot)\b[^<>]*>|</t[rdh]>|[|\r\n]")
_HTML_BLOCK = re.compile(r"^[ \t]*+<(?:(?P<item>li)|h(?P<level>[1-3])|p|/?[uo]l)\b[^<>\n]*>", re.M)
_OTHER_LINE_ENDS = re.compile(r"\r(?!\n)|[\f\v\x85\u2028\u2029]")


def masked(text: str) -> str:
    """`text` with HIDDEN for front matter, comments, template tags and quote marks."""
    text = _OTHER_LINE_ENDS.sub("\n", text)
    if front := _FRONT_MATTER.match(text):
        text = HIDDEN * (front.end() - 1) + "\n" + text[front.end() :]
    text = _LINE_PREFIX.sub(_hide, _UNSEEN.sub(_hide, text))
    return _HTML_BLOCK.sub(_as_markdown, _HTML_TABLE.sub(_as_pipes, text)) if "<" in text else text


def front_matter_title(text: str) -> str:
    front = _FRONT_MATTER.match(text)
    title = _TITLE_FIELD.search(front["fields"]) if front else None
    return title[1].strip().strip("\"'>|") if title else ""


def _as_pipes(table: re.Match[str]) -> str:
    """An HTML table as a line for each row, with a pipe before each cell."""

    def mark(tag: re.Match[str]) -> str:
        name = tag[0][:4].rstrip("> ")
        stands_for = {"<tr": "\n", "</ta": "\n", "<td": "|", "<th": "|"}.get(name, " ")
        return stands_for.ljust(len(tag[0]), HIDDEN)

    return _HTML_CELL.sub(mark, table[0])


def _as_markdown(tag: re.Match[str]) -> str:
    """A block's tag at the start of a line, as the Markdown that means the same."""
    indent = tag[0][: tag[0].index("<")]
    if tag["level"]:
        return ("#" * int(tag["level"])).ljust(len(tag[0]))
    return (indent + ("- " if tag["item"] else "\n")).ljust(len(tag[0]), HIDDEN)


def _hide(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])
