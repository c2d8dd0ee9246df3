"""One turn: run the queries on what is known, and say what follows."""

from collections.abc import Mapping, Sequence
from functools import partial

from nesy_rag.asking.approval import review_caveats
from nesy_rag.asking.inquiry import Inquiry, Runnable
from nesy_rag.asking.result import Result, Screened, Screening
from nesy_rag.core.answers import Answer
from nesy_rag.core.proof import Not, Step
from nesy_rag.core.results import Question, UsedFact
from nesy_rag.explain.answer import Finding, answer_text, whole_proof
from nesy_rag.explain.changes import change_text
from nesy_rag.explain.conditions import type_to_show
from nesy_rag.explain.reasons import decisive_citations
from nesy_rag.explain.steps import proof_steps
from nesy_rag.explain.values import shown
from nesy_rag.facts.values import to_json
from nesy_rag.reasoning.changes import smallest_changes
from nesy_rag.reasoning.decide import Decision, decide


def conclude(inquiry: Inquiry, answers: Mapping[str, Answer], *, negative: bool) -> Result:
    positive = inquiry.proofs(answers)
    proofs: list[Step] = [Not(proof) if negative else proof for proof in positive]
    decisions = decide(proofs, inquiry.facts, answers, inquiry.reading.either)
    findings = [
        _finding(runnable, decision, inquiry, answers)
        for runnable, decision in zip(inquiry.runnables, decisions.each, strict=True)
    ]
    proof = whole_proof(findings)
    fails = decisions.verdict == ("yes" if negative else "no")
    is_open = decisions.verdict == "more"
    return Result(
        verdict=decisions.verdict,
        answer=answer_text(findings, inquiry.facts, negative=negative),
        query=_query(inquiry.runnables, negative=negative),
        questions=_questions(decisions.questions if is_open else (), inquiry),
        unresolved=decisions.unresolved if is_open else (),
        caveats=(*inquiry.reading.caveats, *decisions.caveats, *review_caveats(inquiry)),
        changes=_changes(inquiry, answers) if fails and len(findings) == 1 else (),
        modules=tuple(inquiry.modules),
        drafts=tuple(dict.fromkeys(name for each in inquiry.runnables for name in each.drafts)),
        facts=_used(proofs, inquiry, answers),
        proof=proof,
        citations=decisive_citations(proof),
    )


def screen(inquiry: Inquiry, answers: Mapping[str, Answer]) -> Screening:
    proofs = inquiry.proofs(answers)
    decisions = decide(proofs, inquiry.facts, answers, inquiry.reading.either)
    by_verdict: dict[str, list[Screened]] = {"yes": [], "no": [], "more": []}
    for runnable, decision in zip(inquiry.runnables, decisions.each, strict=True):
        by_verdict[decision.verdict].append(
            Screened(
                outcome=runnable.goal.outcome,
                document=runnable.document,
                query=runnable.goal.query,
                questions=decision.questions,
                caveats=decision.caveats,
                drafts=runnable.drafts,
                citations=decisive_citations(_finding(runnable, decision, inquiry, answers).steps),
            )
        )
    return Screening(
        holds=tuple(by_verdict["yes"]),
        fails=tuple(by_verdict["no"]),
        open=tuple(by_verdict["more"]),
        questions=_questions(decisions.questions, inquiry),
        facts=_used(proofs, inquiry, answers),
        caveats=inquiry.reading.caveats,
    )


def _finding(
    runnable: Runnable, decision: Decision, inquiry: Inquiry, answers: Mapping[str, Answer]
) -> Finding:
    headline = runnable.goal.headline
    steps = proof_steps(decision.proof, decision, inquiry.facts, answers, inquiry.cite, headline)
    return Finding(runnable.document, decision.proof, decision, steps, headline)


def _query(runnables: Sequence[Runnable], *, negative: bool) -> str:
    queries = [runnable.goal.query for runnable in runnables]
    if negative:
        return " ; ".join(f"\\+ ({query})" for query in queries)
    return " ; ".join(queries)


def _questions(ids: Sequence[str], inquiry: Inquiry) -> tuple[Question, ...]:
    return tuple(
        Question(
            fact=fact.id,
            type=str(fact.type),
            text=fact.question,
            choices=fact.type.choices,
            citation=inquiry.cite(fact.module, fact.quotes[0]),
        )
        for fact in (inquiry.facts[each] for each in ids)
    )


def _used(
    proofs: Sequence[Step], inquiry: Inquiry, answers: Mapping[str, Answer]
) -> tuple[UsedFact, ...]:
    return tuple(
        UsedFact(
            fact=fact.id,
            value=to_json(answer.value, fact.type),
            origin=answer.origin,
            quote=answer.quote,
            question=fact.question,
            type=str(fact.type),
            shown=shown(answer.value, type_to_show(fact)),
        )
        for fact in inquiry.facts_in(proofs)
        if (answer := answers.get(fact.id))
    )


def _changes(inquiry: Inquiry, answers: Mapping[str, Answer]) -> tuple[str, ...]:
    prove = partial(inquiry.prove, inquiry.runnables[0])
    changes = smallest_changes(prove, inquiry.facts, answers, inquiry.today, inquiry.reading.either)
    return tuple(change_text(change, inquiry.facts) for change in changes)
