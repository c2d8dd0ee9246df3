import pytest

from nesy_rag.retrieval.polarity import is_negative

CAN = "You can join the chess club"
MUST = "You must pay the entry fee"
EXEMPT = "You are exempt from the entry fee"
APPROVAL = "You need your manager's approval to buy software"

NEGATIVE = [
    ("Do I fail to qualify?", CAN),
    ("Could I be barred from the chess club?", CAN),
    ("Is my income too high for the chess club?", CAN),
    ("Can they deny me a place?", CAN),
    ("Do the rules forbid joining twice?", CAN),
    ("Do I have to pay for meals?", "You can get free meals"),
    ("Is my room taxable?", "You are exempt from tax"),
    ("Am I barred from joining the chess club?", CAN),
    ("Am I ineligible for the chess club?", CAN),
    ("Am I not eligible for the chess club?", CAN),
    ("Are contractors excluded from the chess club?", CAN),
    ("Is my son ruled out?", CAN),
    ("Am I too old to join the chess club?", CAN),
    ("Will I be turned down?", CAN),
    ("Is it illegal for me to join?", CAN),
    ("Is it true that I can't join the chess club?", CAN),
    ("Does my age disqualify me?", CAN),
    ("Does my age make me ineligible?", CAN),
    ("Does not living here keep my son out of the chess club?", CAN),
    ("Would a fine stop me from joining?", CAN),
    ("Does working nights rule me out?", CAN),
    ("I'm not a member. Am I prohibited from joining?", CAN),
    ("I wonder if I am banned from the chess club.", CAN),
    ("Am I no longer allowed to join?", CAN),
    ("Can I join the chess club?", "You are barred from the chess club"),
    ("Can I smoke here?", "You must not smoke here"),
    ("Am I exempt from the entry fee?", MUST),
    ("Are my tips non-taxable?", "Tips are taxable"),
    ("Can I avoid a fine?", "You can be fined"),
    ("Would I be breaking the law if I export it?", "You can export it"),
    ("Can I skip the entry fee?", MUST),
    ("Can I avoid paying the entry fee?", MUST),
    ("Is the entry fee waived for me?", MUST),
    ("Is entry free?", MUST),
    ("Can I get an exemption from the entry fee?", MUST),
    ("Is the training optional?", "You have to attend the training"),
    ("Do I have to pay the entry fee?", EXEMPT),
    ("Will I be charged the entry fee?", EXEMPT),
    ("Do I need a permit?", "You do not need a permit"),
    ("Do I have to pay the entry fee?", "You don't have to pay the entry fee"),
    ("Can I buy software without approval?", APPROVAL),
    ("Can I buy software without asking first?", APPROVAL),
    ("Can I fish without a permit?", "You need a permit"),
    ("Do I need permission to buy a book?", "You can buy a book without approval"),
    ("Will I lose my unused days?", "You can carry over your unused days"),
    ("Can I keep my unused days?", "You lose your unused days"),
    ("Will I keep my locker?", "Your locker is taken away"),
    ("Will my membership continue?", "It ends"),
    ("Will my bonus be counted?", "Bonuses are ignored"),
    ("Is a second copy free?", "Copies are charged"),
    ("Do I have to pay the entry fee?", "There is no entry fee"),
    ("Do I owe a fine?", "No fine is due"),
    ("Do I need a permit for a kayak?", "A kayak needs no permit"),
    ("Is my voucher valid?", "Vouchers expire"),
    ("Will I have to pay my arrears?", "Arrears are written off"),
    ("Can I stop paying dues?", "You must pay dues"),
]
POSITIVE = [
    ("Will my entry be refused?", "Your entry is thrown out"),
    ("Does my niece qualify for the chess club?", "You are eligible for the chess club"),
    ("Will my membership end?", "It lapses"),
    ("Can I bring guests?", "No more than two guests can come"),
    ("Am I eligible as someone unable to walk?", CAN),
    ("Can people unable to walk join?", CAN),
    ("Can I join to stop me from getting bored?", CAN),
    ("Is the course free?", "We will pay for the course"),
    ("Can I get free advice?", "You can take paid advice"),
    ("Do I have to apply for the fee waiver?", "You can get a fee waiver"),
    ("Can I join the chess club?", CAN),
    ("Can't I join the chess club?", CAN),
    ("Can I not join the chess club?", CAN),
    ("Aren't I eligible for the chess club?", CAN),
    ("Can I join if I am not a resident?", CAN),
    ("Am I eligible even though I was banned once?", CAN),
    ("I was refused last year. Can I join now?", CAN),
    ("I don't live here, can I join?", CAN),
    ("Are people not living here eligible?", CAN),
    ("Can I join without a sponsor?", CAN),
    ("Do I have to join the chess club?", CAN),
    ("Can I import banned goods?", "You can import goods"),
    ("Can I appeal a denied claim?", "You can appeal"),
    ("Can I stop my payments?", "You can suspend payments"),
    ("Can I keep my laptop from work?", "You can take a laptop"),
    ("Can I get the help I need?", "You can get free help"),
    ("Can I get free meals?", "You can get meals"),
    ("Am I barred from the chess club?", "You are banned from the chess club"),
    ("Do I have to pay the entry fee?", MUST),
    ("Don't I have to pay the entry fee?", MUST),
    ("Am I exempt from the entry fee?", EXEMPT),
    ("Can I get the entry fee exemption?", EXEMPT),
    ("Is my ticket free of the entry fee?", EXEMPT),
    ("Am I exempt from the fee?", "You do not have to pay the fee"),
    ("Can I get my rates frozen?", "You can get the Rates Exemption"),
    ("Do I need to apply for the exemption?", "You must apply for the exemption"),
    ("Can I get the exemption?", "You must apply for the exemption"),
    ("Do I need approval to buy software?", APPROVAL),
    ("Can I take leave without pay?", "You need approval for leave without pay"),
    ("Can I buy a book without approval?", "You can buy a book without approval"),
    ("Will I lose my unused days?", "You lose your unused days"),
    ("Can I get a new card for my lost one?", "You can get a new card"),
    ("Will I lose my grant?", "Your grant can be stopped"),
    ("在宅勤務はできますか", "在宅勤務ができる"),
]


def test_plain_words_of_permission_need_no_model():
    assert not is_negative("Can my niece join the chess club?", CAN, entailment=None)


@pytest.mark.parametrize(("question", "outcome"), NEGATIVE)
def test_a_yes_to_the_question_denies_the_outcome(question, outcome, entailment):
    assert is_negative(question, outcome, entailment)


@pytest.mark.parametrize(("question", "outcome"), POSITIVE)
def test_a_yes_to_the_question_affirms_the_outcome(question, outcome, entailment):
    assert not is_negative(question, outcome, entailment)
