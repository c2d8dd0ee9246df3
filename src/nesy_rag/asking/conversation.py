"""A conversation is a value: each turn is the same case with one more fact."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

from cachetools import LRUCache

from nesy_rag.asking import concluding
from nesy_rag.asking.approval import is_approved, waiting_for_approval
from nesy_rag.asking.case import Case, Situation
from nesy_rag.asking.given import given_answers
from nesy_rag.asking.inquiry import Inquiry, inquiry_into
from nesy_rag.asking.passages import shelf_of
from nesy_rag.asking.planning import Goal, Undecided, plan_for, scope_of
from nesy_rag.asking.profile import Profile
from nesy_rag.asking.reading import read, with_reply
from nesy_rag.asking.restating import restated
from nesy_rag.asking.result import Result, Screening
from nesy_rag.asking.shelf import Shelf
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.passages import compiled_passages
from nesy_rag.core.answers import Answer
from nesy_rag.resources import Resources
from nesy_rag.retrieval.outcomes import outcomes_of

_CONVERSATIONS_REMEMBERED = 256
Prepared = TypeVar("Prepared")
Dated = TypeVar("Dated", bound=Situation)


class Conversations:
    """Remembers, in memory only, the work on recent cases that their next turn would repeat."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._recent: LRUCache[Hashable, Any] = LRUCache(_CONVERSATIONS_REMEMBERED)
        self._lock = threading.Lock()

    def ask(self, case: Case, profile: Profile | None) -> Result:
        case = _dated(case)
        prepared = self.prepared(case)
        if isinstance(prepared, Undecided):
            result = Result(
                verdict=prepared.verdict, answer=prepared.answer, citations=prepared.citations
            )
        else:
            inquiry, negative = prepared
            answers = self.answers(case, inquiry, profile)
            result = concluding.conclude(inquiry, answers, negative=negative)
        result = result.model_copy(update={"id": case.id})
        return result.continued_by(lambda facts: self.ask(case.knowing(facts), profile), case)

    def screen(self, situation: Situation, profile: Profile | None) -> Screening:
        situation = _dated(situation)
        inquiry = self._remembered(
            situation, lambda shelf, today: self._prepare_screening(situation, shelf, today)
        )
        screening = concluding.screen(inquiry, self.answers(situation, inquiry, profile))
        screening = screening.model_copy(update={"id": situation.id})
        return screening.continued_by(
            lambda facts: self.screen(situation.knowing(facts), profile), situation
        )

    def prepared(self, case: Case) -> tuple[Inquiry, bool] | Undecided:
        """What will be run, and whether the question is negative."""
        return self._remembered(case, lambda shelf, today: self._prepare(case, shelf, today))

    def answers(
        self, situation: Situation, inquiry: Inquiry, profile: Profile | None
    ) -> Mapping[str, Answer]:
        """Facts outrank the history, then the story, then the profile."""
        given = given_answers(situation.facts, inquiry, self._resources.store)
        if profile:
            profile.keep(given, inquiry)
        kept = profile.answers_for(inquiry) if profile else []
        answers = restated((*kept, *inquiry.reading.answers, *given), inquiry)
        return {answer.fact: answer for answer in answers}

    def _remembered(
        self, situation: Situation, prepare: Callable[[Shelf, date], Prepared]
    ) -> Prepared:
        today = situation.as_of or date.today()
        self._resources.warm(for_stories=bool(situation.scenario))
        shelf = self._shelf(situation)
        key = _key(situation, shelf, today)
        with self._lock:
            prepared: Prepared | None = self._recent.get(key)
        if prepared is None:
            prepared = prepare(shelf, today)
            with self._lock:
                self._recent[key] = prepared
        return prepared

    def _shelf(self, situation: Situation) -> Shelf:
        resources = self._resources
        if situation.passages is None:
            return Shelf(resources.current_store())
        resources.store.refresh()
        texts = [passage.text for passage in situation.passages]
        compiled = compiled_passages(texts, compiling_with(resources), resources)
        return shelf_of(situation.passages, compiled, resources.store)

    def _prepare(self, case: Case, shelf: Shelf, today: date) -> tuple[Inquiry, bool] | Undecided:
        resources = self._resources
        if resources.settings.chat and (continued := self._continued(case, shelf, today)):
            return continued
        plan = plan_for(case, shelf, today, resources)
        if isinstance(plan, Undecided):
            return plan
        inquiry = inquiry_into(
            plan.goals, shelf, today, resources.prolog, one_outcome=len(plan.goals) > 1
        )
        if resources.settings.approved_only and (undecided := waiting_for_approval(inquiry)):
            return undecided
        return inquiry.having_read(read(case, case.question, inquiry, resources)), plan.negative

    def _continued(self, case: Case, shelf: Shelf, today: date) -> tuple[Inquiry, bool] | None:
        """A turn that only adds a reply to the history costs no call to the model."""
        before = case.model_copy(update={"history": case.history[:-1]})
        with self._lock:
            earlier = self._recent.get(_key(before, shelf, today)) if case.history else None
        if isinstance(earlier, tuple) and (inquiry := with_reply(earlier[0], case.exchanges[-1])):
            return inquiry, earlier[1]
        return None

    def _prepare_screening(self, situation: Situation, shelf: Shelf, today: date) -> Inquiry:
        resources, store = self._resources, shelf.store
        documents = shelf.passages
        if documents is None:
            names = store.names(scope_of(situation, shelf, today))
            documents = [document for name in names if (document := store.load(name))]
        goals = [Goal.of(outcome) for document in documents for outcome in outcomes_of(document)]
        inquiry = inquiry_into(goals, shelf, today, resources.prolog, one_outcome=False)
        left_out = []
        if resources.settings.approved_only:
            left_out = [each.goal.outcome for each in inquiry.runnables if not is_approved(each)]
            inquiry = replace(inquiry, runnables=tuple(filter(is_approved, inquiry.runnables)))
        reading = read(situation, "", inquiry, resources)
        undecided = (f"Not decided, since a rule is still a draft: {each}" for each in left_out)
        return inquiry.having_read(replace(reading, caveats=(*reading.caveats, *undecided)))


def _dated(situation: Dated) -> Dated:
    """A conversation keeps the day on which it began."""
    return situation if situation.as_of else situation.model_copy(update={"as_of": date.today()})


def _key(situation: Situation, shelf: Shelf, today: date) -> Hashable:
    revisions = tuple(source.stored.revision for source in shelf.parts.values())
    without_facts = situation.model_dump_json(exclude={"id", "facts"})
    return without_facts, today, shelf.store.generation, revisions
