"""The claims of a document, gathered by what their outcomes mean."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from nesy_rag.core.modules import Claim
from nesy_rag.retrieval.gist import Gist, gist_of, heading_terms, spelled_out
from nesy_rag.retrieval.vocabulary import vocabulary_of
from nesy_rag.store.records import StoredDocument

Section: TypeAlias = tuple[str, ...]

_BARE_CLAUSE = re.compile(r"^[^\s%:]+\s*(?::-\s*true\s*)?\.\s*$", re.MULTILINE)


@dataclass(eq=False)
class Group:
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


def groups_of(document: StoredDocument) -> list[Group]:
    vocabulary = vocabulary_of(document)
    groups: dict[Hashable, Group] = {}
    for stored in document.modules:
        for claim in stored.module.claims:
            if claim.role == "defines":
                continue
            key = stored.chunks[claim.quotes[0].chunk if claim.quotes else 0]
            headings = document.chunk_by_key[key].chunk.headings
            gist = gist_of(claim.outcome, vocabulary.acronyms)
            if gist.terms:
                group = groups.setdefault(gist.key, Group(gist))
            else:
                section = topic_section(headings)
                topic = heading_terms(section[-1]) if section else next(iter(vocabulary.titles), ())
                gist = Gist(gist.sense, spelled_out(topic, vocabulary.acronyms))
                group = groups.setdefault((gist.sense, section), Group(gist, section=section))
            group.claims.append(claim)
            group.sections[headings] = None
    return list(groups.values())


def topic_section(headings: Section) -> Section:
    """The nearest section with a topic: "Eligibility" is part of the one above it."""
    while headings and not heading_terms(headings[-1]):
        headings = headings[:-1]
    return headings


def enclosing(section: Section) -> Iterator[Section]:
    return (section[:depth] for depth in range(len(section), -1, -1))
