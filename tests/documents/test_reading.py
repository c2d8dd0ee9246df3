import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesy_rag.core.errors import DocumentError, LimitError
from nesy_rag.core.limits import FILE_BYTES, UNPACKED_BYTES
from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.readers.parts import Text, Title
from nesy_rag.documents.readers.writing import document_of
from nesy_rag.documents.reading import read_document


def test_a_text_file_is_its_own_text_without_a_byte_order_mark(read):
    document = read("LEAVE.MD", "\ufeff# Leave\r\n£5\r\n")
    assert (document.name, document.text) == ("LEAVE.MD", "# Leave\r\n£5\r\n")
    assert document.page_at(0) is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", b"", "it is empty"),
        ("a.md", b" \n", "it is empty"),
        ("a.txt", b"\x89PNG\0\0", "binary"),
        ("a.txt", "Pay".encode("utf-16"), "UTF-16"),
        ("a.txt", "Pay".encode("utf-16-le"), "UTF-16"),
        ("a.txt", "Pay\n£5".encode("cp1252"), "line 2 is not UTF-8"),
        ("a.html", "<p>£5".encode("cp1252"), "line 1 is not UTF-8"),
        ("a.html", b"<script>draw()</script>", "empty of text"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password, or in the old .doc format"),
        ("a.docx", b"words", "not a Word document"),
        ("a.pdf", b"words", "not a PDF"),
        ("a.xlsx", b"PK", "extension"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(DocumentError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(DocumentError, match="gone: no such file"):
        read_document(tmp_path / "gone.md", "gone")
    with pytest.raises(DocumentError, match="folder: it is not a file"):
        read_document(tmp_path, "folder")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    with pytest.raises(LimitError, match=r"big: .* bytes; the limit is"):
        read_document(tmp_path / "big.txt", "big")


def test_a_zip_bomb_is_refused(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("word/document.xml", "x")
        archive.filelist[0].file_size = UNPACKED_BYTES + 1
    with pytest.raises(LimitError, match="when unpacked"):
        read("a.docx", packed.getvalue())


def test_text_that_is_no_markup_is_not_escaped():
    words = "Fees* for AT&T [sic] are < $5 (see form_b)."
    assert document_of("a", [Text(words)]).text == words + "\n"


MARKS = [
    *"*_#|>[]()`~\\{}<&: ",
    "<b>",
    "&amp;",
    "<!--",
    "-->",
    "{{",
    "}}",
    "<script",
    "word",
    "word",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(MARKS), max_size=12).map("".join))
def test_written_text_reads_back_the_same(marks):
    words = " ".join(f"{marks}end".split())
    if not words.startswith("* "):
        text = document_of("a", [Title(2, "Head"), Text(words), Text(words)]).text
        assert [block.prose.text for block in blocks_of(text)] == ["Head", words, words]
