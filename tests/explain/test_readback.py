from reasoning.policies import food, leave, travel, vote
from reasoning.rules import Rules, brief

from nesy_rag.explain.readback import read_back


def read(rules):
    def rows(line, depth):
        yield "  " * depth + line.text, line.citation and line.citation.quote
        for part in line.parts:
            yield from rows(part, depth + 1)

    lines = read_back(rules.prove({}), rules.facts, rules.cite)
    return [row for line in lines for row in rows(line, 0)]


def test_each_part_stands_beside_its_words():
    assert read(leave()) == [
        ("You can take parental leave if all of these hold:", "You can take parental leave if you"),
        ("  Are you the parent of a new child? Yes", "are the parent of a new child"),
        ("  For how many months have you worked here? At least 12 months", "at least 12 months"),
        (
            "You cannot take parental leave if:",
            "Contractors **cannot** take parental leave.",
        ),
        ("  Are you a contractor? Yes", "Contractors"),
    ]


def test_exceptions_nest_as_the_text_states_them():
    assert read(travel())[1:] == [
        ("  But not if all of these hold:", "This does not apply to flights under 6 hours"),
        ("    How long is the flight? Less than 6 hours", "flights under 6 hours"),
        ("    But not if:", "unless a doctor requires it"),
        ("      Does a doctor require it? Yes", "a doctor requires it"),
    ]


def test_every_row_of_a_table_is_read():
    rows = [(text, quote) for text, quote in read(food()) if "→" in text]
    assert [quote for _, quote in rows] == ["1 | $2,600", "2 | $3,526", "3 | $4,440"]
    assert rows[1][0].endswith("2 → What is your household's income? At most $3,526 a month")


def test_the_reading_does_not_depend_on_the_day():
    assert read(vote())[1][0] == "  Years from birth date to today: at least 18"
    expired = brief("today(D), D @< date(2020, 1, 1)")
    assert read(expired)[1][0] == "  Today: before 1 January 2020"


def test_a_prohibition_without_conditions():
    rules = Rules(':- claim(goal, excludes, "You can smoke").\n% cites: "No smoking."\ngoal.\n')
    assert read(rules) == [("You cannot smoke (no conditions)", "No smoking.")]


def test_a_condition_that_was_not_understood_is_marked():
    rules = brief("a(true), b(true)", ":- verbatim(b).", a="bool", b="bool")
    (rule,) = read_back(rules.prove({}), rules.facts, rules.cite)
    assert [part.is_verbatim for part in rule.parts] == [False, True]
