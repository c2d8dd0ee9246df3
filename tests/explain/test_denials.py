import pytest

from nesy_rag.explain.denials import denied


@pytest.mark.parametrize(
    ("outcome", "denial"),
    [
        ("You must wear a badge", "You do not have to wear a badge"),
        ("A season ticket can be refunded", "A season ticket cannot be refunded"),
        ("People who can swim are admitted", None),
        ("Refunds cancel the booking", None),
    ],
)
def test_only_the_main_verb_is_denied(outcome, denial):
    assert denied(outcome) == denial
