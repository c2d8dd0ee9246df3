"""The outcomes of a document, each with every claim that bears on it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from nesy_rag.core.modules import Claim
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.ceilings import ceiling_of
from nesy_rag.retrieval.gist import Gist, heading_terms, is_another_act, spelled_out
from nesy_rag.retrieval.groups import Group, Section, enclosing, groups_of, is_bare
from nesy_rag.retrieval.strays import Strays
from nesy_rag.retrieval.vocabulary import DOCUMENTS_REMEMBERED, Vocabulary, vocabulary_of
from nesy_rag.store.records import StoredDocument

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
    ways: tuple[tuple[Claim, ...], ...] = ()
    """Where several outcomes answer one question, the claims that each has to itself."""
    alike: tuple["Outcome", ...] = ()
    """Outcomes in other words, whose rules have the effect of its own."""
    contrary: tuple["Outcome", ...] = ()
    """Those whose rules have the opposite effect, and override its own."""

    @property
    def is_granted(self) -> bool:
        """As against only being restricted."""
        return any(claim.role == "grants" for claim in self.claims)

    @property
    def is_flat(self) -> bool:
        return all(map(is_bare, self.claims))

    @property
    def queried(self) -> tuple[Claim, ...]:
        outcomes = (self, *self.alike, *self.contrary)
        return tuple(dict.fromkeys(claim for each in outcomes for claim in each.claims))

    @property
    def query(self) -> str:
        ways, bars = self.alike, self.contrary
        unbarred = [each._where(speaks=False) for each in (bars if self.is_granted else ways)]
        if self.is_granted:
            return ", ".join([_any([self._own, *(w._where(speaks=True) for w in ways)]), *unbarred])
        return _any([", ".join([self._own, *unbarred]), *(b._where(speaks=True) for b in bars)])

    def _where(self, *, speaks: bool) -> str:
        """A grant speaks by holding, and restrictions by failing."""
        return self._own if speaks == self.is_granted else f"\\+ ({self._own})"

    @property
    def _own(self) -> str:
        apart = {claim for way in self.ways for claim in way}
        either = [_any([*map(_query, self.ways)])]
        common = [claim for claim in self.claims if claim not in apart]
        return ", ".join(filter(None, [*either, _query(common)]))


def _any(goals: Sequence[str]) -> str:
    return f"({' ; '.join(goals)})" if len(goals) > 1 else "".join(goals)


def _query(claims: Sequence[Claim]) -> str:
    """Any `grants`, all `requires`, no `excludes`."""
    grants = [claim.id for claim in claims if claim.role == "grants"]
    goals = [_any(grants)] if grants else []
    goals += [claim.id for claim in claims if claim.role == "requires"]
    goals += [f"\\+ {claim.id}" for claim in claims if claim.role == "excludes"]
    return ", ".join(goals)


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def outcomes_of(document: StoredDocument) -> tuple[Outcome, ...]:
    groups = groups_of(document)
    named = {group.gist.key: group for group in groups if group.section is None}
    unnamed = _by_section_bound(groups)
    strays = Strays(groups, vocabulary_of(document))
    amounts: dict[Hashable, list[Group]] = defaultdict(list)
    for group in named.values():
        amounts[_without_amounts(group.gist).key].append(group)

    def outcome(group: Group) -> Outcome:
        gists = (group.gist, *_referred_to(group, vocabulary_of(document)))
        broader = [named[key] for gist in gists for key in _broader_keys(gist) if key in named]
        broader += _governing(group, unnamed)
        broader += strays.bearing_on(group)
        others = [each for each in dict.fromkeys(broader) if each is not group]
        claims = _claims(group, others, amounts.get(group.gist.key, []))
        return Outcome(document, _wording(group), claims, tuple(group.claims), group.gist)

    return tuple(map(outcome, groups))


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def outcome_by_claim(document: StoredDocument) -> Mapping[str, Outcome]:
    return {claim.id: outcome for outcome in outcomes_of(document) for claim in outcome.own}


def _by_section_bound(groups: Sequence[Group]) -> Mapping[Section, list[Group]]:
    """The outcomes that name nothing, by the section whose outcomes they bind.

    Under a heading such as "Contractors", "You are not eligible" has no outcome beside it. It
    then binds the nearest larger section that has some, if those share one topic.
    """
    topics: dict[Section, set[str]] = {}
    for group in groups:
        is_offered = group.section is None or any(each.role == "grants" for each in group.claims)
        if is_offered and group.gist.sense == "may":
            for section in {outer for inner in group.sections for outer in enclosing(inner)}:
                topics.setdefault(section, set(group.gist.terms))
                topics[section] &= set(group.gist.terms)
    bound = defaultdict(list)
    for group in groups:
        if (own := group.section) is None:
            continue
        nearest = next((section for section in enclosing(own) if section in topics), own)
        has_one_topic = bool(topics.get(nearest)) and nearest != own
        bound[nearest if has_one_topic else own].append(group)
    return bound


def _governing(group: Group, unnamed: Mapping[Section, list[Group]]) -> Iterator[Group]:
    if is_another_act(group.gist.terms) and group.section is None:
        return
    for inner in group.sections:
        for section in enclosing(inner):
            yield from (e for e in unnamed.get(section, ()) if e.gist.sense == group.gist.sense)


def _referred_to(group: Group, vocabulary: Vocabulary) -> Iterator[Gist]:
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
            run = terms[start : start + length]
            is_a_name = length == len(terms) or not cues.terms("wording.measures").issuperset(run)
            if is_a_name and not is_another_act(terms[:start]):
                yield Gist(gist.sense, run).key


def _without_amounts(gist: Gist) -> Gist:
    measures = cues.terms("wording.measures")
    return replace(gist, terms=tuple(t for t in gist.terms if not (t.isdigit() or t in measures)))


def _claims(group: Group, broader: list[Group], amounts: list[Group]) -> tuple[Claim, ...]:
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
        claim
        for each in (group, *broader)
        for claim in each.claims
        if claim.role != "grants" and not (meant and ceiling_of(claim))
    ]
    return (*(meant or inherited or own), *restrictions)


def _wording(group: Group) -> str:
    return (group.conditional_grants or group.claims)[0].outcome
