"""The verdict and its reasons in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from nesy_rag.core.proof import Step
from nesy_rag.core.results import ProofStep
from nesy_rag.explain.denials import denied
from nesy_rag.explain.reasons import reasons_of
from nesy_rag.explain.sources import quoted
from nesy_rag.explain.steps import STATUS, is_negative, outcome_of
from nesy_rag.explain.values import capitalised, listed
from nesy_rag.reasoning.decide import Decision, joint_verdict
from nesy_rag.reasoning.tree import Facts, claims_of

_MOST_LINES = 6


@dataclass(frozen=True, slots=True)
class Finding:
    """What one document says of the outcome."""

    document: str
    proof: Step
    decision: Decision
    steps: ProofStep
    headline: str = ""


def answer_text(findings: Sequence[Finding], facts: Facts, *, negative: bool = False) -> str:
    """A headline, then a reason a line.

    `negative` says that the proofs are of `\\+ Outcome`, as for "Am I barred from…?".
    """
    verdict = joint_verdict(finding.decision for finding in findings)
    if verdict == "conflict":
        lines = _conflict(findings)
    elif verdict == "more":
        lines = _still_open(findings, facts)
    else:
        negative = negative or is_negative(findings[0].proof)
        conclusion = _conclusion(findings, holds=(verdict == "yes") != negative)
        lines = [f"{verdict.capitalize()}. {conclusion}".strip(), *_reasons(findings)]
    return "\n".join(lines)


def whole_proof(findings: Sequence[Finding]) -> ProofStep:
    """One tree for the result, with a branch for each document where there are several."""
    if len(findings) == 1:
        return findings[0].steps
    verdict = joint_verdict(finding.decision for finding in findings)
    # Only the branches that say yes and no make a conflict.
    sides = [f for f in findings if verdict != "conflict" or f.decision.verdict != "more"]
    return ProofStep(
        text="The documents disagree" if verdict == "conflict" else "What each document says",
        status=STATUS[{"yes": True, "no": False}.get(verdict)],
        citation=sides[0].steps.citation,
        steps=tuple(
            finding.steps.model_copy(update={"text": f"{finding.document}: {finding.steps.text}"})
            for finding in sides
        ),
    )


def _conclusion(findings: Sequence[Finding], *, holds: bool) -> str:
    outcome = outcome_of(findings[0].proof, findings[0].headline)
    if not outcome:
        return ""
    roles = {claim.role for finding in findings for claim, _ in claims_of(finding.proof)}
    if holds and roles == {"excludes"}:
        return "Nothing in the text rules you out."
    if holds:
        return f"{outcome}."
    return f"{denied(outcome) or f'This does not hold in your case: {quoted(outcome)}'}."


def _reasons(findings: Sequence[Finding]) -> list[str]:
    lines = []
    for proof in (finding.steps for finding in findings):
        for reason in reasons_of(proof):
            words = quoted(reason.citation.quote) if reason.citation else ""
            if reason.status != proof.status:
                lines.append(f"With what is known, no answer on {words} would change this")
            else:
                lines.append(reason.text if words in reason.text else f"{reason.text} ({words})")
    return _bullets(lines)


def _conflict(findings: Sequence[Finding]) -> list[str]:
    lines = ["The documents disagree, so neither settles it."]
    for finding in findings:
        if finding.decision.verdict != "more":
            lines += [f"{finding.document} says {finding.decision.verdict}:", *_reasons([finding])]
    return lines


def _still_open(findings: Sequence[Finding], facts: Facts) -> list[str]:
    decisions = [finding.decision for finding in findings]
    to_ask = [facts[fact].question for one in decisions for fact in one.questions]
    to_find = [facts[fact].question for one in decisions for fact in one.unresolved]
    outcome = outcome_of(findings[0].proof, findings[0].headline)
    whether = _whether(outcome) if outcome else "this"
    if to_ask:
        missing = "one more fact" if len(set(to_ask)) == 1 else "facts that are still missing"
        lines = [f"{capitalised(whether)} depends on {missing}.", *_bullets(to_ask)]
        lines += ["You did not know:", *_bullets(to_find)] if to_find else []
    elif to_find:
        lines = ["It depends on what you don't know yet. Find out:", *_bullets(to_find)]
    else:
        lines = [f"The text does not settle {whether} in your case."]
        lines += _reasons([one for one in findings if one.decision.verdict == "more"])
    for verdict in ("yes", "no"):
        if settled := [one.document for one in findings if one.decision.verdict == verdict]:
            lines.append(f"By {listed(settled)} alone, the answer is {verdict}.")
    return lines


def _whether(outcome: str) -> str:
    if outcome.startswith(("You ", "Your ")):
        return f"whether y{outcome[1:]}"
    return f"whether {quoted(outcome)} holds"


def _bullets(texts: Sequence[str]) -> list[str]:
    lines = list(dict.fromkeys(texts))
    if len(lines) > _MOST_LINES + 1:
        lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES} more"]
    return [f"- {line}" for line in lines]
