import shutil
import threading
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

import httpx
import pytest

from nesy_rag import KnowledgeBase
from nesy_rag.server import create_app
from nesy_rag.server.running import address_of, listen, web_server

# Its rules are written out, so these tests do not depend on what a compiler makes of the text.
POLICY = Path(__file__).with_name("policy")
# Keep the browser from calling its maker's services.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def serving(base, access=None):
    """A client of the real server, on a free port of loopback."""
    server = web_server(create_app(base, access))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=address_of(listener), timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def add_policy(base):
    with chdir(POLICY):
        base.add("club.md", *sorted(path.name for path in POLICY.glob("*.pl")))
    return base


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A knowledge base for tests that change nothing."""
    with KnowledgeBase(tmp_path_factory.mktemp("club")) as base:
        yield add_policy(base)


@pytest.fixture(scope="module")
def api(club):
    with serving(club) as client:
        yield client


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda base, access=None: stack.enter_context(serving(base, access))


@pytest.fixture
def own_api(kb, serve):
    """A server of the same policy, for one test to change."""
    return serve(add_policy(kb))


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens the page. A script error, a broken policy or a call to another host fails the test."""
    faults, contexts = [], []

    def opened(client, address="", **options):
        home = str(client.base_url).rstrip("/") + "/"
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Failed to load" in m.text or faults.append(m.text))
        page.on("request", lambda sent: home in sent.url or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(home + address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
