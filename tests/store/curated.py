"""A small store with one of everything that a person can put into it.

`python tests/store/curated.py` writes it as the fixture of the present format. Run that once for
each new format, and never again for a format that has been released.
"""

import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from nesy_rag import KnowledgeBase
from nesy_rag.store.schema import FORMAT_VERSION
from nesy_rag.store.sqlite import FILE_NAME
from nesy_rag.store.store import open_store

FORMATS = Path(__file__).parent / "formats"
LEAVE = "You can take study leave if you have worked here for at least 12 months.\n"
PARKING = "You can get a parking permit if you work at night.\n"
BICYCLE = "You can borrow a bicycle if you are at least {} years old.\n"


def fill(location):
    with KnowledgeBase(location) as base:
        base.add_text("leave.md", LEAVE)
        base.edit("leave", base.module_text("leave").replace("(12)", "(6)"))
        base.add_text("parking.md", PARKING)
        base.approve("parking.md", by="Human Resources")
        base.set_in_force("parking.md", first_day=date(2020, 1, 1), last_day=date(2025, 12, 31))
        base.add_text("bicycle.md", BICYCLE.format(16))
        base.approve("bicycle.md", by="Facilities")
        base.add_text("bicycle.md", BICYCLE.format(18))
    with closing(open_store(location)) as store:
        store.put_reply("request", "reply")


def check(location):
    with KnowledgeBase(location) as base:

        def verdict(question, value, as_of="2025-06-01"):
            (asked,) = base.ask(question, as_of=as_of).questions
            return base.ask(question, facts={asked.fact: value}, as_of=as_of).verdict

        assert base.text("leave.md") == LEAVE
        assert verdict("Can I take study leave?", 7) == "yes"
        assert verdict("Can I take study leave?", 5) == "no"
        assert verdict("Can I get a parking permit?", True) == "yes"
        assert base.ask("Can I get a parking permit?", as_of="2026-01-01").verdict == "irrelevant"
        assert verdict("Can I borrow a bicycle?", 17) == "no"
    with closing(open_store(location)) as store:
        assert store.names() == ["bicycle.md", "leave.md", "parking.md"]
        assert store.load("leave.md").modules[0].author == "person"
        parking = store.load("parking.md").modules[0]
        assert parking.approved_by == "Human Resources"
        assert store.declares_fact(parking.module.facts[0].name)
        assert not store.declares_fact("no_such_fact")
        assert [each.approved_by for each in store.load("bicycle.md").retired] == ["Facilities"]
        assert store.superseded("bicycle.md").document.text == BICYCLE.format(16)
        assert store.get_reply("request") == "reply"
        assert store.embedders()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fill(folder)
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as connection:
            dump = "\n".join(connection.iterdump()) + "\n"
    FORMATS.mkdir(exist_ok=True)
    (FORMATS / f"{FORMAT_VERSION}.sql").write_text(dump, encoding="utf-8")
