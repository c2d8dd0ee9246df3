"""Dates as English writes them: 3 May 2010, May 3rd, 2010, 2010-05-03, March 2023, "in 2019"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache


@dataclass(frozen=True, slots=True)
class Days:
    """The days that a written date may mean: one for "3 May 2010", thirty-one for "May 2010"."""

    start: int
    end: int
    first: date | None
    """None where no day can be told: "31 March", "01/02/2024", "30 February 2024"."""
    last: date | None


@cache
def _pattern() -> re.Pattern[str]:
    month = r"""(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?
        |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"""
    day, year = r"[0-3]?\d(?:st|nd|rd|th)?\b", r"(?:19|20)\d\d\b"
    pattern = rf"""
        (?<![\w$£€.,/])(?:
            (?P<iso>{year}[-/]\d\d?[-/]\d\d?)(?!\d)
          | (?P<numeric>\d\d?(?P<mark>[-/.])\d\d?(?P=mark)(?:{year}|(?<=/)\d\d\b))
          | (?P<day>(?:{day}[ ](?:of[ ])?{month}|{month}\.?[ ](?:the[ ])?{day})\.?,?[ ]{year})
          | (?P<month>{month}\.?,?[ ](?:of[ ])?{year})
          | (?P<yearless>{day}[ ](?:of[ ])?(?-i:(?=[A-Z])){month}
                |(?-i:(?=[A-Z])){month}[ ]{day}(?![,.]\d))
          | (?:(?<=\bin[ ])|(?<=\bsince[ ])|(?<=\bbefore[ ])|(?<=\bafter[ ])|(?<=\bborn[ ]))
            (?P<year>{year})(?![ ](?:hours|days|miles|dollars|pounds))
        )"""
    return re.compile(pattern.replace("[ ](?", r"\s(?"), re.IGNORECASE | re.VERBOSE)


def dates_in(text: str) -> Iterator[Days]:
    for found in _pattern().finditer(text):
        yield Days(*found.span(), *_first_and_last(found))


def _first_and_last(found: re.Match[str]) -> tuple[date | None, date | None]:
    # Most texts hold no date, and the import costs 30 ms.
    from dateutil.parser import parse

    if found["yearless"]:
        return None, None
    try:
        first = parse(found[0], default=datetime(2000, 1, 1)).date()
        last = parse(found[0], default=datetime(2000, 12, 31), dayfirst=not found["iso"]).date()
    except ValueError:
        return None, None
    return (None, None) if found["numeric"] and first != last else (first, last)
