"""What the fault tests share, and the other processes that they run: `-m faults.scenes NAME …`."""

import itertools
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

from sqlalchemy import event
from store.samples import document, revise, rows_of

from nesy_rag.store.store import open_store

QUESTION = "Can I borrow a bicycle?"
SCENE = ("-m", "faults.scenes")
COMMAND = ("-m", "nesy_rag")


def rule(age, thing="bicycle"):
    return f"You can borrow a {thing} if you are at least {age} years old.\n"


def write_documents(folder, count):
    Path(folder).mkdir()
    for number in range(count):
        sections = (
            f"## Shed {n}\n\n{rule(20 + number, f'ladder from shed {n}')}" for n in range(3)
        )
        Path(folder, f"town_{number}.md").write_text("\n".join(sections))


def wait_until(holds, seconds=120):
    give_up = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)


def update_killed_at_each_statement(location):
    """Prints, after each death, whether the store is as it was; ends when an update survives."""
    store = open_store(location)
    before = rows_of(store)
    for fatal in itertools.count():
        store.close()
        if os.fork() == 0:
            _update_and_die(store, fatal)
        if os.wait()[1] == 0:
            return
        print(rows_of(store) == before)


def _update_and_die(store, fatal):
    statements = itertools.count()

    def die(*_statement):
        if next(statements) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    store.load("a")
    event.listen(store.database.engine, "after_cursor_execute", die)
    try:
        revise(store, "a", "new rule", "kept rule")
    finally:
        os._exit(0)


def append_lines(location, writer, count):
    """Creates the store and changes one document, when the word is given on standard input."""
    from nesy_rag.authoring.updating import update

    print("ready", flush=True)
    sys.stdin.readline()
    store = open_store(location)
    for number in range(int(count)):

        def appended(old, line=f"{writer} {number}"):
            lines = [chunk.key for chunk in old.chunks]
            return document("shared", *lines, line, revision=old.revision)

        update(store, "shared", appended, new=document("shared"))


def alternate(location):
    """Keeps swapping the document as it is now with what it is when the word is given."""
    store = open_store(location)
    versions = [store.load("bicycle.md")]
    print("ready", flush=True)
    sys.stdin.readline()
    store.refresh()
    versions.append(saved := store.load("bicycle.md"))
    for version in itertools.cycle(versions):
        (saved,) = store.save(replace(version, revision=saved.revision))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
