import pytest

from nesy_rag.core.errors import LimitError

RULE = "<p>You may take leave once you have worked here for a whole year without a break.</p>"


def test_structure(read):
    page = """<title>Guide</title><h2>Who <a href="#who">¶</a></h2><p>You must<br>have:
    <ol type=a start=2><li><p>a <b>lease</b>, or</p><ul><li>a deed<li>£500<sup>1</sup></ul>
    <p>Copies count.<li value=5>a job</ol></html><p>Last words."""
    assert read("a.HTM", page).text == (
        "# Guide\n\n## Who\n\nYou must have:\n\nb. a lease, or\n    - a deed\n    - £500[1]\n\n"
        "    Copies count.\n\ne. a job\n\nLast words.\n"
    )


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav>Home</nav>",
        "<header>Site</header><footer>Legal</footer>",
        "<div class='cookie-banner'>We use cookies</div>",
        "<div class='top-menu'><a href='/'>Home</a></div>",
        "<h2>On this page</h2><ul><li><a href='#a'>Who</a></ul>",
        "<p hidden>Old</p><del>Older</del><!-- Oldest --><style>p {}</style>",
    ],
)
def test_furniture_is_left_out(read, furniture):
    assert read("a.html", furniture + RULE).text == read("b.html", RULE).text


@pytest.mark.parametrize(
    "content",
    [
        "<button aria-expanded=false aria-controls=x>More</button><div id=x hidden>Kept</div>",
        "<aside>Kept</aside>",
        "<div class='social-security'>Kept</div>",
        "<ul><li><a href='/snap'>Kept</a></ul>",
        "<form>Kept</form>",
    ],
)
def test_content_that_looks_like_furniture_is_kept(read, content):
    assert "Kept" in read("a.html", RULE + content).text


def test_merged_cells_are_repeated_where_they_apply(read):
    page = """<table><caption>Limits</caption>
    <tr><th rowspan=2>Size<th colspan=2>Income<tr><th>Month<th>Year
    <tr><td>1<td rowspan=2>$1<td>a|b<tr><td>2<td><ul><li>x<li>y</ul></table>"""
    assert read("a.html", page).text == (
        "Limits\n\n| Size | Income Month | Income Year |\n| --- | --- | --- |\n"
        "| 1 | $1 | a\\|b |\n| 2 | $1 | x; y |\n"
    )


def test_a_table_used_for_layout_is_unwrapped(read):
    page = "<table><tr><td><h1>Leave</h1><td>A.<tr><td>B.<td>C.</table>"
    assert read("a.html", page).text == "# Leave\n\nA.\n\nB.\n\nC.\n"


@pytest.mark.parametrize("depth", [300, 100_000])
def test_deep_markup_is_refused(read, depth):
    with pytest.raises(LimitError, match=r"a\.html: its markup"):
        read("a.html", "<div>" * depth + "x")
