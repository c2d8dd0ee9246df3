"""Passages, and what a model might write for them."""

from nesy_rag.synthesis.compiler import Assignment

OUTCOME = "You can borrow a bicycle"
LOAN = "Members aged 16 or over can borrow a bicycle."
LOAN_MODULE = f"""\
% cites: "Members"
:- dynamic_fact(is_member, bool, "Are you a member?").
% cites: "aged 16 or over"
:- dynamic_fact(your_age, age, "How old are you?").
:- claim(can_borrow, grants, "{OUTCOME}").
% cites: "can borrow a bicycle"
can_borrow :- is_member(true), your_age(Age), Age >= 16.
"""
FINES = "Anyone with an unpaid fine cannot borrow one."
FINES_MODULE = f"""\
% cites: "an unpaid fine"
:- dynamic_fact(has_fine, bool, "Do you have an unpaid fine?").
:- claim(barred_by_fine, excludes, "{OUTCOME}").
% cites: "cannot borrow one"
barred_by_fine :- has_fine(true).
"""
JAPANESE = (
    "## 第3条　自転車の貸出\n\n1. 会員は、満16歳以上の場合に限り、自転車を借りることができる。"
)
JAPANESE_MODULE = """\
% cites: "満16歳以上の場合に限り"
:- dynamic_fact(your_age, age, "あなたは何歳ですか？").
:- claim(can_borrow, grants, "自転車を借りることができる").
% cites: "自転車を借りることができる"
can_borrow :- your_age(Age), Age >= 16.
"""
MODULES = {LOAN: LOAN_MODULE, FINES: FINES_MODULE, JAPANESE: JAPANESE_MODULE}


def assignments(*texts, source="club.md"):
    return [Assignment(f"club_{n}", source, text, ("Bicycles",)) for n, text in enumerate(texts)]


def good_reply(request):
    """A passage that is not above holds no rule."""
    return {"prolog": MODULES.get(request.fenced("passage"), "")}
