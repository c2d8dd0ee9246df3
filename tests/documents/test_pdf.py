import io

import pytest
from PIL import Image
from reportlab import platypus
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from nesy_rag.core.errors import DocumentError
from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.chunking import chunks_of

FULL = "A member of staff who has worked here for a year without a break is"


def drawn(*pages, **options):
    """A page is a function that draws, or lines: (left, distance from the top, words[, size])."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(600, 800), **options)
    for page in pages:
        for line in page:
            if callable(line):
                line(canvas)
                continue
            left, top, words, *size = line
            canvas.setFont("Helvetica-Bold" if size else "Helvetica", *size or [11])
            canvas.drawString(left, 800 - top, words)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def column(lines, left=72, top=130):
    return [(left, top + 14 * number, line) for number, line in enumerate(lines)]


def picture(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 600, 800)


def test_headings_and_wrapped_lines(read):
    lines = [f"{FULL} eligi-", f"ble. {FULL} full-", f"time. {FULL} in paragraph", "(a) of it."]
    page = [(72, 70, "Handbook", 20), (72, 100, "Leave", 11), *column([*lines, "Ask us."])]
    assert read("a.PDF", drawn(page)).text == (
        f"# Handbook\n\n## Leave\n\n{FULL} eligible. {FULL} full-time. {FULL} in paragraph "
        "(a) of it.\n\nAsk us.\n"
    )


def test_a_list_goes_on_over_a_page_break_past_the_furniture(read):
    def furniture(number):
        return [(72, 50, "Acme handbook"), (72, 760, f"Acme Ltd, page {number} of 2")]

    def note(canvas):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 110, "1 Not interns.")

    first = [(72, 600, "You must:"), (72, 620, "(a)"), (100, 620, "have:"), (100, 640, "(i) a job")]
    second = [(100, 130, "(ii) a lease"), (72, 150, "(b)"), (100, 150, "apply")]
    document = read("a.pdf", drawn([*first, note, *furniture(1)], second + furniture(2)))
    assert document.text == (
        "You must:\n\n(a) have:\n    (i) a job\n    (ii) a lease\n(b) apply\n\n1 Not interns.\n"
    )
    assert [document.page_at(document.text.index(word)) for word in ("job", "lease")] == [1, 2]


def test_one_sentence_on_two_pages_is_cited_at_each(read):
    pages = [[(72, 72, f"Section {n}", 14), (72, 92, "You must apply.")] for n in (1, 2)]
    document = read("a.pdf", drawn(pages[0], [], pages[1]))
    assert [(chunk.text, document.page_at(chunk.start)) for chunk in chunks_of(document.text)] == [
        ("# Section 1\n\nYou must apply.", 1),
        ("# Section 2\n\nYou must apply.", 3),
    ]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_two_columns_are_read_in_order(read, line_by_line):
    lines = [f"and this is line number {n} of the text" for n in range(10, 22)]
    both = column(lines[:6]) + column(lines[6:], left=320)
    page = sorted(both, key=lambda line: line[1]) if line_by_line else both
    assert read("a.pdf", drawn(page)).text == " ".join(lines) + "\n"


def test_contents_and_watermarks_are_left_out_but_a_price_list_is_not(read):
    def watermark(canvas):
        canvas.rotate(45)
        canvas.drawString(300, 100, "DRAFT")

    contents = [(72, 100, "Contents", 14), *column(["Meals .......... 2", "Hotels .......... 2"])]
    prices = column(
        ["Meal .............. Limit", "Lunch .............. 15", "Dinner ............. 30"]
    )
    assert read("a.pdf", drawn(contents, [*prices, watermark])).text == (
        "| Meal | Limit |\n| --- | --- |\n| Lunch | 15 |\n| Dinner | 30 |\n"
    )


def test_a_bullet_drawn_as_a_shape(read):
    def bullets(canvas):
        for top in (130, 144):
            canvas.circle(64, 803 - top, 2, stroke=0, fill=1)

    assert read("a.pdf", drawn([*column(["Rent", "Food"]), bullets])).text == "- Rent\n- Food\n"


@pytest.mark.parametrize("repeats_header", [0, 1])
@pytest.mark.parametrize("rules", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_a_long_table_with_wrapped_cells_is_one_table(read, repeats_header, rules, align):
    rows = [["Household size", "Yearly income before any tax is paid", "Proof"]]
    proofs = ["Payslip", "A letter from the Tax Office and three recent payslips"]
    rows += [[str(n), f"${n},000", proofs[n % 5 == 0]] for n in range(1, 61)]
    table = platypus.Table(
        [[platypus.Paragraph(cell) for cell in row] for row in rows],
        colWidths=120,
        repeatRows=repeats_header,
        style=[*rules, ("VALIGN", (0, 0), (-1, -1), align)],
    )
    file = io.BytesIO()
    platypus.SimpleDocTemplate(file).build([platypus.Paragraph("The limits are:"), table])
    document = read("a.pdf", file.getvalue())
    _, found = blocks_of(document.text)
    assert [[cell.text for cell in row] for row in (found.header, *found.rows)] == rows
    assert document.page_at(found.rows[-1][0].offsets[0]) == len(document.page_starts) > 1


def test_a_page_on_its_side(read):
    def turn(canvas):
        canvas.translate(800, 0)
        canvas.rotate(90)

    assert read("a.pdf", drawn([turn, *column(["One.", "Two."], top=400)])).text == "One.\n\nTwo.\n"


def test_a_locked_file(read):
    with pytest.raises(DocumentError, match=r"a\.pdf: it is locked"):
        read("a.pdf", drawn(column(["Text."]), encrypt="secret"))


def test_a_scan(read):
    with pytest.raises(DocumentError, match=r"a\.pdf: it is scanned"):
        read("a.pdf", drawn([picture, (72, 780, "Scanned by Acme")]))


def test_a_scanned_page_among_others_is_reported(read, caplog):
    assert (
        read("a.pdf", drawn(column(["One."]), [picture], column(["Two."]))).text == "One.\n\nTwo.\n"
    )
    assert "a.pdf: scanned pages were not read: 2" in caplog.text
