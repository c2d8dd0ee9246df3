"""The outcomes of a document, each with every claim that bears on it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeAlias

from nesy_rag.core.modules import Claim
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Gist, gist_of, heading_terms, is_another_act, spelled_out
from nesy_rag.retrieval.vocabulary import DOCUMENTS_REMEMBERED, Vocabulary, vocabulary_of
from nesy_rag.store.records import StoredDocument

Section: TypeAlias = tuple[str, ...]

_BARE_CLAUSE = re.compile(r"^[^\s%:]+\s*(?::-\s*true\s*)?\.\s*$", re.MULTILINE)
_LONGEST_NAME = 12


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    document: StoredDocument
    text: str
    claims: tuple[Claim, ...]
    """Its own, and those of broader outcomes that bind it."""
    own: tuple[Claim, ...]
    gist: Gist
    """For an outcome that names nothing itself, the topic of its section."""

    @property
    def query(self) -> str:
        """Any `grants`, all `requires`, no `excludes`."""
        grants = [claim.id for claim in self.claims if claim.role == "grants"]
        goals = [f"({' ; '.join(grants)})"] if len(grants) > 1 else grants
        goals += [claim.id for claim in self.claims if claim.role == "requires"]
        goals += [f"\\+ {claim.id}" for claim in self.claims if claim.role == "excludes"]
        return ", ".join(goals)


@dataclass(eq=False)
class _Group:
    """Claims whose outcomes mean the same."""

    gist: Gist
    claims: list[Claim] = field(default_factory=list)
    sections: dict[Section, None] = field(default_factory=dict)
    section: Section | None = None
    """Set where the outcome names nothing, and so speaks for this section."""

    @property
    def conditional_grants(self) -> list[Claim]:
        return [each for each in self.claims if each.role == "grants" and not is_bare(each)]


def is_bare(claim: Claim) -> bool:
    """It holds whatever the facts are."""
    return _BARE_CLAUSE.search(claim.prolog) is not None


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def outcomes_of(document: StoredDocument) -> tuple[Outcome, ...]:
    groups = _groups(document)
    named = {group.gist.key: group for group in groups if group.section is None}
    unnamed = _by_section_bound(groups)
    amounts: dict[Hashable, list[_Group]] = defaultdict(list)
    for group in named.values():
        amounts[_without_amounts(group.gist).key].append(group)

    def outcome(group: _Group) -> Outcome:
        gists = (group.gist, *_referred_to(group, vocabulary_of(document)))
        broader = [named[key] for gist in gists for key in _broader_keys(gist) if key in named]
        broader += _governing(group, unnamed)
        others = [each for each in dict.fromkeys(broader) if each is not group]
        claims = _claims(group, others, amounts.get(group.gist.key, []))
        return Outcome(document, _wording(group), claims, tuple(group.claims), group.gist)

    return tuple(map(outcome, groups))


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def outcome_by_claim(document: StoredDocument) -> Mapping[str, Outcome]:
    return {claim.id: outcome for outcome in outcomes_of(document) for claim in outcome.own}


def _groups(document: StoredDocument) -> list[_Group]:
    vocabulary = vocabulary_of(document)
    groups: dict[Hashable, _Group] = {}
    for stored in document.modules:
        for claim in stored.module.claims:
            if claim.role == "defines":
                continue
            key = stored.chunks[claim.quotes[0].chunk if claim.quotes else 0]
            headings = document.chunk_by_key[key].chunk.headings
            gist = gist_of(claim.outcome, vocabulary.acronyms)
            if gist.terms:
                group = groups.setdefault(gist.key, _Group(gist))
            else:
                section = _topic_section(headings)
                topic = heading_terms(section[-1]) if section else next(iter(vocabulary.titles), ())
                gist = Gist(gist.sense, spelled_out(topic, vocabulary.acronyms))
                group = groups.setdefault((gist.sense, section), _Group(gist, section=section))
            group.claims.append(claim)
            group.sections[headings] = None
    return list(groups.values())


def _topic_section(headings: Section) -> Section:
    """The nearest section with a topic: "Eligibility" is part of the one above it."""
    while headings and not heading_terms(headings[-1]):
        headings = headings[:-1]
    return headings


def _enclosing(section: Section) -> Iterator[Section]:
    return (section[:depth] for depth in range(len(section), -1, -1))


def _by_section_bound(groups: Sequence[_Group]) -> Mapping[Section, list[_Group]]:
    """The outcomes that name nothing, by the section whose outcomes they bind.

    Under a heading such as "Contractors", "You are not eligible" has no outcome beside it. It
    then binds the nearest larger section that has some, if those share one topic.
    """
    topics: dict[Section, set[str]] = {}
    for group in groups:
        is_offered = group.section is None or any(each.role == "grants" for each in group.claims)
        if is_offered and group.gist.sense == "may":
            for section in {outer for inner in group.sections for outer in _enclosing(inner)}:
                topics.setdefault(section, set(group.gist.terms))
                topics[section] &= set(group.gist.terms)
    bound = defaultdict(list)
    for group in groups:
        if (own := group.section) is None:
            continue
        nearest = next((section for section in _enclosing(own) if section in topics), own)
        has_one_topic = bool(topics.get(nearest)) and nearest != own
        bound[nearest if has_one_topic else own].append(group)
    return bound


def _governing(group: _Group, unnamed: Mapping[Section, list[_Group]]) -> Iterator[_Group]:
    if is_another_act(group.gist.terms) and group.section is None:
        return
    for inner in group.sections:
        for section in _enclosing(inner):
            yield from (e for e in unnamed.get(section, ()) if e.gist.sense == group.gist.sense)


def _referred_to(group: _Group, vocabulary: Vocabulary) -> Iterator[Gist]:
    """The topics of the headings above it, innermost first."""
    if group.gist.refers_back and not is_another_act(group.gist.terms):
        headings = (heading for section in group.sections for heading in reversed(section))
        for topic in (*map(heading_terms, headings), *vocabulary.titles):
            yield Gist(group.gist.sense, spelled_out(topic, vocabulary.acronyms))


def _broader_keys(gist: Gist) -> Iterator[tuple[Hashable, ...]]:
    """Each run of its terms names a broader outcome, longest first."""
    terms = gist.terms
    for length in range(min(len(terms), _LONGEST_NAME), 0, -1):
        for start in range(len(terms) - length + 1):
            if not is_another_act(terms[:start]):
                yield Gist(gist.sense, terms[start : start + length]).key


def _without_amounts(gist: Gist) -> Gist:
    measures = cues.terms("wording.measures")
    return replace(gist, terms=tuple(t for t in gist.terms if not (t.isdigit() or t in measures)))


def _claims(group: _Group, broader: list[_Group], amounts: list[_Group]) -> tuple[Claim, ...]:
    """Its grants, then its own restrictions and those of every broader outcome.

    An outcome with no conditional grant of its own is had on the terms of the nearest one that
    has: "You can split the leave" offers nothing to someone who cannot take the leave.
    """
    by_amount = [claim for each in amounts for claim in each.conditional_grants]
    inherited = next(filter(None, (each.conditional_grants for each in broader)), by_amount)
    conditional = group.conditional_grants
    own = [claim for claim in group.claims if claim.role == "grants"]
    # A bare statement in other words ("The pass is available") introduces the rule; it is not one.
    wordings = {claim.outcome.casefold() for claim in conditional}
    meant = [claim for claim in own if claim.outcome.casefold() in wordings]
    restrictions = [
        claim for each in (group, *broader) for claim in each.claims if claim.role != "grants"
    ]
    return (*(meant or inherited or own), *restrictions)


def _wording(group: _Group) -> str:
    return (group.conditional_grants or group.claims)[0].outcome
