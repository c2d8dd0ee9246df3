from playwright.sync_api import expect

from nesy_rag.server import Access

LOCKERS = "# Lockers 🔐\n\nYou can rent a locker if you are over 21. The lockers are blue.\n"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_files_go_into_a_new_store_and_come_out_again(kb, serve, visit):
    page = visit(serve(kb))
    page.get_by_role("link", name="Add some in the library").click()
    expect(page.get_by_role("heading", name="No documents yet")).to_be_visible()
    page.evaluate(DROP, ["lockers #1 100%.md", LOCKERS])
    expect(page.locator("#uploads")).to_contain_text("Added: 1 passage")
    expect(page.locator(".prose .rule")).to_contain_text(
        "You can rent a locker if you are over 21."
    )
    expect(page.locator(".prose .rule")).to_contain_text("Became a rule")
    expect(page.locator(".prose .none")).to_have_text("The lockers are blue.")

    broken = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": b"no PDF"}
    page.get_by_label("Add documents").set_input_files(broken)
    expect(page.locator("#uploads .failure")).to_contain_text("Cannot read scan.pdf")
    page.reload()
    press(page, "Remove")
    expect(page.get_by_role("heading", name="No documents yet")).to_be_visible()


def test_an_owner_edits_and_approves_and_the_open_answer_follows(own_api, visit):
    page = visit(own_api)
    page.get_by_label("Story").fill("I am 18 years old.")
    page.get_by_label("Question").fill("Can I join the rowing club?")
    press(page, "Ask")
    page.get_by_role("link", name="Review them").click()
    sheet = page.locator("#module-membership")
    sheet.get_by_role("button", name="Can you swim?").click()
    expect(sheet.locator("mark")).to_have_text("can swim")

    press(sheet, "Edit")
    prolog = sheet.get_by_role("textbox").input_value()
    sheet.get_by_role("textbox").fill(prolog.replace('"can swim"', '"can fly"'))
    press(sheet, "Check and save")
    expect(sheet.locator(".lines .wrong").first).to_contain_text("can fly")
    expect(sheet.locator(".findings")).to_contain_text("Line 8")
    sheet.get_by_role("textbox").fill(prolog.replace(">= 18", "> 18"))
    press(sheet, "Check and save")
    press(sheet, "Approve")
    page.get_by_label("Your name").fill("Committee")
    page.keyboard.press("Enter")
    expect(sheet).to_contain_text("Approved by Committee")

    page.get_by_role("link", name="Ask").click()
    expect(page.locator(".verdict h2")).to_have_text("No")
    expect(page.locator(".verdict")).to_contain_text("Rests only on approved rules")


def test_an_edit_whose_passage_changed_is_shown_for_review(own_api, kb, visit):
    kb.add_text("club.md", kb.text("club.md").replace("18 or older", "16 or older"))
    page = visit(own_api, "#library")
    review = page.get_by_role("article", name="To review: membership")
    expect(review.locator(".versions > *")).to_contain_text(["18 or older", "16 or older"])
    press(review, "Dismiss")
    expect(review).to_have_count(0)


def test_a_token_to_ask_signs_in_and_offers_no_changes(club, serve, visit):
    page = visit(serve(club, Access("token-that-may-ask")), "#library")
    page.get_by_label("Access token").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_text("the token is wrong")).to_be_visible()
    page.get_by_label("Access token").fill("token-that-may-ask")
    press(page, "Sign in")
    expect(page.get_by_role("article")).to_have_count(3)
    for change in ("Edit", "Approve", "Remove"):
        expect(page.get_by_role("button", name=change)).to_have_count(0)
