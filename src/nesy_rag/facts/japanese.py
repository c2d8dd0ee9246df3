"""Amounts as Japanese writes them, put in the English that the readers know."""

import re
import unicodedata
from decimal import Decimal

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.facts.wording.vocabulary import table

_DATE = re.compile(r"(\d{4})年(\d\d?)月(\d\d?)日")
_MYRIADS = re.compile(r"(?:(\d[\d,]{0,8}(?:\.\d{1,4})?)万)(?:(\d)千|(\d,?\d{3}|\d{1,3}))?")
# Left unread, each of these would change the amount.
_NUMBER_WORDS = re.compile("[十百千万億半]|未満|超")


def in_english(reply: str) -> str:
    """ "３万円" is "30000", and "2年" is "2 years". English is left as it is."""
    if not any(unicodedata.east_asian_width(letter) in "WF" for letter in reply):
        return reply
    text = unicodedata.normalize("NFKC", reply)
    text = _DATE.sub(lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", text)
    text = _MYRIADS.sub(_in_digits, text)
    units = table("japanese_units")
    written = "|".join(sorted(units, key=len, reverse=True))
    text = re.sub(written, lambda unit: f" {units[unit[0]]} ", text)
    if _NUMBER_WORDS.search(text):
        raise UnclearValueError("write the amount itself, in digits")
    return " ".join(text.split())


def _in_digits(number: re.Match[str]) -> str:
    myriads, thousands, ones = (Decimal((each or "0").replace(",", "")) for each in number.groups())
    return str(int(10_000 * myriads + 1000 * thousands + ones))
