"""The marks that begin a list item: bullets, "1.", "(a)", "iv)", "4.2"."""

import re
import unicodedata
from dataclasses import dataclass

from nesy_rag.documents.cues import cue_words

NARROWEST_WRAP = 45
"""A shorter line was ended by its author, not by the margin."""

_BULLETS = "•●▪■‣⁃∙·◦○▫□☐☑✓✔➢➤►▶→◆◇❖・\uf0a7\uf0b7\uf0d8\uf0fc\uf076"
_INNER_BULLETS = ("◦", "○", "▫", "o", "**")
_COUNTER = r"\d{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}"
_LABEL = re.compile(
    rf"""(?P<bullet>[{_BULLETS}]|[-*+–—](?=\s|$)|o(?=\t|\ \ )|\*\*(?=\ (?!.*\*\*)))
      (?:\s+\[[\ xX]\](?=\s))?
    | (?P<decimal>\d{{1,3}}(?:\.\d{{1,2}})+)(?:\.(?=\s)|(?=\s+[*_"“(]*[A-Z]|\t|\ \ ))
    | (?P<enclosed>[(（](?:{_COUNTER})(?:）|\)(?=\s|$|[A-Z(]|[^\x00-\x7f])))
    | (?P<closed>(?:{_COUNTER})(?:\)(?=\s|$)|\.(?=\s)(?!\ [A-Z]\.)|．(?!\d)))
    | (?P<circled>[①-⑳])""",
    re.VERBOSE,
)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


@dataclass(frozen=True, slots=True)
class Place:
    """A position in a kind of list. The style is its first label: "(c)" is third in "(a)"."""

    style: str
    number: int


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    """Empty for a bullet."""
    width: int
    places: tuple[Place, ...]
    """Its readings, likeliest first: "(i)" is a first numeral or a ninth letter."""

    def could_follow(self, earlier: "Label") -> bool:
        """Authors skip a number or two when they delete an item."""
        return any(
            place.style == before.style and 0 <= place.number - before.number <= 3
            for place in self.places
            for before in earlier.places
        )


def label_of(line: str) -> Label | None:
    """The label with which `line` begins."""
    match = _LABEL.match(line)
    if not match:
        return None
    if bullet := match["bullet"]:
        return Label("", match.end(), (Place("◦" if bullet in _INNER_BULLETS else "•", 1),))
    if decimal := match["decimal"]:
        *outer, last = decimal.split(".")
        return Label(match[0], match.end(), (Place("1." * len(outer) + "1", int(last)),))
    if match["circled"]:
        return Label(match[0], 1, (Place("①", int(unicodedata.numeric(match[0]))),))
    places = _places(match[0])
    return Label(match[0], match.end(), places) if places else None


def begins_item(label: Label, above: str, *, expected: bool) -> bool:
    """Tell a label from a "12." or "(b)" that wrapping has left at the start of a line."""
    if not label.text or above.rstrip('*_"”)').endswith(tuple(".:;?。：")):
        return True
    last_word = above.rpartition(" ")[2].lower()
    if len(above) >= NARROWEST_WRAP and last_word in cue_words("words_before_a_reference"):
        return False
    return expected or label.places[0].number == 1


def counter_text(number: int, first: str) -> str:
    """`number` in a list that counts from `first`: "1", "a", "A", "i" or "I"."""
    if first in ("a", "A") and 0 < number <= 52:
        return chr(ord(first) + (number - 1) % 26) * (1 + (number - 1) // 26)
    if first in ("i", "I") and 0 < number < 40:
        numeral = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
        return numeral if first == "i" else numeral.upper()
    return str(number)


def _places(label: str) -> tuple[Place, ...]:
    counter = label.strip("()（）.．")
    if counter.isdigit():
        return (Place(label.replace(counter, "1"), int(counter)),)
    small = counter.lower()
    numeral, letter = ("i", "a") if counter == small else ("I", "A")
    places = []
    if (units := small.lstrip("x")) in _ROMAN_UNITS:
        number = 10 * (len(small) - len(units)) + _ROMAN_UNITS.index(units)
        places.append(Place(label.replace(counter, numeral), number))
    if len(counter) == 1:
        places.append(Place(label.replace(counter, letter), ord(small) - ord("a") + 1))
    return tuple(places)
