import json

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
JOIN = "Can I join the rowing club?"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def ask(page, question, story=""):
    page.get_by_label("Story").fill(story)
    page.get_by_label("Question").fill(question)
    press(page, "Ask")
    expect(page.locator(".verdict")).to_be_visible()
    return page


def fact(page, question):
    return page.locator("#facts > ul > li").filter(has_text=question)


def form_for(page, question):
    """The follow-up with these words, brought forward if another comes first."""
    if page.locator("#follow-up-question").inner_text() != question:
        page.get_by_text("may follow").click()
        press(page, question)
    return page.get_by_role("form", name=question)


def verdict(page):
    return page.locator(".verdict h2")


def test_a_conversation_reaches_yes_and_a_correction_undoes_it(api, visit):
    page = ask(visit(api), JOIN, "I am 30 years old.")
    expect(fact(page, "How old are you?")).to_contain_text("“I am 30")
    page.get_by_text("Why do you ask?").click()
    expect(page.locator("blockquote")).to_contain_text("“can swim”")
    press(page, "Yes")
    expect(verdict(page)).to_have_text("Yes")
    expect(page.locator(".verdict")).to_contain_text("nobody has approved")

    press(page, "Change: How old are you?")
    page.get_by_role("textbox", name="How old are you?").fill("blue")
    press(page, "Answer")
    expect(fact(page, "How old").get_by_text("Cannot read 'blue'")).to_be_visible()
    page.get_by_label("or born on").fill("2020-02-29")
    press(page, "Answer")
    expect(verdict(page)).to_have_text("No")
    expect(page.locator(".notes")).to_contain_text("What would make it a yes")
    expect(page.locator("#source mark")).to_have_text("you are 18 or older")

    press(page, "Change: How old are you?")
    press(page, "Take my answer back")
    expect(verdict(page)).to_have_text("Yes")

    ask(page, JOIN, "I am 40 years old.")
    expect(page.locator("#follow-up-question")).to_have_text("Can you swim?")


def test_each_type_has_a_control_whose_value_the_server_reads(api, visit):
    page = ask(visit(api), "Can I get the bursary?")
    for question, typed, unit, shown in [
        ("What is your income?", "24,000", "per year", "$2,000 a month"),
        ("How long have you rowed?", "2", "years", "24 months"),
        ("When did you apply?", "2029-12-31", None, "31 December 2029"),
        ("How many oars do you have?", "2", None, "2"),
        ("Which is your town?", "Henley", None, "Henley"),
    ]:
        form = form_for(page, question)
        form.locator("input").fill(typed)
        if unit:
            form.locator("select").select_option(unit)
        press(form, "Answer")
        expect(fact(page, question).locator("b")).to_contain_text(shown)

    boats = form_for(page, "Which boat do you row?")
    expect(boats.get_by_role("button")).to_have_text(
        ["Single", "Double", "Coxed four", "I don’t know"]
    )
    press(boats, "Double")
    children = page.get_by_role("form", name="Who are your children?")
    expect(children.get_by_label("Pay")).to_be_visible()
    children.get_by_label("Age").fill("7")
    press(children, "Answer")
    expect(verdict(page)).to_have_text("No")
    press(page, "Change: Who are your children?")
    press(children, "Add a person")
    page.keyboard.type("3\n")
    expect(verdict(page)).to_have_text("Yes")


def test_i_dont_know_is_not_asked_again_and_a_double_click_answers_once(api, visit):
    page = ask(visit(api), JOIN)
    first = page.locator("#follow-up-question").inner_text()
    press(page, "I don’t know")
    expect(page.locator("#follow-up-question")).not_to_have_text(first)
    sent = []
    page.on("request", lambda request: sent.append(request) if request.method == "POST" else None)
    unknown = page.get_by_role("button", name="I don’t know")
    unknown.dispatch_event("click", {"detail": 2})
    unknown.click()
    expect(page.locator(".explanation")).to_contain_text(first)
    assert len(sent) == 1


def test_by_keyboard_alone_a_step_marks_its_very_words_after_emoji(api, visit):
    page = visit(api)
    page.get_by_label("Story").fill("I am 30 years old.")
    page.get_by_label("Question").focus()
    page.keyboard.type(JOIN + "\n")
    expect(page.get_by_role("heading", name="Can you swim?")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Yes")).to_be_focused()

    page.get_by_role("button", name="Holds: How old are you?").press("Enter")
    expect(page.locator("#source mark")).to_have_text("you are 18 or older")
    expect(page.get_by_role("status")).to_have_text("club.md says “you are 18 or older”")
    page.get_by_role("button", name="Parts of", expanded=True).press("Space")
    expect(page.get_by_role("button", name="Holds: How old are you?")).to_be_hidden()


def test_on_a_phone_the_source_is_a_sheet_and_nothing_scrolls_sideways(api, visit):
    page = ask(visit(api, **PHONE), "Can I get the bursary?")
    expect(page.locator("#source")).to_be_hidden()
    step = page.get_by_role("button", name="Open: Which is your town?")
    step.tap()
    expect(page.locator("#source mark")).to_have_text("your town is Henley")
    expect(page.locator("#source mark")).to_be_in_viewport()
    press(page, "Close")
    expect(step).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Library").tap()
    expect(page.get_by_role("article")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_markup_in_documents_rules_and_answers_stays_text(api, visit):
    page = ask(visit(api), "Can I post a notice? <i>now</i>")
    expect(page.locator(".asked")).to_contain_text("<i>now</i>")
    expect(page.locator("#follow-up-question")).to_contain_text("<script>")
    expect(page.locator("#source mark").first).to_contain_text("<img src=x onerror=")
    assert "".join(page.locator("#source mark").all_inner_texts()).endswith("in full and is signed")
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_role("article", name="Notices")).to_contain_text("<b>notice</b>")
    assert page.locator("main :is(img, script, i)").count() == 0


def test_screening_opens_an_outcome_with_the_answers_so_far(api, visit):
    page = visit(api)
    page.get_by_label("Story").fill("I am 30 years old.")
    press(page, "Screen for everything")
    press(form_for(page, "Can you swim?"), "Yes")
    page.get_by_role("region", name="Met", exact=True).get_by_role("button").click()
    expect(verdict(page)).to_have_text("Yes")
    page.get_by_role("button", name="Back to the screening").click()
    expect(verdict(page)).to_have_text("1 met, 2 open, 0 not met")


@pytest.fixture
def saved(folder):
    def save(page, label):
        with page.expect_download() as download:
            press(page, label)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    return save


def test_the_saved_record_verifies_and_the_saved_case_passes(own_api, visit, saved, run):
    page = ask(visit(own_api), JOIN, "I am 30 years old.")
    press(page, "No")
    expect(verdict(page)).to_have_text("No")
    assert run("verify", saved(page, "Decision record")).status == 0
    case = saved(page, "Test case")
    assert json.loads(case.read_text())["expected"] == "no"
    assert run("eval", "cases", case).status == 0


def test_an_open_question_shows_passages_without_their_markup(api, visit):
    page = ask(visit(api), "How do I join the rowing club?")
    expect(verdict(page)).to_have_text("Nothing was decided")
    expect(
        page.locator(".passage").filter(has_text="Membership 🏅 · 🎉 You can join")
    ).to_be_visible()
    expect(page.get_by_role("region", name="Save")).to_have_count(0)
