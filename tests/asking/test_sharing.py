"""Facts that several rules share: in screening, and in a profile."""

import pytest

from nesy_rag import CaseError

KAYAK, PASS = "Can I rent a kayak?", "Can I get a bus pass?"


@pytest.fixture(autouse=True)
def documents(kb):
    kb.add_text("kayaks.md", "You can rent a kayak if you are 18 or over and you can swim.")
    kb.add_text("buses.md", "You can get a bus pass if you are 65 or over.")
    kb.add_text("camp.md", "You can join the summer camp if you are under 16.")


def documents_of(outcomes):
    return [each.document for each in outcomes]


def test_screening_asks_first_what_settles_the_most(kb):
    start = kb.screen()
    assert [question.text for question in start.questions] == ["How old are you?", "Can you swim?"]
    older = start.reply(70)
    assert [documents_of(each) for each in (older.holds, older.fails, older.open)] == [
        ["buses.md"],
        ["camp.md"],
        ["kayaks.md"],
    ]
    assert start.reply(10).questions == ()


def test_a_fact_from_screening_serves_a_question_on_another_document(kb):
    age = kb.screen().questions[0].fact
    assert not age.startswith("camp")
    assert kb.ask("Can I join the summer camp?", facts={age: 12}).verdict == "yes"


@pytest.mark.parametrize("condition", ["you have applied", "you have paid the fee", "it is urgent"])
def test_a_question_about_each_document_s_own_affairs_is_asked_for_each(kb, condition):
    for name in ("ladder", "trailer"):
        kb.add_text(f"{name}.md", f"You can borrow a {name} if {condition}.")
    assert len(kb.screen(documents=["ladder.md", "trailer.md"]).questions) == 2


def test_a_profile_keeps_answers_for_later_questions(kb, folder):
    kb.ask(PASS, profile="me.json").reply(70)
    later = kb.ask(KAYAK, profile="me.json")
    assert [(each.value, each.origin) for each in later.facts] == [(70, "profile")]
    assert (folder / "me.json").stat().st_mode & 0o077 == 0
    assert kb.ask(KAYAK).facts == ()
    assert kb.ask(PASS, profile="me.json", scenario="I am 40.").verdict == "no"


def test_i_do_not_know_takes_an_answer_out_of_the_profile(kb):
    kb.ask(PASS, profile="me.json").reply(70).reply(None, fact="age")
    assert kb.ask(PASS, profile="me.json").questions


@pytest.mark.parametrize(
    ("answer", "day", "verdict"),
    [
        (64, "2026-01-01", "no"),
        (64, "2026-06-01", "more"),
        (64, "2027-06-01", "yes"),
        (40, "2027-06-01", "no"),
        ("1961-03-01", "2026-03-01", "yes"),
    ],
)
def test_people_age_in_a_profile(kb, answer, day, verdict):
    kb.ask(PASS, profile="me.json", as_of="2026-01-01").reply(answer)
    assert kb.ask(PASS, profile="me.json", as_of=day).verdict == verdict


def test_a_file_that_is_no_profile_is_left_alone(kb, folder):
    (folder / "me.json").write_text('{"name": "mine"}')
    with pytest.raises(CaseError, match="not a profile"):
        kb.ask(PASS, profile="me.json", facts={"age": 70})
    assert (folder / "me.json").read_text() == '{"name": "mine"}'


def test_an_income_is_asked_once_whatever_the_period(kb):
    kb.add_text("food.md", "You can get a food box if your income is under $2,000 a month.")
    kb.add_text("rent.md", "You can get rent aid if your income is under $23,000 a year.")
    start = kb.screen(documents=["food.md", "rent.md"])
    screened = start.reply("$1,950 a month")
    assert (documents_of(screened.holds), documents_of(screened.fails)) == (
        ["food.md"],
        ["rent.md"],
    )
    assert start.reply(None).questions == ()


def test_a_duration_is_asked_once_whatever_the_unit(kb):
    for name, least in (("old.md", "6 months"), ("new.md", "2 years")):
        kb.add_text(
            name, f"You can take a sabbatical if you have worked here for at least {least}."
        )
    assert kb.ask("Can I take a sabbatical?").reply("18 months").verdict == "conflict"


def test_an_amount_given_outright_is_not_replaced_by_one_worked_out(kb):
    kb.add_text("rent.md", "You can get rent help if your income is under $1,500 a month.")
    kb.add_text("fuel.md", "You can get fuel help if your income is under $20,000 a year.")
    names = ["rent.md", "fuel.md"]
    asked = {"month" in each.type: each.fact for each in kb.screen(documents=names).questions}
    screening = kb.screen(documents=names, facts={asked[True]: 1000, asked[False]: 30000})
    assert (documents_of(screening.holds), documents_of(screening.fails)) == (names[:1], names[1:])
