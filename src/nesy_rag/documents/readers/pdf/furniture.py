"""Leave out what is on the page but not of the text: headers, footers and the contents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.readers.pdf.runs import Page, Row, Run, joined, rows_of

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*", re.IGNORECASE
)
_NUMBER = re.compile(r"\d{1,4}")
_ENTRY = re.compile(r"(?<=[ .])(?:(\d{1,4})|[ivx]{1,5}|[IVX]{1,5})$")
_MARGIN = 0.14
_OUTER_MARGIN = 0.05
_MOST_ROWS = 4

_Key = tuple[str, int, int]
"""A row's words, the distance of a number in them from the page's, and its height on the page."""


def without_furniture(pages: Sequence[Page], body_size: float) -> list[list[Run]]:
    page_rows = [rows_of(page.runs) for page in pages]
    edges = [list(_edges(rows, page.height)) for rows, page in zip(page_rows, pages, strict=True)]
    seen: defaultdict[_Key, set[int]] = defaultdict(set)
    for number, page_edges in enumerate(edges):
        for row in (row for edge in page_edges for row in edge):
            for key in _keys(row, number, body_size):
                seen[key].add(number)
    enough = 2 if len(pages) < 6 else 3

    def is_furniture(number: int, row: Row) -> bool:
        words = joined(row).text
        repeats = any(len(seen[key]) >= enough for key in _keys(row, number, body_size))
        is_title = number == 0 and len(row) == 1 and row[0].size > 1.1 * body_size and row[0].bold
        to_edge = min(row[0].baseline, pages[number].height - row[0].baseline)
        is_small_print = row[0].size < body_size and to_edge < _OUTER_MARGIN * pages[number].height
        return (
            (repeats and not is_title)
            or is_small_print
            or _PAGE_NUMBER.fullmatch(words) is not None
        )

    kept = []
    for number, rows in enumerate(page_rows):
        # A line that repeats below a heading of the page's own is part of the text.
        outside = (
            row for edge in edges[number] for row in takewhile(partial(is_furniture, number), edge)
        )
        dropped = set(map(id, outside))
        body = _without_contents([row for row in rows if id(row) not in dropped], len(pages))
        kept.append([run for row in body for run in row])
    return kept


def _edges(rows: list[Row], height: float) -> Iterator[list[Row]]:
    """The rows in the top and the bottom margin that a gap sets apart from the body."""
    for inward, edge in ((rows, 0.0), (rows[::-1], height)):
        apart = 0
        for count, row in enumerate(inward[:_MOST_ROWS], 1):
            distance = abs(row[0].baseline - edge)
            if distance > _MARGIN * height:
                break
            gap = abs(inward[count][0].baseline - row[0].baseline) if inward[count:] else height
            if gap > 2 * row[0].size or distance < _OUTER_MARGIN * height:
                apart = count
        yield inward[:apart]


def _keys(row: Row, page: int, body_size: float) -> Iterator[_Key]:
    line = joined(row)
    forms = [(line.text, 0)]
    # "Section 3" in large type at the top of page 3 is a heading.
    if line.size <= body_size and not (line.bold and len(row) == 1):
        for number in _NUMBER.finditer(line.text[:200]):
            rest = line.text[: number.start()] + "#" + line.text[number.end() :]
            forms.append((rest, int(number[0]) - page))
    for words, offset in forms:
        yield words, offset, round(line.baseline / 6)


def _without_contents(rows: list[Row], page_count: int) -> Iterator[Row]:
    """Entries end in page numbers that rise, and have leaders or stand under "Contents"."""
    titles = cue_words("contents_titles")
    on_contents_page = under_title = False
    for are_entries, group in groupby(rows, key=lambda row: bool(_ENTRY.search(joined(row).text))):
        entries = list(group)
        texts = [joined(row).text for row in entries]
        if not are_entries:
            one_wrapped_entry = under_title and len(texts) == 1 and not entries[0][0].bold
            under_title = texts[-1].lower() in titles or one_wrapped_entry
            on_contents_page |= under_title
            yield from entries
            continue
        numbers = [int(found[1] or 0) for text in texts if (found := _ENTRY.search(text))]
        are_pages = numbers == sorted(numbers) and numbers[-1] <= page_count
        led = 2 * sum("...." in text.replace(" ", "") for text in texts) > len(texts)
        listed = under_title or (led and len(texts) > 2)
        if not ((are_pages and listed) or (on_contents_page and led)):
            yield from entries
