"""Numbers as English writes them: 1,250.50, 28k, twenty-one, one-third, 1½."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from text_to_num import text2num  # type: ignore[import-untyped]

from nesy_rag.language.cues import any_of, cue_file


@dataclass(frozen=True, slots=True)
class Number:
    start: int
    end: int
    value: Fraction


@dataclass(frozen=True, slots=True)
class _Grammar:
    number: re.Pattern[str]
    label: re.Pattern[str]
    pronoun: re.Pattern[str]
    multipliers: dict[str, int]
    denominators: dict[str, int]


@cache
def _grammar() -> _Grammar:
    cues = cue_file(__package__, "quantities.toml")["numbers"]
    word = rf"(?:{'|'.join(cues['words'])})\b"
    part = rf"(?P<part>{'|'.join(cues['denominators'])})s?\b"
    # Digits inside a code, a time, an ordinal or a longer number are not a number of their own.
    digits = r"""
        (?<![\w.:])(?<!\d,)(?<![A-Z]-)
        (?P<digits>\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,9})?|\d{1,15}(?:\.\d{1,9})?|\.\d{1,9})
        (?![.,:]?\d|st\b|nd\b|rd\b|th\b|\(\w\))
    """.replace("[A-Z]", "(?-i:[A-Z])")
    number = rf"""
        (?<![\w/.])(?:(?P<whole>\d{{1,9}})\ )?(?P<over>\d)/(?P<under>[1-9]\d?)(?![\d/])
      | (?<![\w.])(?P<units>\d{{0,9}})\ ?(?P<glyph>[¼½¾⅓⅔])
      | \b(?:(?P<parts>one|two|three|four)[\s-]|a\ (?=\w+\ of\b)|(?=half\ (?:of|an?|your|the|my)\b))
        {part}
      | (?: {digits} (?:\ ?(?P<times>{"|".join(cues["multipliers"])})\b)?
          | \b(?:a\ (?=hundred|thousand|million))?
            (?P<words>{word}(?:(?:[\s-]|(?:(?<=hundred)|(?<=thousand))\ and\ ){word}){{0,12}})
            (?:\ (?P<grand>grand)\b)?(?:\ \(\d+\))?
        )
        (?P<half>\ and\ a\ half\b)?
    """
    before, after = any_of(cues["before_pronoun"]), any_of(cues["after_pronoun"])
    return _Grammar(
        number=re.compile(number, re.IGNORECASE | re.VERBOSE),
        label=re.compile(rf"{any_of(cues['labels'])}\s?$", re.IGNORECASE),
        pronoun=re.compile(rf"{before} one\b|\bone[ -]{after}", re.IGNORECASE),
        multipliers=cues["multipliers"],
        denominators=cues["denominators"],
    )


def numbers_in(text: str) -> Iterator[Number]:
    grammar = _grammar()
    for found in grammar.number.finditer(text):
        start, end = found.span()
        if grammar.label.search(text, max(0, start - 12), start) or _is_pronoun(found):
            continue
        if (value := _value(found, grammar)) is not None:
            yield Number(end - len(found[0].lstrip()), end, value)


def _is_pronoun(found: re.Match[str]) -> bool:
    if found[0].lower() != "one":
        return False
    start, end = found.span()
    nearby = _grammar().pronoun.finditer(found.string, max(0, start - 12), end + 12)
    return any(each.start() <= start < each.end() for each in nearby)


def _value(found: re.Match[str], grammar: _Grammar) -> Fraction | None:
    if found["over"]:
        return int(found["whole"] or 0) + Fraction(int(found["over"]), int(found["under"]))
    if found["glyph"]:
        part = Fraction(unicodedata.numeric(found["glyph"])).limit_denominator(4)
        return int(found["units"] or 0) + part
    try:
        if found["part"]:
            parts = text2num((found["parts"] or "one").lower(), "en")
            return Fraction(parts, grammar.denominators[found["part"].casefold()])
        if found["digits"]:
            value = Fraction(found["digits"].replace(",", ""))
        else:
            value = Fraction(text2num(found["words"].lower(), "en"))
        if times := found["times"] or found["grand"]:
            value *= grammar.multipliers[times.casefold()]
    except (ValueError, KeyError):
        return None
    return value + Fraction(1, 2) if found["half"] else value
