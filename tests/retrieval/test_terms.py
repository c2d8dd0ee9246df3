import pytest

from nesy_rag.language.terms import terms_of
from nesy_rag.retrieval.names import acronyms_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Can't I cancel my bookings?", "cancelled booking"),
        ("the children’s programme", "child program"),
        ("U.S. citizens", "US citizen"),
        ("$1,200", "1200"),
        ("three-day passes", "3 day pass"),
        ("Café", "cafe"),
        ("ＶＰＮ", "vpn"),
        ("会議室を予約できますか", "会議室の予約"),
    ],
)
def test_ways_to_write_one_thing_have_the_same_terms(one, other):
    assert terms_of(one) == terms_of(other) != ()


def test_function_words_are_no_terms_unless_they_are_acronyms():
    assert terms_of("Who will tell us if it is?") == ("tell",)
    assert terms_of("IT in the US") == ("it", "us")


def test_a_script_without_spaces_gives_pairs_of_signs():
    assert terms_of("会議室でVPNをテスト") == ("会議", "議室", "vpn", "テス", "スト")


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("Ask about our time off in lieu (TOIL).", "TOIL", "time off in lieu"),
        ("See the Tenant Hardship Relief Fund.", "THRF", "tenant hardship relief fund"),
        ("We do continuous monitoring (ConMon).", "ConMon", "continuous monitoring"),
    ],
)
def test_an_acronym_stands_for_the_name_that_spells_it(text, short, long):
    assert acronyms_of(text, [])[terms_of(short)[0]] == terms_of(long)


def test_a_bracket_that_spells_nothing_is_no_acronym():
    assert acronyms_of("Prices are in dollars (USD).", []) == {}
