"""A limit that is another in one case: "under £300 a week, or £450 if you have a partner"."""

from dataclasses import dataclass

from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in

_LONGEST_AMOUNT = 5


@dataclass(frozen=True, slots=True)
class Limits:
    usual: Phrase
    other: Phrase
    case: Phrase


def limits_in(words: Phrase) -> Limits | None:
    """The words with each of the two amounts, and the case that the second is for."""
    marker = words.index({"if"}, 3)
    joints = [at for at in range(marker or 0) if words.at(at) == "or" and _is_number(words, at + 1)]
    if not marker or not joints or marker - joints[-1] > _LONGEST_AMOUNT:
        return None
    usual, amount = words[: joints[-1]].trimmed(), words[joints[-1] + 1 : marker].trimmed()
    numbers = [at for at in range(len(usual)) if _is_number(usual, at)]
    limits = quantities_in(usual.text)
    if len(numbers) != 1 or len(limits) != 1 or not limits[0].compared:
        return None
    before, after = usual[: numbers[0]], usual[numbers[0] + 1 :]
    if after.keys[: len(amount) - 1] != amount.keys[1:]:
        return None
    return Limits(usual, before.uncited() + amount[:1] + after.uncited(), words[marker + 1 :])


def _is_number(words: Phrase, index: int) -> bool:
    return words.at(index).lstrip("£$€")[:1].isdigit()
