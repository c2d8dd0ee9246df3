"""Runs every Python block of the README and the docs, in a folder with a copy of `examples/`.

The blocks of a page share their names, and may `await` as in a notebook. A line that ends in
`# -> TEXT` must have a value whose repr is TEXT. A block that calls a language model stands
after the line `<!-- needs a model -->`, and gets a fake one.
"""

import ast
import asyncio
import inspect
import re
import shutil
import textwrap
from pathlib import Path

import httpx
import pytest
from fake_chat import FakeChat

from nesy_rag import KnowledgeBase, resources
from nesy_rag.models.chat import open_chat

ROOT = Path(__file__).parent.parent
# Its examples need a running server, so they run with the server's tests.
RUN_ELSEWHERE = {"server.md"}
BLOCK = re.compile(
    r"(?P<model><!-- needs a model -->\s*)?^ *```py(?:thon)?\b.*\n(?P<code>(?:.*\n)*?) *```",
    re.MULTILINE,
)
SHOWN_VALUE = re.compile(r"^( *)(\S.*?) +# -> (.+)$", re.MULTILINE)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if page.name not in RUN_ELSEWHERE and BLOCK.search(page.read_text(encoding="utf-8"))
]


def modest_reply(request):
    """Writes no rule, reads no fact, and takes the first passage and outcome on offer."""
    if request.kind == "Judgement":
        outcomes = ["O1"] if "O1" in request.text else []
        return {"passages": ["P1"], "form": "yes_no", "outcomes": outcomes, "negative": False}
    return {
        "WrittenModule": {"prolog": ""},
        "Statements": {"statements": []},
        "Explanation": {"reasons": "The rules say so."},
    }[request.kind]


@pytest.fixture
def run_page(folder, monkeypatch):
    shutil.copytree(ROOT / "examples", folder / "examples")
    fake = FakeChat(modest_reply)
    # By transport, so that no address in an example is ever connected to.
    transport = httpx.MockTransport(fake.respond)
    monkeypatch.setattr(resources, "open_chat", lambda settings: open_chat(settings, transport))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    names = {"__name__": "__main__", "_shows": shows}

    def run(page):
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            lines_before = text.count("\n", 0, block.start("code"))
            execute("\n" * lines_before + textwrap.dedent(block["code"]), page, names)
            assert bool(fake.requests) == bool(block["model"]), (
                f"{page.name}:{lines_before}: mark a block if, and only if, it calls a model"
            )
            fake.requests.clear()

    yield run
    for value in names.values():
        if isinstance(value, KnowledgeBase):
            value.close()


def shows(value, text):
    assert repr(value) == text


def execute(code, page, names):
    checked = SHOWN_VALUE.sub(lambda line: f"{line[1]}_shows(({line[2]}), {line[3]!r})", code)
    ran = eval(compile(checked, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.iscoroutine(ran):
        asyncio.run(ran)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(run_page, page):
    run_page(page)


@pytest.mark.parametrize(
    ("last_block", "message"),
    [
        ("```python\ntwo + 1  # -> 4\n```", "'3' == '4'"),
        ("- A list:\n\n  ```python\n  await pause(0, two)  # -> 5\n  ```", "'2' == '5'"),
        ("<!-- needs a model -->\n\n```python\npass\n```", "page.md:8: mark a block"),
    ],
)
def test_a_faulty_example_fails(run_page, folder, last_block, message):
    page = folder / "page.md"
    page.write_text(f"```python\nfrom asyncio import sleep as pause\ntwo = 2\n```\n\n{last_block}")
    with pytest.raises(AssertionError, match=message):
        run_page(page)
