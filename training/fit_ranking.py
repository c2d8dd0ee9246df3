"""Fit the ranking of claims, report its cross-validated accuracy, and write its weights.

    python training/fit_ranking.py SHARC_TUNE.json SHARC_TREES.jsonl

The right outcome is the one whose conditions the passage's tree asks about. Short passages say
little of titles or of many rival outcomes, so the fit starts from weights chosen for whole
documents, and leaves them only as far as the examples demand.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from choices import Choice, Vector, fit, fit_by_fold
from compiled_passages import compiled, hits_in, questions_of

from nesy_rag.evaluation.sharc.rows import Row, read_rows
from nesy_rag.evaluation.trees import Passage, Tree, read_passages
from nesy_rag.language.terms import terms_of
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import top_claims
from nesy_rag.retrieval.fit import Signs
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.outcomes import Outcome, outcome_by_claim
from nesy_rag.retrieval.relevance import relevant_chunks

WEIGHTS = Path(__file__).parents[1] / "src/nesy_rag/retrieval/ranking.toml"
HEADER = """\
# Written by training/fit_ranking.py. Fitted on ShARC's training split (Saeidi et al., 2018,
# CC BY-SA 3.0).
"""
PRIOR = Signs(
    nearness=5.0,
    relevance=0.2,
    named=2.5,
    covered=1.5,
    in_chunk=3.5,
    in_conditions=0.0,
    said=2.0,
    title_said=4.0,
    sense=1.5,
    other_act=-1.25,
    conditional=0.75,
    substance=0.5,
    history=4.0,
    story=1.5,
)
RIDGE = 1.0
LEAST_SHARE_OF_PRIOR = 0.6
OTHER_PASSAGES = 2
ALL_CLAIMS = 100
# Below this no outcome asks what the tree does, and the example teaches nothing.
LEAST_ASKED = 0.4
NEARLY_AS_MUCH = 0.7


def amount_asked(outcome: Outcome, tree: Tree) -> float:
    """How many of the tree's questions its conditions cover, counting parts."""
    texts = [claim.prolog.partition(":-")[2] for claim in outcome.claims]
    texts += [q.text for claim in outcome.claims if not is_bare(claim) for q in claim.quotes]
    own = set(terms_of(" ".join(texts)))
    asked = {frozenset(terms_of(question)) for question in questions_of(tree)}
    return sum(len(terms & own) / len(terms) for terms in asked if terms)


def choices_of(passages: Sequence[Passage], rows: Sequence[Row]) -> Iterator[Choice]:
    """Each question alone, and with each story and history, if there is a choice to make."""
    told = defaultdict(list)
    for row in rows:
        history = [(turn.question, turn.answer) for turn in row.history]
        told[row.snippet, row.question].append(Asked(row.question, row.scenario, history))
    documents, embedder = compiled(passages), load_embedder(EmbedderSettings())
    chance = random.Random(0)
    for passage, own in zip(passages, documents, strict=True):
        cases = [Asked(passage.question), *told[passage.text, passage.question]]
        others = [each for each in documents if each.document.text != own.document.text]
        for asked in cases:
            hits = hits_in(own, *chance.sample(others, OTHER_PASSAGES))
            ranked = top_claims(asked, relevant_chunks(asked, hits, embedder), ALL_CLAIMS, embedder)
            outcomes = [outcome_by_claim(each.hit.document)[each.claim.id] for each in ranked]
            amounts = np.array(
                [amount_asked(o, passage.tree) * (o.document is own) for o in outcomes]
            )
            if len(set(outcomes)) > 1 and amounts.max() >= LEAST_ASKED:
                signs = np.array([each.signs for each in ranked], dtype=float)
                right = amounts >= NEARLY_AS_MUCH * amounts.max()
                yield Choice(passage.text, signs, right, len(cases) ** -0.5)


def with_their_signs(weights: Vector) -> Vector:
    """Short passages must not teach that an outcome on another act is as good as the one asked."""
    least = LEAST_SHARE_OF_PRIOR * np.array(PRIOR)
    return np.where(least < 0, np.minimum(weights, least), np.maximum(weights, least))


def main(rows: Path, trees: Path) -> None:
    choices, prior = list(choices_of(read_passages(trees), read_rows(rows))), np.array(PRIOR)
    by_fold = list(map(with_their_signs, fit_by_fold(choices, prior, RIDGE)))
    for name, weights in (("prior", [prior] * len(by_fold)), ("fitted", by_fold)):
        marks = [each.right[(each.evidence @ weights[each.fold]).argmax()] for each in choices]
        print(f"{name:8}right outcome first: {np.mean(marks):.1%} of {len(marks)}")
    fitted = zip(Signs._fields, with_their_signs(fit(choices, prior, RIDGE)), strict=True)
    lines = "".join(f"{name} = {weight:.2f}\n" for name, weight in fitted)
    WEIGHTS.write_text(HEADER + lines, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
