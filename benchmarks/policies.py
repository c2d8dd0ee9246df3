"""Score cases that have an `expected` verdict and a `source` document against a store.

With --talk FILE it holds conversations: each run adds every case's open questions to FILE, and
someone who sees only the stories fills in each `answer` before the next run.
"""

import json
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import typer

from nesy_rag import KnowledgeBase, Result, UnclearValueError

Talk = dict[str, Any]


def conversation(result: Result, talk: Talk) -> tuple[Result, int]:
    """The result after the answers given so far, and how many questions that took."""
    answers, asked = talk["answers"], 0
    while result.questions:
        # All are put to the person at once, but an answer counts only when its turn comes.
        answer, *_ = [answers.setdefault(f"{q.text} [{q.type}]", None) for q in result.questions]
        if answer is None:
            break
        try:
            result = result.reply(answer)
        except UnclearValueError:
            result = result.reply(None)
        asked += 1
    return result, asked


def main(cases: Path, kb: Path, talk: Path | None = None) -> None:
    base = KnowledgeBase(kb)
    talks = json.loads(talk.read_text()) if talk and talk.exists() else {}
    count: Counter[str] = Counter()
    lengths = []
    for case in map(json.loads, cases.read_bytes().splitlines()):
        result = base.answer(case)
        if talk:
            told = {key: case.get(key) for key in ("question", "scenario", "as_of")}
            result, asked = conversation(
                result, talks.setdefault(case["id"], told | {"answers": {}})
            )
            lengths.append(asked)
            count["unanswered"] += bool(result.questions)
        is_right = result.verdict == case["expected"]
        count.update(cases=1, right=is_right)
        if result.verdict in ("yes", "no"):
            count.update(decided=1, rightly_decided=is_right)
        if case.get("source"):
            first = result.citations[0].document if result.proof else ""
            count.update(sourced=1, cited=first.endswith(case["source"]))

    for name, part, whole in (
        ("verdicts right", "right", "cases"),
        ("yes and no verdicts right", "rightly_decided", "decided"),
        ("deciding document cited first", "cited", "sourced"),
    ):
        print(f"{name}: {count[part]}/{count[whole]} = {count[part] / max(count[whole], 1):.1%}")
    if talk:
        talk.write_text(json.dumps(talks, indent=1, ensure_ascii=False))
        print(f"median questions: {median(lengths)}; waiting for an answer: {count['unanswered']}")


if __name__ == "__main__":
    typer.run(main)
