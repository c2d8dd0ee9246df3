import pytest

from nesy_rag.documents.blocks import plain_text
from nesy_rag.documents.chunking import CHUNK_CHARACTERS, chunks_of


def paragraphs(count):
    return [f"Rule {n} covers staff. " + "Pay is due on the last day. " * 9 for n in range(count)]


def texts(text):
    return [chunk.text for chunk in chunks_of(text)]


def test_a_section_is_a_chunk_that_knows_its_headings():
    text = (
        "---\ntitle: Guide\n---\nHello.\n# Leave\n## Sick\nA.\n\nB.\n## *Annual*\nA.\n# Pay\nC.\n"
    )
    assert [(chunk.text, chunk.headings) for chunk in chunks_of(text)] == [
        ("Hello.", ("Guide",)),
        ("## Sick\nA.\n\nB.", ("Guide", "Leave", "Sick")),
        ("## *Annual*\nA.", ("Guide", "Leave", "Annual")),
        ("# Pay\nC.", ("Guide", "Pay")),
    ]


def test_one_sentence_in_two_sections_has_two_places():
    text = "# A\nYou must apply.\n# B\nYou must apply.\n"
    assert [chunk.start for chunk in chunks_of(text)] == [0, text.index("# B")]


@pytest.mark.parametrize(("text", "chunks"), [("# Only\n", ["# Only"]), (" \n<!-- x -->", [])])
def test_a_text_without_a_body(text, chunks):
    assert texts(text) == chunks


def test_a_long_section_is_cut_between_paragraphs_and_loses_none():
    rules = [rule.strip() for rule in paragraphs(60)]
    chunks = texts("\n\n".join(["# Pay", *rules]))
    assert max(map(len, chunks)) <= CHUNK_CHARACTERS
    assert [block for chunk in chunks for block in chunk.split("\n\n")] == ["# Pay", *rules]


def test_editing_a_paragraph_changes_one_chunk():
    rules = paragraphs(40)
    before = set(texts("\n\n".join(rules)))
    for index, rule in enumerate(rules):
        edited = [*rules[:index], rule.replace("last", "very first", 1), *rules[index + 1 :]]
        assert len(set(texts("\n\n".join(edited))) - before) == 1


@pytest.mark.parametrize(
    "follower",
    [
        "- one thing\n- another",
        "A | B\n-|-\n1 | 2",
        "This does not apply to interns.",
        "However, interns wait.",
        "You must also apply.",
        "ただし、役員を除く。",
    ],
)
def test_a_block_stays_with_what_it_leans_on(follower):
    chunks = texts("".join(f"{rule}\n\n{follower}\n\n" for rule in paragraphs(30)))
    assert len(chunks) > 3
    assert all(chunk.startswith("Rule") and chunk.endswith(follower) for chunk in chunks)


@pytest.mark.parametrize("lines", ["- Item {} is here.\n", "{} | $5\n"])
def test_a_long_list_or_table_stays_with_its_lead_in(lines):
    text = "You need all of these:\n\n" + "".join(lines.format(n) for n in range(500))
    assert texts(text) == [text.strip()]


def test_a_contract_that_is_one_list_is_cut_between_clauses():
    chunks = texts("".join(f"{n}. {rule}\n" for n, rule in enumerate(paragraphs(30), 1)))
    assert len(chunks) > 3
    assert all(chunk[0].isdigit() for chunk in chunks)


@pytest.mark.parametrize("sentence", ["**Rule** {} is short. ", "社員{}は休暇を取ることができる。"])
def test_a_huge_paragraph_is_cut_between_sentences(sentence):
    text = "".join(sentence.format(n) for n in range(600))
    chunks = texts(text)
    assert max(map(len, chunks)) <= CHUNK_CHARACTERS
    assert all(chunk.startswith(sentence[:2]) for chunk in chunks)
    assert "".join(map(plain_text, chunks)).replace(" ", "") == plain_text(text).replace(" ", "")
