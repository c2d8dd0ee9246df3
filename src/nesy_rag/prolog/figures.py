"""Whether a module's numbers and dates are the source's, however the source writes them."""

import re
from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Scalar

_DIGITS = re.compile(r"\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?")
# "Two years" may be written as 24 months.
_SMALLER_UNITS = {"years": (12, 52, 365), "weeks": (7,), "days": (24,), "hours": (60,)}


def foreign_figures(figures: Iterable[Scalar], source: str) -> set[Scalar]:
    """Those that the source does not state. Rules need 0 and 1 without any text saying so."""
    written = {Fraction(found.replace(",", "")) for found in _DIGITS.findall(source)}
    missing = {figure for figure in figures if not _is_among(figure, written)} - {0, 1}
    return missing - _stated_in_english(source) if missing else missing


def _is_among(figure: Scalar, written: set[Fraction]) -> bool:
    if isinstance(figure, date):
        return {figure.year, figure.month, figure.day} <= written
    return isinstance(figure, Fraction) and abs(figure) in written


def _stated_in_english(source: str) -> set[Scalar]:
    # Reading English takes far longer than finding digits, which is enough for most modules.
    from nesy_rag.language.quantities import quantities_in

    stated: set[Scalar] = set()
    for quantity in quantities_in(source):
        for figure in (test.constant for test in quantity.tests):
            stated.add(figure)
            if isinstance(figure, Fraction):
                stated |= {Fraction(figure.numerator), Fraction(figure.denominator)}
                stated |= {figure * size for size in _SMALLER_UNITS.get(quantity.unit or "", ())}
                if quantity.kind == "percent":
                    stated |= {figure / 100, 1 + figure / 100, 1 - figure / 100}
    return stated
