from leave import BICYCLE, ELIGIBLE, HANDBOOK, MODULE, QUESTION

GRANT = "You can borrow a **bicycle** if you own a helmet."
EXCLUSION = "Visitors cannot borrow a bicycle."


def test_passages_need_no_add_and_citations_echo_id_and_metadata(kb):
    passages = [
        {"id": "pets", "text": "You can bring a dog if it is trained."},
        {"id": "bikes", "text": GRANT, "metadata": {"page": 4}},
        {"id": "blank", "text": " "},
    ]
    result = kb.ask(BICYCLE, passages=passages).reply(True)
    assert result.verdict == "yes"
    for citation in result.citations:
        assert (citation.document, citation.metadata) == ("bikes", {"page": 4})
        assert GRANT[citation.start : citation.end] == citation.quote
    assert kb.documents() == []


def test_only_the_passages_are_used_and_they_are_never_searched_later(kb, handbook):
    passages = [{"id": "pets", "text": "You can bring a dog if it is trained."}]
    assert kb.ask(QUESTION, passages=passages).verdict == "irrelevant"
    assert kb.ask(QUESTION, passages=[]).verdict == "irrelevant"
    assert kb.ask("Can I bring a dog?").verdict == "irrelevant"


def test_passages_are_cached_by_text_and_never_by_id(kb):
    def asked(id, text):
        result = kb.ask(BICYCLE, passages=[{"id": id, "text": text}])
        return result.questions[0].text, result.questions[0].citation.document

    assert asked("1", GRANT) == ("Do you own a helmet?", "1")
    assert asked("1", GRANT.replace("helmet", "lamp")) == ("Do you own a lamp?", "1")
    assert asked("2", GRANT) == ("Do you own a helmet?", "2")


def test_passages_of_one_document_decide_together(kb):
    passages = [
        {"id": "a", "text": GRANT, "document": "guide"},
        {"id": "b", "text": EXCLUSION, "document": "guide"},
        {"id": "c", "text": EXCLUSION, "document": "guide"},
    ]
    start = kb.ask(BICYCLE, passages=passages)
    result = start.reply({question.fact: True for question in start.questions})
    assert result.verdict == "no"
    assert result.citations[0].document == "b"


def test_edits_and_approvals_of_a_stored_document_apply_to_its_passages(kb, own_module):
    kb.approve("parental_leave", by="Ada")
    body = HANDBOOK[HANDBOOK.index("You can take") : HANDBOOK.index("## Bicycles")]
    result = kb.ask(QUESTION, facts=ELIGIBLE, passages=[{"id": "p", "text": body}])
    assert (result.verdict, result.modules, result.drafts) == ("yes", ("parental_leave",), ())
    assert all(body[each.start : each.end] == each.quote for each in result.citations)


def test_a_passage_s_own_module_can_be_edited(kb):
    passages = [{"id": "p", "text": GRANT}]
    (module,) = kb.ask(BICYCLE, passages=passages).modules
    kb.edit(module, kb.module_text(module).replace("Do you own", "Have you"))
    assert kb.ask(BICYCLE, passages=passages).questions[0].text == "Have you a helmet?"


def test_a_passage_that_keeps_its_byte_order_mark_gets_the_owner_s_rules(kb, folder):
    text = HANDBOOK.partition("\n\n")[2]
    (folder / "leave.md").write_text(text)
    (folder / "leave.pl").write_text(MODULE)
    kb.add("leave.md", "leave.pl")
    marked = f"\ufeff{text}"
    result = kb.ask(QUESTION, passages=[{"id": "a", "text": marked}], facts=ELIGIBLE)
    assert (result.verdict, result.modules) == ("yes", ("parental_leave",))
    assert all(marked[each.start : each.end] == each.quote for each in result.citations)


def test_a_passage_on_the_topic_with_no_rule_is_put_to_the_person(kb):
    text = "The bicycle loan shed has a blue door."
    result = kb.ask("Can I use the bicycle loan shed?", passages=[{"id": "a", "text": text}])
    assert result.verdict == "more"
    assert [text[:-1] in question.text for question in result.questions] == [True]


def test_a_bare_list_in_a_passage_is_taken_for_its_conditions(kb):
    text = "## Bicycle loans\n\n- bring a helmet\n- sign the register"
    result = kb.ask("Can I get a bicycle loan?", passages=[{"id": "a", "text": text}])
    assert len(result.questions) == 2
    assert result.reply(False).verdict == "no"


def test_a_passage_with_no_rule_gives_way_to_one_that_has_a_rule(kb):
    passages = [
        {"id": "a", "text": "# Borrow a bicycle\n\nThe bicycle shed is blue.", "document": "guide"},
        {"id": "b", "text": "To qualify, you must own a helmet.", "document": "guide"},
    ]
    result = kb.ask("Am I eligible to borrow a bicycle?", passages=passages)
    assert [question.text for question in result.questions] == ["Do you own a helmet?"]


def test_an_introduction_gives_way_to_another_document_s_rule(kb):
    passages = [
        {"id": "a", "text": "# Borrow a bicycle\n\nThe bicycle shed is blue."},
        {"id": "b", "text": GRANT},
    ]
    result = kb.ask(BICYCLE, passages=passages)
    assert [question.text for question in result.questions] == ["Do you own a helmet?"]


def test_the_answer_names_the_outcome_that_a_neighbouring_rule_overrides(kb):
    text = "You must pay the mooring fee if you own a boat. Moorings are free if you are a pilot."
    start = kb.ask("Do I have to pay the mooring fee?", passages=[{"id": "a", "text": text}])
    result = start.reply({each.fact: "pilot" not in each.text for each in start.questions})
    assert len(start.questions) == 2
    assert result.answer.startswith("Yes. You must pay the mooring fee.")
