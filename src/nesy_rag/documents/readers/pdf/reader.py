"""PDF files."""

from collections.abc import Iterator
from dataclasses import replace

from nesy_rag.documents.readers.parts import PAGE_BREAK, Grid, Omission, Part
from nesy_rag.documents.readers.pdf.columns import columns_of
from nesy_rag.documents.readers.pdf.extraction import pages_of
from nesy_rag.documents.readers.pdf.footnotes import with_footnotes_deferred
from nesy_rag.documents.readers.pdf.furniture import without_furniture
from nesy_rag.documents.readers.pdf.hyphens import Joiner
from nesy_rag.documents.readers.pdf.paragraphs import Line, parts_from
from nesy_rag.documents.readers.pdf.ruled_tables import with_tables_gathered
from nesy_rag.documents.readers.pdf.runs import Run, body_size
from nesy_rag.documents.readers.pdf.tables import tables_and_lines


def parts_of(data: bytes) -> list[Part | Omission]:
    pages, scanned = pages_of(data)
    size = body_size(pages)
    bodies = [list(_without_leaders(runs)) for runs in without_furniture(pages, size)]
    join = Joiner([run.text for runs in bodies for run in runs])
    bodies = [
        with_tables_gathered(runs, page.rules, join)
        for runs, page in zip(bodies, pages, strict=True)
    ]
    parts = parts_from(with_footnotes_deferred(_flow(bodies, join), size), size, join)
    omitted = Omission(f"scanned pages were not read: {', '.join(map(str, scanned))}")
    return [*parts, omitted] if scanned else [*parts]


def _without_leaders(runs: list[Run]) -> Iterator[Run]:
    """In "Meals ...... $25" the dots part two cells."""
    for run in runs:
        before, dots, after = run.text.partition("....")
        before, after = before.strip(), after.strip(". ")
        if not dots:
            yield run
            continue
        letter = min(run.size / 2, run.width / len(run.text))
        if before:
            yield replace(run, text=before, right=run.left + letter * len(before))
        if after:
            yield replace(run, text=after, left=run.right - letter * len(after))


def _flow(bodies: list[list[Run]], join: Joiner) -> list[Line | Grid]:
    """The lines and tables of all pages, in reading order."""
    flow: list[Line | Grid] = []
    new_pages = column = 0
    for runs in bodies:
        new_pages += 1
        for shift, column_runs in columns_of(runs):
            column += 1
            right = max(run.right for run in column_runs)
            open_table = flow[-1] if flow and isinstance(flow[-1], Grid) else None
            open_width = len(open_table.rows[0]) if open_table else 0
            for found in tables_and_lines(column_runs, join, open_width=open_width):
                if isinstance(found, Run):
                    room = right - found.right
                    flow.append(Line(found, found.left - shift, room, column, new_pages))
                elif open_table and len(found.rows[0]) == open_width:
                    _extend(open_table, found.rows, new_pages)
                else:
                    found.rows[0][0] = PAGE_BREAK * new_pages + found.rows[0][0]
                    flow.append(found)
                new_pages, open_table = 0, None
    return flow


def _extend(table: Grid, rows: list[list[str]], new_pages: int) -> None:
    """Carry a table over a page break, without the header that the new page repeats."""
    if rows[0] == [cell.lstrip(PAGE_BREAK) for cell in table.rows[0]]:
        rows = rows[1:]
    if rows:
        rows[0][0] = PAGE_BREAK * new_pages + rows[0][0]
    else:
        table.rows[-1][-1] += PAGE_BREAK * new_pages
    table.rows.extend(rows)
