from dataclasses import replace

import pytest

from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import top_claims
from nesy_rag.retrieval.compose import compose
from nesy_rag.retrieval.relevance import relevant_chunks
from nesy_rag.retrieval.search import Hit

CABIN = """# Club cabin
rent grants: You can rent the cabin
member requires: You can rent the cabin
clean grants: You must clean the cabin
pets grants: You can bring a dog to the cabin
## Arrears
owes excludes: You can rent the cabin
"""


@pytest.fixture
def composed(embedder, entailment):
    def of(question, *documents, k=10):
        asked = Asked(question)
        hits = [Hit(document, chunk) for document in documents for chunk in document.chunks]
        relevant = relevant_chunks(asked, hits, embedder)
        assert relevant
        ranked = top_claims(asked, relevant, k, embedder)
        assert len(ranked) <= k
        return compose(asked, ranked, entailment)

    return of


def names(composed):
    return [{claim.name for claim in outcome.claims} for outcome in composed.outcomes]


@pytest.mark.parametrize(
    ("question", "claims", "negative"),
    [
        ("Can I rent the cabin?", {"rent", "member", "owes"}, False),
        ("Am I barred from renting the cabin?", {"rent", "member", "owes"}, True),
        ("Do I have to clean the cabin?", {"clean"}, False),
        ("Can I skip cleaning the cabin?", {"clean"}, True),
        ("Are pets allowed in the cabin?", {"pets"}, False),
    ],
)
@pytest.mark.parametrize("k", [1, 10])
def test_the_outcome_asked_about_comes_whole(composed, indexed, question, claims, negative, k):
    result = composed(question, indexed(CABIN), k=k)
    assert (names(result), result.negative) == ([claims], negative)


def test_a_rule_goes_before_a_bare_statement(composed, indexed):
    text = "# Lockers\na grants!: Lockers are in the hall\nb grants: You can rent a locker"
    assert names(composed("Can I have a locker?", indexed(text))) == [{"b"}]


def test_exclusions_alone_give_way_to_the_grant_that_they_bind(composed, indexed):
    text = "# Racing\na excludes: You can race\nb grants: You can race in club regattas"
    assert names(composed("Can I race?", indexed(text))) == [{"a", "b"}]


def test_a_passage_with_no_claim_composes_nothing(composed, indexed):
    assert composed("Can I rent the cabin?", indexed("# Cabin\nThe cabin is red.")) is None


def test_two_documents_on_one_named_outcome_both_decide(composed, indexed):
    old = indexed("# Sabbaticals\nold grants: You can take a sabbatical", "old.md")
    new = indexed("# Staff guide\nnew grants: Staff are eligible for a sabbatical", "new.md")
    assert sorted(map(min, names(composed("Can I take a sabbatical?", old, new)))) == ["new", "old"]


@pytest.mark.parametrize("outcome", ["You can get this loan", "You can get a loan", "You qualify"])
def test_outcomes_that_name_nothing_are_not_one(composed, indexed, outcome):
    boat = indexed(f"# Boat loan\nboat grants: {outcome}", "boat.md")
    car = indexed(f"# Car loan\ncar grants: {outcome}", "car.md")
    assert names(composed("Can I get the boat loan?", car, boat)) == [{"boat"}]


def test_naming_the_owner_leaves_another_owners_rule_out(composed, indexed):
    ours = indexed("# Norvik handbook\nours grants: You can take a sabbatical", "norvik.md")
    theirs = indexed("# Pelham handbook\ntheirs grants: You can take a sabbatical", "pelham.md")
    assert names(composed("Can I take a sabbatical at Norvik?", theirs, ours)) == [{"ours"}]


def test_a_japanese_question_reaches_its_claim(composed, indexed):
    text = """# 会員規約
## 第3条 自転車
a grants: 自転車を借りることができる
## 第4条 会議室
b grants: 会議室を予約することができる
"""
    assert names(composed("会議室は予約できますか？", indexed(text))) == [{"b"}]
    assert names(composed("自転車を借りられますか？", indexed(text))) == [{"a"}]


def test_a_heading_can_say_which_thing_is_meant(composed, indexed):
    one = indexed("# Boat loans\none grants: You can get a loan", "one.md")
    two = indexed("# Guide\n## Boat loans\ntwo grants: You are eligible", "two.md")
    assert sorted(map(min, names(composed("Can I get a boat loan?", one, two)))) == ["one", "two"]


RENEWAL = """# Permits
web grants: You can renew your permit online
post grants: You can renew your permit by post
appeal grants: You can appeal a refusal to renew your permit
"""


@pytest.mark.parametrize(
    ("question", "claims"),
    [("Can I renew my permit?", {"web", "post"}), ("Can I renew my permit online?", {"web"})],
)
def test_any_way_will_do_unless_one_is_asked_for(composed, indexed, question, claims):
    assert names(composed(question, indexed(RENEWAL))) == [claims]


def test_a_restriction_on_what_the_question_names_joins(composed, indexed):
    text = """# Vans
van grants: You can hire a van overnight
abroad excludes: You can take a van abroad"""
    assert names(composed("Can I hire a van overnight?", indexed(text))) == [{"van"}]
    both = composed("Can I hire a van overnight and take it abroad?", indexed(text))
    assert names(both) == [{"van", "abroad"}]


def test_a_name_that_is_only_a_condition_is_not_what_is_decided(embedder, entailment, indexed):
    document = indexed("# Fuel grant\nYou qualify if you get ZEB.\n\na grants: You qualify")
    asked = Asked("Can I get ZEB?")
    hits = [Hit(document, chunk) for chunk in document.chunks]
    assert compose(asked, top_claims(asked, hits, 10, embedder), entailment) is None


@pytest.mark.parametrize(
    ("question", "claim", "decides"),
    [
        ("Do I have to pay the berth fee?", "a excludes!: The berth fee is refundable", False),
        ("Am I eligible?", "a grants!: Free advice is available", False),
        ("Is the berth fee refundable?", "a excludes!: The berth fee is refundable", True),
        ("Do I have to pay the berth fee?", "a grants: You are exempt", True),
    ],
)
def test_a_remark_in_a_passage_decides_only_what_it_says(
    composed, indexed, question, claim, decides
):
    passage = replace(indexed(f"# Berth fee\n{claim}"), is_passage=True)
    assert bool(composed(question, passage)) == decides
