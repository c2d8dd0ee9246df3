"""Whether a story says yes or no to our yes/no questions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import groupby

import numpy as np

from nesy_rag.facts.likeness import cover, missing, opposed
from nesy_rag.facts.narrative import Clause, Narrative
from nesy_rag.facts.questions import SELF, Point, asking
from nesy_rag.facts.statements import statement_of
from nesy_rag.facts.vocabulary import ideas_of, meanings_in, mentions, pattern
from nesy_rag.models.interfaces import Embedder, Entailment, Matrix

_MOST_PASSAGES = 48
_MOST_JUDGED = 8
_LONGEST_PREMISE = 400


@dataclass(frozen=True)
class Evidence:
    """The words of the story that bear most on one question."""

    question: str
    premise: str
    hypothesis: str
    quote: str
    cosine: float
    story_ideas: frozenset[str]
    rival_cover: float

    @cached_property
    def cues(self) -> list[float]:
        """What the words alone show."""
        ours = asking(self.question)
        point, said = ours.whole, frozenset(ideas_of(self.premise))
        shared = point.ideas - missing(point.ideas, said)
        by_point = [cover(each.ideas, said) for each in ours.points]
        denied = frozenset(ideas_of(" ".join(pattern(r"<negators>[^,;.]*").findall(self.premise))))
        flipped = bool(shared - missing(shared, denied)) != point.negated
        covered = cover(point.ideas, said)
        numbers = {idea for idea in ideas_of(point.text) if idea[0].isdigit()}
        return [
            self.cosine,
            covered,
            cover(point.ideas, self.story_ideas),
            max(by_point) if ours.connective == "or" else min(by_point),
            min(len(shared), 4) / 4,
            float(not shared),
            min(len(point.ideas), 10) / 10,
            float(flipped),
            flipped * covered,
            float(mentions("negators", self.premise)),
            float(bool(opposed(point.ideas, said))),
            float(bool(numbers - said)),
            float(len(ours.points) > 1 and ours.connective == "or") * (1 - min(by_point)),
            float(point.person == SELF),
        ]


def evidence_for(
    questions: Sequence[str], narrative: Narrative, embedder: Embedder
) -> list[Evidence]:
    wanted = frozenset(idea for each in questions for idea in asking(each).whole.ideas)
    sentences = [
        list(group)
        for _, group in groupby(narrative.clauses, lambda each: (each.source, each.sentence))
    ]
    sentences.sort(
        key=lambda clauses: -len(wanted & {idea for each in clauses for idea in each.ideas})
    )
    candidates = {
        question: [
            told
            for clauses in sentences[:_MOST_PASSAGES]
            for told in _tellings(clauses, asking(question).whole, narrative)
        ]
        for question in questions
    }
    texts = list(dict.fromkeys(text for each in candidates.values() for text, _ in each))
    if not texts:
        return []
    positives = [asking(question).whole.positive for question in questions]
    vectors = embedder.embed_queries([*texts, *positives])
    row_of = {text: row for row, text in enumerate(texts)}
    story_ideas = frozenset(idea for clause in narrative.clauses for idea in clause.ideas)
    found = []
    for question, vector in zip(questions, vectors[len(texts) :], strict=True):
        cosines = vectors[: len(texts)] @ vector
        point = asking(question).whole
        ranked = (
            (
                float(cosines[row_of[text]]) + cover(point.ideas, frozenset(ideas_of(text))),
                text,
                clauses,
            )
            for text, clauses in candidates[question]
        )
        if best := max(ranked, key=lambda each: each[0], default=None):
            _, text, clauses = best
            hypothesis = statement_of(point.text, narrative.speaker)
            cosine = float(cosines[row_of[text]])
            found.append(
                Evidence(question, text, hypothesis, _quote(clauses, point), cosine, story_ideas, 0)
            )
    return found


def _tellings(
    clauses: Sequence[Clause], point: Point, narrative: Narrative
) -> list[tuple[str, list[Clause]]]:
    """The sentence without its wishes and without what it says of other people."""
    named = {role for role, _ in meanings_in("persons", point.text)}
    anyone = mentions("jointly", point.text)
    keeps_wishes = point.person != SELF or mentions("prospective", point.text)
    kept = []
    for clause in clauses:
        asked = clause.source[: clause.sentence[1]].endswith("?")
        end = clause.end if keeps_wishes and not asked else clause.wished_from
        concerns = anyone or clause.person in named or narrative.is_about(clause, point.person)
        concerns = concerns or (
            clause.person == SELF
            and point.person is not None
            and point.person != SELF
            and mentions("persons", clause.text)
        )
        if concerns and ideas_of(clause.source[clause.start : end]):
            kept.append(replace(clause, end=end))
    text = " ".join(clause.text for clause in kept)[:_LONGEST_PREMISE]
    if pattern(r"as\san?\s").match(text):
        text = f"I am {text[3:]}"
    return [(text.rstrip("?"), kept)] if kept else []


def _quote(clauses: Sequence[Clause], point: Point) -> str:
    """The clauses that share words with the question, or all of them."""
    shared = [each for each in clauses if cover(point.ideas, each.ideas)] or clauses
    return replace(shared[0], end=shared[-1].end).quote.rstrip("?")


def features(evidence: Evidence, chances: Matrix) -> list[float]:
    entailed, contradicted = (float(each) for each in chances[:2])
    odds = np.log(np.clip(chances[:2], 1e-4, 1) / max(float(chances[2]), 1e-4)) / 5
    cues = evidence.cues
    with_words = [
        chance * cue
        for chance in (entailed, contradicted)
        for cue in (cues[0], cues[1], cues[7], cues[9])
    ]
    return [*cues, entailed, contradicted, *map(float, odds), *with_words]


def decided(found: Sequence[Evidence], entailment: Entailment) -> list[tuple[Evidence, bool]]:
    """Only the likeliest evidence is put to the entailment model, which is the slow part."""
    if not found:
        return []
    model = _model()
    promise = _chances(np.array([each.cues for each in found]), model["gate"])[:, 1]
    order = np.argsort(-promise, kind="stable")[:_MOST_JUDGED]
    judged = [found[index] for index in order if promise[index] >= model["least_promise"]]
    if not judged:
        return []
    chances = entailment.judge([(each.premise, each.hypothesis) for each in judged])
    rows = np.array([features(*pair) for pair in zip(judged, chances, strict=True)])
    verdicts = _chances(rows, model["verdict"])
    return [
        (each, bool(yes > no))
        for each, (_, yes, no) in zip(judged, verdicts, strict=True)
        if max(yes, no) >= model["least_confidence"]
    ]


def _chances(rows: Matrix, weights: list[list[float]]) -> Matrix:
    """Multinomial logistic regression. The last weight of each class is its intercept."""
    matrix = np.array(weights)
    scores = np.exp(rows @ matrix[:, :-1].T + matrix[:, -1])
    return scores / scores.sum(axis=1, keepdims=True)


@cache
def _model():
    return json.loads(files(__package__).joinpath("story_weights.json").read_text("utf-8"))
