"""Run short modules through the real checker and interpreter."""

import json
import re
from datetime import date
from fractions import Fraction

from nesy_rag.core.answers import Answer
from nesy_rag.core.results import Citation
from nesy_rag.explain.answer import Finding, answer_text
from nesy_rag.explain.changes import change_text
from nesy_rag.explain.steps import proof_steps
from nesy_rag.explain.view import mark_of
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.prolog.interpreter import prove
from nesy_rag.reasoning.changes import smallest_changes, values_of
from nesy_rag.reasoning.decide import decide

TODAY = date(2026, 2, 28)


class Rules:
    """A module whose source is just the words that it cites."""

    def __init__(self, body, query="m:goal", name="m"):
        header = f':- module({name}, []).\n:- use_module(library(nesy)).\n:- source("{name}.md").\n'
        quotes = [json.loads(quote) for quote in re.findall(r"% cites: (.*)", body)]
        self.source = "\n".join(dict.fromkeys(quotes))
        self.module = check(shared_prolog(), header + body, file="m.pl", chunks=[self.source])
        self.facts = {fact.id: fact for fact in self.module.facts}
        self.name, self.query = name, query

    def prove(self, values, today=TODAY):
        return prove(shared_prolog(), self.query, [self.module], values, today)

    def answers(self, **given):
        """A pair is a value and the date it was counted from."""
        answers = {}
        for name, value in given.items():
            value, since = value if isinstance(value, tuple) else (value, None)
            value = Fraction(str(value)) if type(value) in (int, float) else value
            answers[f"{self.name}:{name}"] = Answer(
                f"{self.name}:{name}", value, "story", None, since
            )
        return answers

    def decide(self, either=(), **given):
        answers = self.answers(**given)
        return decide([self.prove(values_of(answers))], self.facts, answers, either).each[0]

    def outcome(self, either=(), **given):
        """The verdict, then the names of the facts to ask."""
        decision = self.decide(either, **given)
        return [decision.verdict, *(self.facts[fact].name for fact in decision.questions)]

    def cite(self, module, quote):
        return Citation(document=f"{module}.md", quote=quote.text, start=quote.start, end=quote.end)

    def finding(self, either=(), **given):
        decision = self.decide(either, **given)
        steps = proof_steps(decision.proof, decision, self.facts, self.answers(**given), self.cite)
        return Finding(f"{self.name}.md", decision.proof, decision, steps)

    def tree(self, **given):
        return drawn(self.finding(**given).steps)

    def answer(self, **given):
        return answer_text([self.finding(**given)], self.facts)

    def changes(self, **given):
        changes = smallest_changes(self.prove, self.facts, self.answers(**given), TODAY)
        return [change_text(change, self.facts) for change in changes]


def brief(goal, declarations="", **types):
    """Rules from one body, and each fact's type by its name. A fact's question is "name?"."""
    facts = "".join(
        f'% cites: "{name}"\n:- dynamic_fact({name}, {of}, "{name}?").\n'
        for name, of in types.items()
    )
    claim = f':- claim(goal, grants, "You qualify").\n% cites: "You qualify"\ngoal :- {goal}.\n'
    return Rules(f"{facts}{claim}{declarations}\n")


def drawn(step, depth=0):
    line = f"{'  ' * depth}{mark_of(step)} {step.text}"
    return [line, *(below for part in step.steps for below in drawn(part, depth + 1))]
