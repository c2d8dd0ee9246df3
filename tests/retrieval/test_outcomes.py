import re

import pytest

from nesy_rag.retrieval.outcomes import outcomes_of


@pytest.fixture
def query(indexed):
    """The query of the outcome that a claim belongs to, without module names."""

    def of(claim, text):
        outcomes = outcomes_of(indexed(text))
        (outcome,) = (each for each in outcomes if claim in {own.name for own in each.own})
        return re.sub(r"policy\.md#\d+:", "", outcome.query)

    return of


def test_a_query_is_any_grant_all_requirements_and_no_exclusion(query):
    text = """# Cabin
a grants: You can rent the cabin
b requires: You can rent the cabin
c excludes: You can rent the cabin
d defines: You can rent the cabin
# Elsewhere
e grants: you can rent the cabin
f requires: You can rent the cabin"""
    assert query("a", text) == "(a ; e), b, f, \\+ c"


@pytest.mark.parametrize(
    "wording",
    [
        "You are eligible for study leave",
        "You qualify for the study leave",
        "Employees are entitled to study leave",
        "Study leave can be taken",
        "You have the right to request study leave",
    ],
)
def test_the_framing_of_an_outcome_does_not_set_it_apart(query, wording):
    text = f"# One\na grants: You can take study leave\n# Two\nb requires: {wording}"
    assert query("a", text) == query("b", text) == "a, b"


@pytest.mark.parametrize("title", ["Paid Study Leave", "Time away (paid study leave (PSL))"])
def test_an_acronym_is_the_name_that_it_stands_for(query, title):
    text = f"# {title}\na grants: You can take paid study leave\n\nb excludes: You can use PSL"
    assert query("a", text) == "a, \\+ b"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("You can take study leave", "You can take sick leave"),
        ("You can attend the course", "You must attend the course"),
        ("You can take paid leave", "You can take unpaid leave"),
        ("You can move from Basic to Plus", "You can move from Plus to Basic"),
        ("You can appeal a fuel grant decision", "You can get the fuel grant"),
        ("You can donate study leave", "You can take study leave"),
    ],
)
def test_other_outcomes_do_not_bind(query, one, other):
    assert query("a", f"a grants: {one}\n\nb requires: {other}") == "a"


def test_a_restriction_binds_narrower_outcomes_and_not_broader_ones(query):
    text = """broad grants: You can take study leave
served requires: You can take study leave
narrow grants: You can take study leave abroad
visa requires: You can take study leave abroad"""
    assert query("broad", text) == "broad, served"
    assert query("narrow", text) == "narrow, visa, served"


def test_a_narrower_outcome_with_no_grant_needs_the_broader_grant(query):
    text = "a grants: You can take study leave\nb requires: You can take intermittent study leave"
    assert query("b", text) == "a, b"


def test_a_grant_of_an_amount_is_the_grant_of_the_thing(query):
    text = "a grants: You can take 6 weeks of study leave\nb requires: You can take study leave"
    assert query("a", text) == query("b", text) == "a, b"


def test_a_bare_statement_does_not_void_the_conditions(query):
    text = "a grants!: Study leave is available\nb grants: You can take study leave"
    assert query("a", text) == "b"


@pytest.mark.parametrize("wording", ["It can be split", "You can split the leave"])
def test_an_outcome_that_refers_back_has_the_conditions_of_its_topic(query, wording):
    text = f"""# Study leave
a grants: You can take study leave
b requires: You can take study leave
## Splitting
c grants!: {wording}"""
    assert query("c", text) == "a, b"


HANDBOOK = """# Handbook
## Gym discount
gym grants: You can get the gym discount
### Eligibility
full_time requires: You are eligible
## Season ticket loan
loan grants: You are eligible
arrears excludes: You can get this loan
## Eye tests
screen requires: You qualify
## Travel
taxi grants: You can book a taxi
"""


def test_an_outcome_that_names_nothing_speaks_for_its_own_section(query):
    assert query("gym", HANDBOOK) == "gym, full_time"
    assert query("loan", HANDBOOK) == "loan, \\+ arrears"
    assert query("screen", HANDBOOK) == "screen"
    assert query("taxi", HANDBOOK) == "taxi"


def test_in_a_document_on_one_topic_it_binds_from_any_section(query):
    text = """# Fuel grant
## Amounts
a grants: You can get the fuel grant
## Care homes
b excludes: You are eligible
## Reporting
c grants: You must report a move"""
    assert query("a", text) == "a, \\+ b"
    assert query("c", text) == "c"


def test_a_restriction_that_names_nothing_is_not_decided_without_the_grant(query):
    text = "# Fuel grant\na grants: You can get the fuel grant\n## Rules\nb requires: You qualify"
    assert query("b", text) == "a, b"
