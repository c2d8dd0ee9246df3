"""Test cases made from the rules."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from pydantic import JsonValue

from nesy_rag.asking.planning import Goal
from nesy_rag.explain.persons import example_text
from nesy_rag.facts.values import to_json
from nesy_rag.reasoning.examples import examples_of
from nesy_rag.resources import Resources
from nesy_rag.retrieval.outcomes import outcomes_of
from nesy_rag.review.symbolic import inquiry_of
from nesy_rag.store.records import StoredDocument


def cases_for(
    document: StoredDocument, today: date, resources: Resources
) -> Iterator[dict[str, JsonValue]]:
    """For each outcome: each way to a yes and to a no, and both sides of each threshold."""
    for outcome in outcomes_of(document):
        inquiry = inquiry_of([Goal.of(outcome)], today, resources)
        prove = partial(inquiry.prove, inquiry.runnables[0])
        for number, example in enumerate(examples_of(prove, inquiry.facts, today), 1):
            yield {
                "id": f"{outcome.own[0].id}/{number}",
                "why": f"{outcome.text.rstrip('.')}? {example_text(example, inquiry.facts)}",
                "query": outcome.query,
                "facts": {
                    fact: to_json(value, inquiry.facts[fact].type)
                    for fact, value in example.values.items()
                },
                "as_of": today.isoformat(),
                "expected": example.verdict,
            }
