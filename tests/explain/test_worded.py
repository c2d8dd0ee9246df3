import pytest
from fake_chat import MODELS, FakeChat

from nesy_rag.core.errors import ModelError
from nesy_rag.core.results import Citation, ProofStep
from nesy_rag.explain.worded import worded_answer

PROOF = ProofStep(
    text="You can borrow a bicycle",
    status="fails",
    steps=(
        ProofStep(
            text="15 is not at least 16",
            status="fails",
            citation=Citation(document="club.md", quote="aged 16\nor over", start=8, end=23),
        ),
        ProofStep(text="Are you a member?", status="open", needed=False),
    ),
)
REASONS = {"reasons": "No one under 16 can borrow,\nand you are 15."}


@pytest.mark.parametrize("model", MODELS)
def test_the_model_words_the_proof_under_our_verdict(model):
    fake = FakeChat(REASONS)
    answer = worded_answer(fake.chat(model), "Can I?", "no", PROOF, caveats=["The list is open."])
    assert answer == "No.\nNo one under 16 can borrow, and you are 15."
    (request,) = fake.requests
    assert request.fenced("proof").splitlines() == [
        "[fails] You can borrow a bicycle",
        "  [fails] 15 is not at least 16 (club.md: “aged 16 or over”)",
    ]
    assert request.fenced("caveats") == "The list is open."


@pytest.mark.parametrize(
    "reply", [{"reasons": "**Yes**, you can."}, {"reasons": " "}, REASONS | {"verdict": "yes"}]
)
def test_a_verdict_of_the_models_own_is_refused(reply):
    assert worded_answer(FakeChat(reply, REASONS).chat(), "Can I?", "no", PROOF).endswith("15.")
    with pytest.raises(ModelError, match="invalid reply"):
        worded_answer(FakeChat(reply).chat(), "Can I?", "no", PROOF)


def test_without_a_proof_there_is_no_call():
    fake = FakeChat(REASONS)
    assert (worded_answer(fake.chat(), "Can I?", "irrelevant", None), fake.requests) == (None, [])
