"""Conditions that bear on an outcome though they are worded as another, in another section."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nesy_rag.core.modules import Claim
from nesy_rag.language.terms import terms_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import heading_terms, is_another_act
from nesy_rag.retrieval.groups import Group, Section, enclosing, is_bare, topic_section
from nesy_rag.retrieval.vocabulary import Vocabulary


class Strays:
    """Those of one document."""

    def __init__(self, groups: Sequence[Group], vocabulary: Vocabulary) -> None:
        self._titles = {term for title in vocabulary.titles for term in title}
        self._bars: dict[str, list[tuple[frozenset[str], Group]]] = defaultdict(list)
        self._mains: dict[Section, Group] = {}
        for group in groups:
            if group.section is not None or group.gist.sense != "may" or group.gist.origin:
                continue
            if only_restricts(group.claims):
                for named in _things_named(group):
                    for term in named - cues.terms("wording.measures"):
                        self._bars[term].append((named, group))
            if not all(map(is_bare, group.claims)):
                self._mains = dict.fromkeys(_sections_named_for(group), group) | self._mains

    def bearing_on(self, group: Group) -> Iterator[Group]:
        if group.gist.sense == "may" and group.gist.offers:
            yield from self._bars_on(group)
            if group.gist.is_had and all(map(is_bare, group.claims)):
                # "You could get 40% off" advertises what the section goes on to give rules for.
                sections = (outer for inner in group.sections for outer in enclosing(inner))
                yield from (self._mains[each] for each in sections if each in self._mains)

    def _bars_on(self, group: Group) -> Iterator[Group]:
        """ "You cannot start a sabbatical if…" binds "You can take a six-week sabbatical"."""
        own = set(group.gist.terms)
        topics = (topic[-1] for each in group.sections if (topic := topic_section(each)))
        headed = {term for topic in topics for term in heading_terms(topic)}
        for term in sorted(own | headed):
            for named, bar in self._bars.get(term, ()):
                is_meant = term in own or (group.gist.is_had and _excludes(bar))
                fits = named <= own | headed | self._titles
                # In a policy on returns, to return a thing is no other act.
                is_same_act = is_another_act(own - self._titles) == is_another_act(
                    named - self._titles
                )
                if is_meant and fits and is_same_act:
                    yield bar


def only_restricts(claims: Iterable[Claim]) -> bool:
    return all(claim.role != "grants" and not is_bare(claim) for claim in claims)


def _excludes(group: Group) -> bool:
    return all(claim.role == "excludes" for claim in group.claims)


def _subject_apart(terms: Iterable[str], claims: Sequence[Claim]) -> frozenset[str]:
    """Without the verb, or the subject that its condition repeats: "Foster placements are…"."""
    named = frozenset(terms) - cues.terms("wording.dealing")
    conditions = " ".join(claim.prolog.partition(":-")[2] for claim in claims)
    subject = set(terms_of(claims[0].outcome.partition(" ")[0]))
    return named - (subject & set(terms_of(conditions.replace("_", " ")))) or named


def _things_named(group: Group) -> Iterator[frozenset[str]]:
    """ "It cannot be returned or exchanged" names two."""
    named = _subject_apart(group.gist.terms, group.claims)
    words = group.claims[0].outcome.split()
    either = set(terms_of(f"{words[-3]} {words[-1]}")) if words[-2:-1] == ["or"] else set()
    yield from [named - {other} for other in sorted(either)] or [named]


def _sections_named_for(group: Group) -> Iterator[Section]:
    terms = set(group.gist.terms)
    for section in (outer for inner in group.sections for outer in enclosing(inner) if outer):
        if (topic := heading_terms(section[-1])) and terms.issuperset(topic):
            yield section
