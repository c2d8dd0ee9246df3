"""The opposite of an outcome, in plain words."""

import re

# A short subject with no clause of its own, so that the verb is the main one.
_SUBJECT_CAN = re.compile(r"(?:(?!(?:who|that|which|if|and|or|you)\b)[\w'-]+ ){1,4}can\b", re.I)
_DENIALS = {
    "You can ": "You cannot ",
    "You may ": "You may not ",
    "You are ": "You are not ",
    "You will ": "You will not ",
    "You must ": "You do not have to ",
    "You qualify": "You do not qualify",
    "You get ": "You do not get ",
    "You need ": "You do not need ",
}


def denied(outcome: str) -> str | None:
    """ "You cannot smoke" for "You can smoke". None where it opens in no familiar way."""
    for opening, denial in _DENIALS.items():
        if outcome.startswith(opening):
            return denial + outcome.removeprefix(opening)
    if found := _SUBJECT_CAN.match(outcome):
        return f"{found[0]}not{outcome[found.end() :]}"
    return None
