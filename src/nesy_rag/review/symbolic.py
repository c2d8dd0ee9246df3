"""Rules run with no facts, which lays their whole logic open."""

from collections.abc import Sequence
from datetime import date

from nesy_rag.asking.inquiry import Inquiry, inquiry_into
from nesy_rag.asking.planning import Goal
from nesy_rag.asking.shelf import Shelf
from nesy_rag.resources import Resources


def inquiry_of(goals: Sequence[Goal], today: date, resources: Resources) -> Inquiry:
    return inquiry_into(goals, Shelf(resources.store), today, resources.prolog, one_outcome=False)
