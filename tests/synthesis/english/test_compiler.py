import random
import tomllib
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from nesy_rag.core.answers import Answer
from nesy_rag.core.values import People
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.prolog.interpreter import prove
from nesy_rag.reasoning.decide import decide
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.english.compiler import EnglishCompiler

TEXTS = [
    case["text"]
    for path in sorted((Path(__file__).parent / "constructions").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8")).values()
]


def compiled(text):
    chunks = chunks_of(text)
    assignments = assign("club.md", chunks, [f"part_{index}" for index in range(len(chunks))])
    return list(EnglishCompiler(shared_prolog()).compile(assignments))


def verdict(text, *values):
    """Of the text's last claim, given the values of its first facts."""
    modules = [each.module for each in compiled(text)]
    facts = {fact.id: fact for module in modules for fact in module.facts}
    known = dict(zip(facts, values, strict=False))
    claim = [c for module in modules for c in module.claims if c.role != "defines"][-1]
    proof = prove(shared_prolog(), claim.id, modules, known, date(2025, 1, 1))
    answers = {name: Answer(name, value, "facts") for name, value in known.items()}
    return decide([proof], facts, answers).verdict


def test_a_module_reads_as_one_written_by_hand():
    [only] = compiled("You can hire a punt if you are over 16 and can swim, unless it is windy.")
    assert only.author == "built-in"
    assert only.module.text == (
        ":- module(part_0, []).\n"
        ":- use_module(library(nesy)).\n"
        ':- source("club.md").\n\n'
        '% cites: "you are over 16"\n'
        "age_limit(16).\n\n"
        '% cites: "you are over 16"\n'
        ':- dynamic_fact(age, age, "How old are you?").\n\n'
        '% cites: "can swim"\n'
        ':- dynamic_fact(swim, bool, "Can you swim?").\n\n'
        '% cites: "it is windy"\n'
        ':- dynamic_fact(windy, bool, "Is it windy?").\n\n'
        '% cites: "it is windy"\n'
        "exception :-\n    windy(true).\n\n"
        ':- claim(can_hire_punt, grants, "You can hire a punt").\n'
        '% cites: "You can hire a punt if you are over 16 and can swim, unless it is windy"\n'
        "can_hire_punt :-\n"
        "    age(Age), age_limit(Limit), Age > Limit,\n"
        "    swim(true),\n"
        "    \\+ exception.\n"
    )


TABLE = """To get the rebate, your income has to be at or below the limit in the table.

| Household size | Monthly income |
|---|---|
| 1 | $1,000.50 |
| 2 | $1,400 |
| Each additional person | $300 |
"""


@pytest.mark.parametrize(
    ("size", "income", "expected"),
    [(1, "1000.50", "yes"), (1, "1000.51", "no"), (4, "2000", "yes"), (4, "2000.01", "no")],
)
def test_a_table_decides_exactly_and_past_its_last_row(size, income, expected):
    assert verdict(TABLE, Fraction(size), Fraction(income)) == expected


def test_each_row_of_a_table_is_cited():
    quotes = {quote.text for quote in compiled(TABLE)[0].module.quotes}
    assert {"1 | $1,000.50", "2 | $1,400", "Each additional person | $300"} <= quotes


def test_a_table_that_no_rule_uses_is_still_universal_facts():
    [only] = compiled("| Berth | Length |\n|---|---|\n| North | 12 |\n")
    assert "berth_length('North', 12)." in only.module.text


@pytest.mark.parametrize(("ages", "expected"), [([3, 3, 20], "yes"), ([3, 12], "no")])
def test_children_are_counted(ages, expected):
    children = People(tuple({"age": Fraction(age)} for age in ages), complete=True)
    text = "You can get a large plot if you have at least two children under 12."
    assert verdict(text, children) == expected


@pytest.mark.parametrize(("rent", "expected"), [(1000, "no"), (1001, "yes")])
def test_a_share_is_exact(rent, expected):
    text = "You can get help if your rent is more than one third of your income."
    assert verdict(text, Fraction(rent), Fraction(3000)) == expected


@pytest.mark.parametrize(("years", "expected"), [(9, "no"), (10, "yes")])
def test_a_term_is_followed_through_two_sections(years, expected):
    text = (
        '## Terms\n\n"Veteran racer" means a person who has raced for at least 10 years.\n\n'
        '## Ranks\n\n"Commodore" means a person who is a veteran racer.\n\n'
        "## Berths\n\nYou can choose a berth if you are a commodore.\n"
    )
    assert verdict(text, Fraction(years)) == expected


def test_words_that_stand_twice_are_cited_where_their_rule_is():
    text = "You can sail if you can swim.\n\nYou cannot dive unless you have a buddy.\n\n"
    text += "You can row if you have a buddy."
    module = compiled(text)[0].module
    assert all(text.count(quote.text) == 1 for quote in module.quotes)
    assert module.claims[-1].quotes[0].start == text.index("You can row")


@pytest.mark.parametrize(
    "text",
    [
        "会員は、十八歳以上であれば、ボートを借りることができます。",
        "Vous pouvez louer une barque si vous savez nager et si vous êtes majeur.",
        "Sie dürfen ein Boot mieten, wenn Sie schwimmen können und volljährig sind.",
    ],
)
def test_other_languages_are_reported_and_not_guessed_at(text):
    [only] = compiled(text)
    assert "not English" in only.problem
    assert not only.module.claims


@pytest.mark.parametrize(
    "text", ["# Contacts", "- Łódź\n- Kraków", "The club was founded in 1911."]
)
def test_text_without_a_rule_is_no_problem(text):
    [only] = compiled(text)
    assert only.problem is None
    assert not only.module.claims


def test_a_sentence_too_long_to_parse_is_asked_and_not_dropped():
    text = "You can get a berth if you own a boat. Berths are subject to " + "tide and " * 400
    [only] = compiled(text + "wind.")[:1]
    assert [fact.verbatim for fact in only.module.facts] == [False, True]


def test_the_checker_accepts_whatever_is_written_for_damaged_text():
    chance = random.Random(7)
    noise = [*',.:;?"()\\$%', "\n\n- ", "\n  - ", "\n\n## ", "\u2028", "½", "0", "if", "not", "or"]
    for _ in range(300):
        words = chance.choice(TEXTS).split(" ")
        for _ in range(chance.randint(1, 5)):
            start = chance.randrange(len(words) + 1)
            spliced = chance.choice(TEXTS).split(" ")[chance.randrange(8) :][:6]
            words[start : start + chance.randrange(4)] = chance.choice(
                [[], spliced, [chance.choice(noise)]]
            )
        text = " ".join(words)
        assert len(compiled(text)) == len(chunks_of(text))
