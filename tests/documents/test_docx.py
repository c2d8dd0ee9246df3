import io

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

LEVELS = [("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)")]


def xml(text):
    return parse_xml(f"<w:x {nsdecls('w')}>{text}</w:x>")


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def with_body(paragraphs):
    """List 90 has three levels; list 91 is the same, started again."""
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for n, (form, label) in enumerate(LEVELS)
    )
    document.part.numbering_part.element.extend(
        xml(
            f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
            '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
            '<w:num w:numId="91"><w:abstractNumId w:val="90"/>'
            '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
        )
    )
    document.element.body[:0] = xml("".join(paragraphs))
    return document


def run(text, before=""):
    return f'<w:r>{before}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def item(text, level=0, number=90):
    numbering = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
    return paragraph(f"<w:pPr>{numbering}</w:pPr>", run(text))


def test_automatic_numbers_nest_resume_and_restart(read):
    body = [item("a"), item("b", 1), item("c", 2), item("d", 1), paragraph(run("Aside."))]
    body += [item("e"), item("f", 1), item("g", number=91), item("h", number=91)]
    assert read("a.DOCX", saved(with_body(body))).text == (
        "1. a\n    (a) b\n        (i) c\n    (b) d\n\nAside.\n\n2. e\n    (a) f\n1. g\n2. h\n"
    )


def test_styles_and_tables(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.styles.add_style("toc 1", 1)
    document.add_heading("Handbook", 0)
    document.add_paragraph("Leave\t3", "toc 1")
    document.add_heading("Leave", 1)
    document.add_heading("You must apply in writing.", 2)
    document.add_paragraph().add_run("Sick leave").bold = True
    document.add_paragraph("rest", "List Bullet")
    document.add_paragraph("at home", "List Bullet 2")
    table = document.add_table(3, 2)
    for cell, words in zip(table._cells, ["Grade", "Days", "A", "5", "B", ""], strict=True):
        cell.text = words
    table.cell(1, 1).merge(table.cell(2, 1))
    assert read("a.docx", saved(document)).text == (
        "# Handbook\n\n## Leave\n\nYou must apply in writing.\n\n### Sick leave\n\n"
        "- rest\n    - at home\n\n| Grade | Days |\n| --- | --- |\n| A | 5 |\n| B | 5 |\n"
    )


def test_tracked_changes_are_accepted(read):
    changed = paragraph(
        run("After "),
        "<w:del><w:r><w:delText>12</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('9')}</w:moveFrom><w:ins>{run('6')}</w:ins>",
        f"<w:sdt><w:sdtContent>{run(' months.')}</w:sdtContent></w:sdt>",
    )
    assert read("a.docx", saved(with_body([changed]))).text == "After 6 months.\n"


def test_a_footnote_follows_its_section(read):
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    document = with_body([paragraph(run("You need:"), mark), item("a job")])
    notes = f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2">{paragraph(run("Not interns."))}'
    part = Part(
        PackURI("/word/footnotes.xml"),
        CONTENT_TYPE.WML_FOOTNOTES,
        f"{notes}</w:footnote></w:footnotes>".encode(),
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert read("a.docx", saved(document)).text == "You need:\n\n1. a job\n\nNot interns.\n"


def test_pages_are_counted_once(read):
    rendered = "<w:lastRenderedPageBreak/>"
    body = [
        paragraph(run("One."), '<w:r><w:br w:type="page"/></w:r>'),
        paragraph(run("Two ", rendered), run("three.", rendered)),
    ]
    document = read("a.docx", saved(with_body(body)))
    pages = [document.page_at(document.text.index(word)) for word in ("One", "Two", "three")]
    assert pages == [1, 2, 3]


def test_pages_that_the_file_does_not_record_are_not_guessed(read):
    body = [paragraph(run("Long. " * 2_000), '<w:r><w:br w:type="page"/></w:r>', run("End."))]
    assert read("a.docx", saved(with_body(body))).page_starts == ()


def test_a_list_typed_inside_one_paragraph(read):
    document = docx.Document()
    document.add_paragraph("You must\nhave:\n• a job\n• a lease\n\nApply now.")
    assert read("a.docx", saved(document)).text == (
        "You must have:\n\n- a job\n- a lease\n\nApply now.\n"
    )
