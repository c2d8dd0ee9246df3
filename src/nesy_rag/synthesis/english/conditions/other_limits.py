"""A limit that is another in one case: "under £300 a week, or £450 if you have a partner"."""

from dataclasses import dataclass

from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in

_LONGEST_AMOUNT = 6


@dataclass(frozen=True, slots=True)
class Limits:
    usual: Phrase
    other: Phrase
    case: Phrase


def limits_in(words: Phrase) -> Limits | None:
    """The words with each of the two amounts, and the case that the second is for."""
    marker = words.index({"if"}, 3) or 0
    joint = words[:marker].index({"or"}, max(0, marker - _LONGEST_AMOUNT))
    if not joint:
        return None
    usual, amount = words[:joint].trimmed({",", "-", "–"}), words[joint + 1 : marker].trimmed()
    limits, others = quantities_in(usual.text), quantities_in(amount.text)
    if len(limits) != 1 or not limits[0].compared or len(others) != 1 or others[0].start:
        return None
    start, end = usual.covering(limits[0].start, limits[0].end)
    if not others[0].compared:
        # A bare amount takes over the comparison and the unit.
        numbers = [at for at in range(start, end) if _is_number(usual, at)]
        if len(numbers) != 1 or usual.keys[numbers[0] + 1 :][: len(amount) - 1] != amount.keys[1:]:
            return None
        start, end, amount = numbers[0], numbers[0] + 1, amount[:1]
    other = usual[:start].uncited() + amount + usual[end:].uncited()
    return Limits(usual, other, words[marker + 1 :])


def _is_number(words: Phrase, index: int) -> bool:
    return words.at(index).lstrip("£$€")[:1].isdigit()
