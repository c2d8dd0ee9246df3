import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesy_rag.core.errors import LimitError
from nesy_rag.documents.blocks import blocks_of, plain_text
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.documents.model import Heading, ItemList, Paragraph, Table
from nesy_rag.documents.sentences import sentences_of

LONG = "You have worked for the company for at least twelve months under"


def shape(blocks):
    """A heading is "## words", a list is a list, an item with children a tuple, a table a dict."""
    return [_shape(block) for block in blocks]


def _shape(block):
    match block:
        case Heading(level, prose):
            return f"{'#' * level} {prose.text}"
        case Paragraph(prose):
            return prose.text
        case Table(header, rows):
            return {"table": [[cell.text for cell in row] for row in (header, *rows)]}
        case ItemList(items):
            words = [f"{item.label} {item.prose.text}".strip() for item in items]
            return [
                (text, *shape(item.blocks)) if item.blocks else text
                for text, item in zip(words, items, strict=True)
            ]


def proses(blocks):
    for block in blocks:
        if isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) for cell in row)
        elif isinstance(block, ItemList):
            for item in block.items:
                yield item.prose
                yield from proses(item.blocks)
        else:
            yield block.prose


LIMITS = {"table": [["Size", "Limit"], ["1", "$10"], ["2", "$20"]]}
SHAPES = {
    "round bullets": ("If you:\n• rent\n•own", ["If you:", ["rent", "own"]]),
    "doubled stars nest": ("* a\n** b\n* c", [[("a", ["b"]), "c"]]),
    "hollow bullets nest": ("• a\n◦ b\n• c", [[("a", ["b"]), "c"]]),
    "indented list is not code": ("If:\n\n        - a\n        - b", ["If:", ["a", "b"]]),
    "labels nest without indents": (
        "1. one:\n(a) two\n(i) three\n(ii) four\n(b) five\n2. six",
        [[("1. one:", [("(a) two", ["(i) three", "(ii) four"]), "(b) five"]), "2. six"]],
    ),
    "(i) after (h) is a letter": ("(g) x\n(h) y\n(i) z", [["(g) x", "(h) y", "(i) z"]]),
    "(i) after a lead-in is a numeral": (
        "(h) y:\n(i) z\n(ii) w",
        [[("(h) y:", ["(i) z", "(ii) w"])]],
    ),
    "half brackets": ("1) a\n   a) b\n   b) c\n2) d", [[("1) a", ["a) b", "b) c"]), "2) d"]]),
    "all numbered 1": ("1. a\n1. b\n    1. c\n1. d", [["1. a", ("1. b", ["1. c"]), "1. d"]]),
    "uneven indents": ("1. a\n  2. b\n  3. c", [["1. a", "2. b", "3. c"]]),
    "decimal clauses": ("4.1 You must pay.\n4.2 We pay.", [["4.1 You must pay.", "4.2 We pay."]]),
    "an amount is no label": ("1.5 times the rate is paid.", ["1.5 times the rate is paid."]),
    "a label after a bullet": ("- (a) x\n- (b) y", [["(a) x", "(b) y"]]),
    "wrapped item": (f"- {LONG} the\nNew Deal\n- b", [[f"{LONG} the New Deal", "b"]]),
    "wrapped reference": (f"{LONG} paragraph\n(a) of it.", [f"{LONG} paragraph (a) of it."]),
    "wrapped number": (f"{LONG} grade\n12. It ends.", [f"{LONG} grade 12. It ends."]),
    "paragraph straight after a list": ("- a\n- b\nYou must pay.", [["a", "b"], "You must pay."]),
    "paragraph in an item": ("1. a\n\n   More.\n2. b", [[("1. a", "More."), "2. b"]]),
    "a lone connective": ("- a\n\nOR\n\n- b", [["a OR", "b"]]),
    "a connective under an item": ("- a\nOR\n- b", [["a OR", "b"]]),
    "table": ("| Size | Limit |\n|--|--:|\n| 1 | $10 |\n| 2 | $20 |", [LIMITS]),
    "no outer pipes": ("Size | Limit\n---|---\n1 | $10\n2 | $20", [LIMITS]),
    "no rule": ("Size | Limit\n1 | $10\n2 | $20", [LIMITS]),
    "glued header": ("See: | Size | Limit\n---|---\n1 | $10\n2 | $20", ["See:", LIMITS]),
    "table under a line": ("See:\nSize | Limit\n-|-\n1 | $10\n2 | $20", ["See:", LIMITS]),
    "tabs": ("Size\tLimit\n1\t$10\n2\t$20", [LIMITS]),
    "aligned": ("Size    Limit\n----    -----\n1       $10\n2       $20", [LIMITS]),
    "empty cell": ("|A|B|\n|-|-|\n||x|\n|y|", [{"table": [["A", "B"], ["", "x"], ["y", ""]]}]),
    "HTML table": (
        "<table>\n<thead><tr><th>Size</th>\n<th>Limit</th></tr></thead>\n<tr>\n<td>1</td>"
        "<td>$10</td></tr>\n\n<tr><td>2</td><td>$20</td></tr></table>",
        [LIMITS],
    ),
    "HTML list": ("If:\n<ul>\n  <li>a</li>\n  <li>b</li>\n</ul>", ["If:", ["a", "b"]]),
    "hashes": ("#Leave\n## Pay ##\n#1 rule.", ["# Leave", "## Pay", "#1 rule."]),
    "underlined": ("Leave\n=====\nPay\n---\nText.", ["# Leave", "## Pay", "Text."]),
    "a rule under a sentence": ("It ends.\n---\nMore.", ["It ends.", "More."]),
    "capitals": ("Text.\n\nSICK PAY\nWe pay.", ["Text.", "## SICK PAY", "We pay."]),
    "a shouted rule": ("A.\n\nTEMPS ARE BARRED\n\nWe pay.", ["A.", "TEMPS ARE BARRED", "We pay."]),
    "numbered headings": (
        "3. Scope\n\nAll staff.\n\n4. Eligibility\n\n4.1 You must apply.",
        ["## 3. Scope", "All staff.", "## 4. Eligibility", ["4.1 You must apply."]],
    ),
    "short items are not headings": (
        "Bring:\n\n1. Passport\n\n2. Visa\n\nThen wait.",
        ["Bring:", ["1. Passport", "2. Visa"], "Then wait."],
    ),
    "marked headings rule out guesses": ("## A\n\nNOTE\n\nText.", ["## A", "NOTE", "Text."]),
    "front matter": ("---\ntitle: X\ntags:\n  - a\n---\nText.", ["Text."]),
    "rules are not front matter": ("---\nYou must pay.\n---\n", ["You must pay."]),
    "block quote": ("> You must\n> pay:\n> - a", ["You must pay:", ["a"]]),
    "more than": ("- a\n\n>5 years", [["a"], ">5 years"]),
    "fenced": ("```sh\n# not a heading\n```", ["# not a heading"]),
    "comment": ("A.\n\n<!--\n# Old\n\n- b\n-->\n\nC.", ["A.", "C."]),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("text", "expected"), SHAPES.values(), ids=SHAPES)
def test_structure(text, expected, line_end):
    assert shape(blocks_of(text.replace("\n", line_end))) == expected


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("a **b** _c_ ***d* e** `f_*g*`", "a b c d e f_*g*"),
        (
            "**Note: **pay, snake_case, 2*3*4, fees* apply",
            "Note: pay, snake_case, 2*3*4, fees* apply",
        ),
        ("see [the *rules*](http://x/a_(b)) and [more][1] [sic]", "see the rules and more [sic]"),
        ("see [it](http://x/a-\nb) ![logo](l.png)now[^1]", "see it now"),
        ('see [it]({% page "x" %}) {{ site.name }}now', "see it now"),
        (r"a &amp; b&nbsp;c \*d\* AT&T", "a & b c *d* AT&T"),
        ('a <b class="x">b</b><br>c <a@b.org>', "a b c a@b.org"),
        ("age < 5 and pay > 3", "age < 5 and pay > 3"),
        ("after ~~12~~ 6 months", "after 6 months"),
        ("it’s “so” full-\ntime", 'it\'s "so" full-time'),
        ("休暇を\n取る", "休暇を取る"),
    ],
)
def test_markup_is_left_out(source, words):
    assert plain_text(source) == words


def test_a_span_of_prose_leads_back_to_its_source():
    text = "# T\r\n\r\n- 😀 be [**at least**\r\n  18](u) years old"
    prose = blocks_of(text)[1].items[0].prose
    start, end = prose.source_span(prose.text.index("at"), prose.text.index(" years"))
    assert text[start:end] == "at least**\r\n  18"


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="levels"):
        blocks_of("".join(f"{'  ' * depth}- a\n" for depth in range(40)))


@pytest.mark.parametrize(
    "sentences",
    [
        ["You pay $3.50.", "Is it due?", '"Yes."', "12 weeks pass."],
        ["Ask Dr. Lee, e.g. Monday.", "Be a U.S. Citizen in the U. S. Army."],
        ["You live in the U.S.", "You pay by Jan. 5 under No. 4."],
        ["Apply (see Part 2. It helps) today.", "(It is free.)", "Then wait."],
        ["休暇を取る。", "「よい。」と言う。"],
    ],
)
def test_sentences(sentences):
    (paragraph,) = blocks_of(" ".join(sentences))
    assert [sentence.text for sentence in sentences_of(paragraph.prose)] == sentences


LAYOUT = [*"\n\n\n  \t*_#|-:.•=\\", "\r\n", "\n\n", "(a) ", "1. ", "(ii) ", "---", "```\n", "。"]
HIDING = [
    *"[]()<>`~\0\f",
    "<!--",
    "-->",
    "{%",
    "%}",
    "&amp;",
    "<li>",
    "<table>",
    "</table>",
    "<td>",
]


def texts(marks):
    return st.lists(st.sampled_from([*marks, *["Word ", "word"] * 4]), max_size=60).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(texts(LAYOUT + HIDING))
def test_every_character_points_at_itself(text):
    found = list(proses(blocks_of(text)))
    offsets = [offset for prose in found for offset in prose.offsets]
    assert offsets == sorted(set(offsets))
    for prose in found:
        for character, offset in zip(prose.text, prose.offsets, strict=True):
            assert character in (text[offset], " ") or text[offset] == "<"  # a tag stood for it
    for chunk in chunks_of(text):
        assert chunk.text
        assert text.startswith(chunk.text, chunk.start)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(texts([mark for mark in LAYOUT if "`" not in mark]))
def test_no_word_is_lost(text):
    text = f"Start.\n{text}"
    assert plain_text(text).count("ord") == text.count("ord")
