from lxml import html

MARKUP = "<img src=x>"


def shown(turn):
    page = html.fromstring(turn._repr_html_())
    page.find("style").drop_tree()
    return page


def test_a_result_reads_well_as_text(kb, policy):
    kb.add_text("leave.md", policy.grant)
    first = kb.ask(policy.question)
    assert repr(first).startswith("<Result more: ")
    assert repr(first).endswith(", asks 'How old are you?'>")
    last = first.reply(30)
    assert repr(last) == "<Result yes: 'Yes. You can take study leave.'>"
    assert str(last) == last.answer
    steering = last.model_copy(update={"answer": "\x1b[2J"})
    assert "\x1b" not in f"{steering} {steering!r}"


def test_a_result_says_its_verdict_once_and_whether_it_rests_on_drafts(kb, policy):
    kb.add_text("leave.md", policy.grant)
    page = shown(kb.ask(policy.question).reply(30))
    assert list(page.find_class("verdict")[0].itertext()) == ["Yes", "You can take study leave."]
    assert "draft" in page.text_content()
    assert {"tex2jax_ignore", "mathjax_ignore"} <= set(page.classes)
    kb.approve("leave.md", by="the owner")
    assert "draft" not in shown(kb.ask(policy.question).reply(30)).text_content()


def test_a_screening_shows_each_outcome_with_its_reasons(kb, policy):
    kb.add_text("leave.md", policy.grant)
    first = kb.screen()
    assert repr(first) == "<Screening holds [], fails [], 1 open, asks 'How old are you?'>"
    assert shown(first).xpath("//h3/text()") == ["Still open (1)", "Still to answer"]
    assert shown(first).xpath("//details/div/text()") == ["How old are you?"]
    last = first.reply(20)
    assert str(last) == "<Screening holds [], fails ['You can take study leave'], 0 open>"
    assert shown(last).xpath("//h3/text()") == ["Fails (1)", "What is known"]
    assert "at least 21" in shown(last).xpath("string(//details)")
    assert "no outcome" in shown(kb.screen(passages=[])).text_content()


def test_text_stays_text_in_a_screening(kb, policy):
    screening = kb.screen(passages=[{"id": "a", "text": policy.text}], scenario="I am 30.")

    def marked(model, *texts, **others):
        return model.model_copy(update=dict.fromkeys(texts, MARKUP) | others)

    spoiled = marked(
        screening,
        open=(marked(screening.open[0], "outcome", "document", caveats=(MARKUP,)),),
        questions=(marked(screening.questions[0], "text"),),
        facts=(marked(screening.facts[0], "question", "shown", "quote"),),
        caveats=(MARKUP,),
    )
    assert shown(spoiled).xpath("//img") == []
    assert shown(spoiled).text_content().count(MARKUP) == 9
