import json
from xml.etree import ElementTree

import pytest
from fake_chat import FakeChat

from nesy_rag.evaluation.sharc.rows import Row, case_of
from nesy_rag.evaluation.sharc.scoring import Scored, report_on

BICYCLE = "You can borrow a bicycle if you own a helmet."
OTHERS = ["You can bring a dog if it is trained.", "You can rent a kayak if you can swim."]
HELMET = "Do you own a helmet?"


def row(id, answer, snippet=BICYCLE, question="Can I borrow a bicycle?", **rest):
    return {"utterance_id": id, "snippet": snippet, "question": question, "answer": answer, **rest}


ROWS = [
    row("1", "Yes", history=[{"follow_up_question": HELMET, "follow_up_answer": "Yes"}]),
    row("2", "No", evidence=[{"followup_question": HELMET, "followup_answer": "No"}]),
    row("3", HELMET),
    row("4", "Irrelevant", OTHERS[0], "Can I deduct mortgage interest from my taxes?"),
    row("5", "Can you swim?", OTHERS[1], "Can I rent a kayak?"),
]


@pytest.fixture
def sharc(run, folder):
    (folder / "rows.json").write_text(json.dumps(ROWS))
    return lambda *options: run("eval", "sharc", "rows.json", "--out", "out", "--json", *options)


def test_only_the_paper_s_setting_sees_the_evidence(sharc, folder):
    assert sharc("--setting", "paper").json["micro_accuracy"]["value"] == 1
    report = sharc().json
    assert (report["micro_accuracy"]["value"], report["macro_accuracy"]["value"]) == (0.8, 0.75)
    assert report["bleu_4"] == pytest.approx(100)
    wrong = json.loads((folder / "out/wrong.jsonl").read_text())
    assert (wrong["id"], wrong["predicted"]) == ("2", "more")
    assert wrong["details"]["result"]["proof"]
    assert "helmet" in "".join(wrong["details"]["modules"].values())
    assert ElementTree.parse(folder / "out/confusion.svg").getroot().tag.endswith("svg")


def test_a_run_resumes_but_not_as_another_run(sharc, folder):
    sharc("--limit", "2")
    log = folder / "out/rows.jsonl"
    first = log.read_text()
    log.write_text(first + '{"id": "half a li')
    assert sharc("--resume").json["rows"] == 5
    assert log.read_text().startswith(first)
    assert len(log.read_text().splitlines()) == 5
    assert "another run" in sharc("--resume", "--seed", "1").err


def test_a_row_s_passage_stands_anywhere_among_two_others():
    snippets = [BICYCLE, *OTHERS, "A fourth."]
    places = set()
    for seed in range(20):
        texts = [p.text for p in case_of(Row(**ROWS[0]), snippets, "paper", seed).passages]
        assert len(set(texts)) == 3
        places.add(texts.index(BICYCLE))
    assert places == {0, 1, 2}


def test_the_interval_widens_when_rows_share_passages():
    def width(passages):
        rows = [
            Scored(
                id=str(n), passage=str(n % passages), expected="yes", predicted=verdict, seconds=0
            )
            for n, verdict in enumerate(["yes", "more"] * 100)
        ]
        report = report_on(rows, {})
        assert (report.micro_accuracy.value, report.yes_called_more) == (0.5, 0.5)
        return report.micro_accuracy.high - report.micro_accuracy.low

    assert width(200) == pytest.approx(0.14, abs=0.02)
    assert width(10) > 0.4


def test_a_baseline_needs_a_model(sharc):
    assert "--model" in sharc("--system", "upper").err


HELMET_MODULE = f"""% cites: "own a helmet"
:- dynamic_fact(owns_helmet, bool, "{HELMET}").
:- claim(can_borrow, grants, "You can borrow a bicycle").
% cites: "You can borrow a bicycle if"
can_borrow :- owns_helmet(true).
"""


def a_model(request):
    """It knows of the helmet only what each request shows it."""
    knows = f"{HELMET} No" in request.text
    return {
        "WrittenModule": {"prolog": HELMET_MODULE},
        "Judgement": {"passages": ["P1"], "form": "yes_no", "outcomes": ["O1"], "negative": False},
        "Relevant": {"passages": ["1"]},
        "FollowUps": {"questions": [HELMET]},
        "UserAnswer": {"known": knows, "answer": "No"},
        "Classified": {"verdict": "no" if knows else "more", "follow_up_question": HELMET},
    }[request.kind]


@pytest.mark.parametrize(
    ("system", "setting", "calls", "verdict"),
    [
        ("upper", "standard", ["Classified"], "more"),
        ("upper", "paper", ["Classified"], "no"),
        ("rag", "standard", ["Relevant", "Classified"], "more"),
        ("rag", "paper", ["Relevant", "Classified", "FollowUps", "UserAnswer", "Classified"], "no"),
        ("nesy", "paper", ["WrittenModule", "Judgement", "UserAnswer"], "no"),
    ],
)
def test_each_system_makes_the_paper_s_calls(sharc, folder, system, setting, calls, verdict):
    (folder / "rows.json").write_text(json.dumps(ROWS[1:2]))
    fake = FakeChat(a_model)
    with fake.serving() as url:
        model = ("--model", "ollama:test", "--base-url", url)
        report = sharc("--system", system, "--setting", setting, *model).json
    assert [request.kind for request in fake.requests] == calls
    assert report["confusion"]["no"][verdict] == 1
