import pytest

from nesy_rag.retrieval.asked import Asked

YES_OR_NO = [
    "Can I, a guest, use the pool",
    "My question is whether I can use the pool",
    "Can I borrow a laptop?",
    "can i borrow a laptop",
    "Am I eligible?",
    "I'm 70. Can I travel free?",
    "I'm 70, can I travel free?",
    "im 70 can i travel free",
    "I have a son who is 5 can I get the grant",
    "If I resign, do I keep my bonus?",
    "When I retire, can I keep my laptop?",
    "When I retire can I keep my laptop?",
    "When travelling, may I book a taxi?",
    "As a contractor, am I covered?",
    "Hi, so can contractors take leave?",
    "I wonder if I can work from home.",
    "I'd like to know whether my son qualifies.",
    "Can you tell me if I qualify for the grant?",
    "Can I choose when I take my leave?",
    "Can't I just take the day off?",
    "What is the fuel grant? Do I qualify?",
    "Can I get the grant? If so, how much?",
    "So I can take a sabbatical, right?",
    "Eligible for the fuel grant?",
    "Is a receipt needed",
    "育児休業を取れますか？",
    "在宅勤務はできますか",
    "いつでも休暇を取れますか。",
    "我可以休年假吗",
    "¿Puedo pedir una excedencia?",
    "Kann ich Urlaub nehmen?",
    "Могу ли я взять отпуск?",
]
OPEN = [
    "What is the fuel grant?",
    "How much leave can I take?",
    "how do i apply",
    "When can I retire?",
    "Why was I refused?",
    "Who is eligible?",
    "Which expenses are covered?",
    "For how long can I stay abroad?",
    "In what cases can I get a refund?",
    "I'm 70. How much can I get?",
    "I'm 70 how much can I get",
    "I have my own car. What can I claim?",
    "If I resign, what happens to my bonus?",
    "What happens if I am late?",
    "Can you tell me how to apply?",
    "Could you explain the leave policy?",
    "Tell me about parental leave",
    "I wonder how long it takes.",
    "parental leave",
    "Parental leave?",
    "",
    "日当はいくらですか？",
    "出張旅費",
    "年假有多少天？",
    "¿Cuántos días de vacaciones tengo?",
    "Wie lange darf ich Urlaub nehmen?",
]


@pytest.mark.parametrize("question", YES_OR_NO)
def test_a_yes_or_no_question_is_not_open(question):
    assert not Asked(question).is_open


@pytest.mark.parametrize("question", OPEN)
def test_anything_else_is_open(question):
    assert Asked(question).is_open
