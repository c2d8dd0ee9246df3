import pytest

from nesy_rag.prolog.cites import Cite
from nesy_rag.prolog.quotes import resolve


def placed(chunks, *words):
    return resolve([Cite(place, own, supports=0) for place, own in enumerate(words)], chunks)


@pytest.mark.parametrize(
    ("words", "source", "found"),
    [
        ("at least 12 months", "for at least\n  12 months.", "at least\n  12 months"),
        ('your child\'s "home"', "in your child’s “home”", "your child’s “home”"),
        ("must be 18", "You **must** be _18_.", "must** be _18"),
        ("the form today", "Send [the form](a/(b).pdf) today", "the form](a/(b).pdf) today"),
        ("ages 16-24 only", "> ages 16–24\n> only", "ages 16–24\n> only"),
        ("**must** be", "You must be", "must be"),
        ("at least 1", "at least 12", None),
        ("may not", "You may, or not", None),
        ("**", "a b", None),
    ],
)
def test_a_quote_is_an_exact_slice_of_the_source(words, source, found):
    [quote] = placed([source], words)
    assert (quote and quote.text) == (quote and source[quote.start : quote.end]) == found


def test_a_whole_word_is_preferred_to_part_of_one():
    assert placed(["A nonresident is no resident."], "resident")[0].start == 20


def test_the_fewest_and_earliest_chunks_are_chosen():
    chunks = ["Be over 18.", "Loans. Be over 18.", "Loans. Be over 18."]
    assert [quote.chunk for quote in placed(chunks, "Be over 18", "Loans")] == [1, 1]


def test_a_repeated_quote_goes_with_the_others_of_its_clause():
    source = "Grants: be over 18, and live in the town. Loans: be over 18."
    cites = [Cite(0, "Grants", 1), Cite(2, "be over 18", 4), Cite(3, "Loans", 4)]
    assert resolve(cites, [source])[1].start == source.rindex("be over 18")
