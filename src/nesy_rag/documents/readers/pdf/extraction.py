"""PDFium's characters → pages of runs."""

import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import replace
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from nesy_rag.core.errors import DocumentError
from nesy_rag.core.limits import DOCUMENT_CHARACTERS, refuse_above
from nesy_rag.documents.readers.pdf.runs import Box, Page, Run
from nesy_rag.documents.readers.pdf.words import Word, runs_of

_PDFIUM_IS_SINGLE_THREADED = threading.Lock()
# PDFium gives \x02 for a hyphen that ends a line, and no line end after it. Leaders are a gap.
_WORD = re.compile(r"(?:(?!\.{4})[^\s\x02\ufffe])++[\x02\ufffe]?|\.{4,}")
_PRINTED = str.maketrans(
    {
        "\x02": "-",
        "\ufffe": "-",
        "\xad": "-",
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
    }
    | {"\x7f": "•", "\uf0a3": "≤", "\uf0b3": "≥"}
)
_UNMAPPED = re.compile(r"[\0-\x08\x0e-\x1b\ufffd\ue000-\uf8ff]")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b", re.IGNORECASE)
_MOST_SHAPES = 5_000
"""This many on a page are a drawing, not rules and bullets."""
_NO_TEXT = "run it through OCR (text recognition) first"


def pages_of(data: bytes) -> tuple[list[Page], list[int]]:
    """Every page, and the numbers of those that are only pictures."""
    pages, scanned, characters = [], [], 0
    with _PDFIUM_IS_SINGLE_THREADED:
        try:
            with pdfium.PdfDocument(data) as document:
                for number, page in enumerate(document, 1):
                    pages.append(_page(page))
                    if _is_scan(page, pages[-1]):
                        scanned.append(number)
                    page.close()
                    characters += sum(len(run.text) for run in pages[-1].runs)
                    refuse_above(DOCUMENT_CHARACTERS, characters, what="it", unit="characters")
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise DocumentError(
                    "it is locked with a password; save an unlocked copy"
                ) from error
            raise DocumentError("it is damaged, or not a PDF") from error
    if not characters or 2 * len(scanned) > len(pages):
        raise DocumentError(f"it is scanned or blank, with no text to read; {_NO_TEXT}")
    unmapped = sum(len(_UNMAPPED.findall(run.text)) for page in pages for run in page.runs)
    if unmapped > characters / 5:
        raise DocumentError(f"its fonts do not say which letters they draw; {_NO_TEXT}")
    return pages, scanned


def _is_scan(page: pdfium.PdfPage, found: Page) -> bool:
    """A scanner may stamp a line of real text on its picture."""
    if sum(len(run.text) for run in found.runs) > 40:
        return False
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], 1))
    half_page = page.get_width() * page.get_height() / 2
    return any((right - left) * (top - bottom) > half_page for left, bottom, right, top in bounds)


def _page(page: pdfium.PdfPage) -> Page:
    found = list(_words(page.get_textpage()))
    if not found:
        return Page([], page.get_height(), [])
    # Text at another angle than the rest is a watermark or a stamp in the margin.
    angle = Counter(angle for angle, _ in found).most_common(1)[0][0]
    shapes = list(_shapes(page, angle))
    runs = runs_of([word for turn, word in found if turn == angle], shapes)
    paper = _box(page.get_bbox(), angle)
    runs = [replace(run, baseline=run.baseline - paper.top) for run in runs]
    rules = [Box(s.left, s.right, s.top - paper.top, s.bottom - paper.top) for s in shapes]
    return Page(runs, paper.height, rules)


def _shapes(page: pdfium.PdfPage, angle: int) -> Iterator[Box]:
    """The bounds of each shape, and the four sides of one that is outlined."""
    paths = list(islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], 1), _MOST_SHAPES))
    filled, outlined = c_int(), c_int()
    for path in paths if len(paths) < _MOST_SHAPES else []:
        box = _box(path.get_bounds(), angle)
        yield box
        raw.FPDFPath_GetDrawMode(path, filled, outlined)
        if outlined.value and min(box.width, box.height) > 8:
            yield from (box._replace(right=box.left), box._replace(left=box.right))
            yield from (box._replace(bottom=box.top), box._replace(top=box.bottom))


def _words(text_page: pdfium.PdfTextPage) -> Iterator[tuple[int, Word]]:
    """Each word, with its angle."""
    handle = text_page.raw
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(text_page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    matrix, box, font = raw.FS_MATRIX(), raw.FS_RECTF(), create_string_buffer(128)
    x, y = c_double(), c_double()

    def size_at(index: int) -> float:
        raw.FPDFText_GetMatrix(handle, index, matrix)
        scale = math.hypot(matrix.c, matrix.d)
        return max(1.0, round(2.0 * raw.FPDFText_GetFontSize(handle, index) * scale) / 2)

    for word in _WORD.finditer(text):
        first, last = word.start(), word.end() - 1
        size, words = size_at(first), word[0].translate(_PRINTED)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        left, baseline = _upright(x.value, y.value, angle)
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        corners = _upright(box.left, box.top, angle), _upright(box.right, box.bottom, angle)
        raw.FPDFText_GetFontInfo(handle, first, font, len(font), None)
        bold = _BOLD_FONT.search(font.value) is not None
        # A small footnote mark must not become one more digit of "$500".
        mark = 0
        while mark < min(3, len(words) - 1) and words[-1 - mark].isdigit():
            if size_at(last - mark) > 0.85 * size:
                break
            mark += 1
        words = f"{words[:-mark]}[{words[-mark:]}]" if mark else words
        spaced = first > 0 and not raw.FPDFText_IsGenerated(handle, first - 1)
        right = max(left, corners[0][0], corners[1][0])
        yield angle, Word(Run(words, left, right, baseline, size, bold, first), spaced)


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point's distance along the text and down the page."""
    if angle == 0:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _box(bounds: tuple[float, float, float, float], angle: int) -> Box:
    (x1, y1), (x2, y2) = _upright(*bounds[:2], angle), _upright(*bounds[2:], angle)
    return Box(min(x1, x2), max(x1, x2), min(y1, y2), max(y1, y2))
