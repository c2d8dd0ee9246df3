"""How far one wording says what another says, by its words."""

from collections.abc import Iterable, Set

from nesy_rag.facts.wording.vocabulary import opposites

_SHARED_ROOT = 5
_NEGATIVE_PREFIXES = ("un", "in", "dis", "non", "im", "ir", "il")


def among(idea: str, ideas: Set[str]) -> bool:
    """Stems of one family ("pregnan", "pregnanc") and slips of one letter count as equal."""
    return idea in ideas or (
        len(idea) >= _SHARED_ROOT and idea.isalpha() and any(_akin(idea, each) for each in ideas)
    )


def missing(ideas: Iterable[str], others: Set[str]) -> frozenset[str]:
    return frozenset(idea for idea in ideas if not among(idea, others))


def cover(ideas: Set[str], others: Set[str]) -> float:
    """The share of the ideas that the others hold too."""
    return 1 - len(missing(ideas, others)) / len(ideas) if ideas else 0.0


def has_number(ideas: Iterable[str]) -> bool:
    return any(idea[0].isdigit() for idea in ideas)


def opposed(ideas: Set[str], others: Set[str]) -> frozenset[tuple[str, str]]:
    """Pairs such as eligible and ineligible, where neither side has both."""
    return frozenset(
        (one, other)
        for one in ideas - others
        for other in others - ideas
        if frozenset((one, other)) in opposites() or _negates(one, other) or _negates(other, one)
    )


def _negates(one: str, other: str) -> bool:
    return len(other) >= 4 and any(one == prefix + other for prefix in _NEGATIVE_PREFIXES)


def _akin(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    root = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    if root == len(shorter) >= _SHARED_ROOT:
        return len(longer) - root <= 2
    if len(shorter) <= _SHARED_ROOT or not root or len(longer) - len(shorter) > 1:
        return False
    return longer[root + 1 :] in (shorter[root:], shorter[root + 1 :]) or sorted(one) == sorted(
        other
    )
