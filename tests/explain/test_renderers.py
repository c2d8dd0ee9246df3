from html.parser import HTMLParser
from io import StringIO
from types import SimpleNamespace

from reasoning.policies import leave
from reasoning.rules import brief
from rich.console import Console

from nesy_rag.core.results import Citation, ProofStep, Question, UsedFact
from nesy_rag.explain.markup import result_html
from nesy_rag.explain.readback import RuleLine
from nesy_rag.explain.terminal import proof_view, readback_view, result_view, safe

SYNTAX = "[red]x[/nothing] <b onclick='y'>*z*</b> ![i](i.png) \x1b[2J"


def printed(view, width=80):
    console = Console(file=StringIO(), width=width)
    console.print(view)
    return console.file.getvalue().splitlines()


def result_with(text):
    """A result that has this text in every place that a document or a person can reach."""
    citation = Citation(document=text, quote="words", start=0, end=5, page=3)
    leaf = ProofStep(text=text, status="open", citation=citation)
    return SimpleNamespace(
        verdict="more",
        answer=text,
        questions=[Question(fact="m:a", type="bool", text=text)],
        facts=[
            UsedFact(
                fact="m:b",
                value=1,
                origin="story",
                quote=text,
                question=text,
                type="age",
                shown=text,
            )
        ],
        proof=leaf.model_copy(update={"steps": (leaf,)}),
        citations=[citation],
        caveats=[text],
        changes=[text],
    )


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(html)
    return found


def test_a_proof_on_a_terminal():
    steps = leave().finding(has_new_child=True, months_of_service=14, is_contractor=True).steps
    assert printed(proof_view(steps), width=72)[1:] == [
        "Why",
        "  ✗ You can take parental leave (needs all of these)",
        "    “You can take parental leave if you” — m.md",
        "  ├── ✓ Are you the parent of a new child? Yes",
        "  │     “are the parent of a new child”",
        "  ├── ✓ For how many months have you worked here? 14 months is at least",
        "  │     12",
        "  │     “at least 12 months”",
        "  └── ✗ Ruled out by “Contractors cannot take parental leave.”",
        "      └── ✗ Are you a contractor? Yes",
        "            “Contractors”",
    ]


def test_many_steps_that_are_not_needed_fold_into_one_line():
    names = [f"f{n}" for n in range(9)]
    rules = brief(", ".join(f"{name}(true)" for name in names), **dict.fromkeys(names, "bool"))
    assert printed(proof_view(rules.finding(f4=False).steps))[-1] == "  └── · 8 others, not needed"


def test_the_ways_that_failed_fold_once_another_holds():
    rules = brief("a(true) ; b(true) ; c(true)", a="bool", b="bool", c="bool")
    lines = printed(proof_view(rules.finding(a=False, b=True, c=False).steps))
    assert lines[-1] == "  └── · 2 others, not needed"


def test_text_stays_text_on_a_terminal():
    for view in result_view(result_with(SYNTAX)), readback_view([RuleLine(text=SYNTAX)]):
        output = "\n".join(printed(view, width=400))
        assert "\x1b" not in output
        assert output.count("[red]x[/nothing]") == output.count("[2J") > 0


def test_safe_keeps_lines_and_every_language():
    assert safe("出張\r\n\tcafé") == "出張\n\tcafé"
    assert safe("a\x07\x9b\u202eb") == "a\ufffd\ufffd\ufffdb"


def test_text_stays_text_in_html():
    assert tags_in(result_html(result_with(SYNTAX))) == tags_in(result_html(result_with("plain")))


def test_the_html_proof_folds_and_names_its_pages():
    html = result_html(result_with("plain"))
    assert {"details", "summary"} <= {tag for tag, _ in tags_in(html)}
    assert "plain, page 3" in html


def test_passages_are_shown_where_nothing_was_decided():
    result = SimpleNamespace(**vars(result_with("plain")) | {"verdict": "open", "proof": None})
    assert "  • “words”" in printed(result_view(result))
    assert "“words”" in result_html(result)
