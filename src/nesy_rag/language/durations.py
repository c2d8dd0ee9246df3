"""Units of time, and the time between two dates."""

import math
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import TimeUnit

MINUTES: dict[TimeUnit, int] = {"minutes": 1, "hours": 60, "days": 1440, "weeks": 10080}
MONTHS: dict[TimeUnit, int] = {"months": 1, "years": 12}
_LONGEST_MONTH = 31


def elapsed(start: date, end: date, unit: TimeUnit) -> Fraction:
    """Completed units, and the tenths of the next: a day past six months is more than six.

    A year from 29 February is complete on 1 March.
    """
    if unit in MINUTES:
        exact = Fraction((end - start).days * MINUTES["days"], MINUTES[unit])
    else:
        months = 12 * (end.year - start.year) + end.month - start.month
        days = Fraction(end.day - start.day, _LONGEST_MONTH)
        exact = (months + days) / MONTHS[unit]
    whole = math.floor(exact)
    tenths = max(1, math.floor((exact - whole) * 10)) if exact > whole else 0
    return whole + Fraction(tenths, 10)
