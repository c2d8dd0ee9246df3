"""One line for the tests on one thing: what was asked, what is known, and what is needed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.proof import Check
from nesy_rag.core.values import Bounds, FactType, People, Scalar, Test
from nesy_rag.explain.outline import Condition, Row, Tests
from nesy_rag.explain.sources import quoted
from nesy_rag.explain.values import bare, capitalised, in_words, listed, relation, shown
from nesy_rag.reasoning.cells import OPPOSITE
from nesy_rag.reasoning.tree import Answers, Facts, is_about_one_value

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_COUNTED_TIME = re.compile(r"how many (?:\w+ )?(minutes|hours|days|weeks|months|years)\b", re.I)
_MISSED = {"<": "not under ", ">": "not over "}
_NOBODY = People((), complete=True)
_PLAIN_NUMBER = FactType("float")


def tests_text(tests: Tests, facts: Facts, answers: Answers, *, needed: bool) -> str:
    """ "For how many months have you worked here? 14 months is at least 12"."""
    solved = tuple(replace(one, check=_solved(one.check)) for one in tests.conditions)
    tests, check = replace(tests, conditions=solved), solved[0].check
    answer = answers.get(facts[check.facts[0]].id) if check.facts else None
    if answer and answer.value == _NOBODY:
        return f"{facts[answer.fact].question} Nobody"
    if not check.unknown and check.left is not None:
        finding = _comparison(tests, check.left, facts, answers)
    elif tests.met is None and not needed:
        finding = "not needed"
    else:
        finding = f"{_known_so_far(check, facts, answers)} (needs {_needs(tests, facts, answers)})"
    return _line(check, finding, facts, answers)


def needs_text(tests: Tests, facts: Facts) -> str:
    """ "For how many months have you worked here? At least 12 months"."""
    return _line(tests.conditions[0].check, _needs(tests, facts, {}), facts, {})


def _line(check: Check, finding: str, facts: Facts, answers: Answers) -> str:
    about = _subject(check, facts, answers)
    return f"{about} {finding if about.endswith(':') else capitalised(finding)}"


def _subject(check: Check, facts: Facts, answers: Answers) -> str:
    fact = facts[check.facts[0]] if check.facts else None
    if fact and fact.type.kind == "people":
        about = check.expression.replace(f" in {{{check.facts[0]}}}", "")
        return f"{fact.question} {capitalised(filled(about, facts, answers))}:"
    if fact and not check.expression:
        return fact.question
    return capitalised(filled(check.expression, facts, answers)) + ":"


def row_text(row: Row, facts: Facts) -> str:
    words = quoted(row.given.cited.quotes[0].text)
    picked = "; ".join(key_text(key, facts) for key in row.keys)
    return f"{picked}, so the row {words} applies" if picked else f"The text gives {words}"


def key_text(key: Check, facts: Facts) -> str:
    """The answer that picks a row of a table."""
    return _line(key, _need(Condition(key, True, None), facts, {}), facts, {})


def _needs(tests: Tests, facts: Facts, answers: Answers) -> str:
    """What would meet the tests: "at least 16 and at most 24", "No", "full time or part time"."""
    needs = (_need(condition, facts, answers) for condition in tests.conditions)
    return listed(needs, "and" if tests.every else "or")


def comparison_text(check: Check, holds: bool, facts: Facts) -> str:
    """An open check on several facts, as a statement: "rent is more than income / 3"."""
    left = filled(check.expression or f"{{{check.facts[0]}}}", facts, {})
    return f"{left} is {_need(Condition(check, holds, None), facts, {})}"


def filled(expression: str, facts: Facts, answers: Answers) -> str:
    """An expression with each fact's value where it is known, and otherwise its name in words."""

    def fill(found: re.Match[str]) -> str:
        fact = facts.get(found[1])
        answer = answers.get(fact.id) if fact else None
        if fact and answer and not isinstance(answer.value, Bounds | People | None):
            return shown(answer.value, type_to_show(fact))
        return in_words(found[1])

    return _PLACEHOLDER.sub(fill, expression)


def type_to_show(fact: DynamicFact) -> FactType:
    """A plain number has the unit that its question counts in: "How many months…?"."""
    counted = _COUNTED_TIME.search(fact.question)
    if counted and fact.type.kind in ("integer", "float"):
        return replace(fact.type, unit=counted[1].lower())  # type: ignore[arg-type]
    return fact.type


def _solved(check: Check) -> Check:
    """An open check as a test on the one fact that it waits for, whatever it was computed with."""
    if not check.test or not is_about_one_value(check):
        return check
    facts = tuple(dict.fromkeys((check.subject, *check.facts)))
    operator, limit = check.test.operator, check.test.constant
    plain = replace(check, left=None, expression="", right_expression="")
    return replace(plain, facts=facts, operator=operator, right=limit)


def _type_of(check: Check, facts: Facts) -> FactType:
    if check.facts and not check.expression:
        return type_to_show(facts[check.facts[0]])
    types = [facts[fact].type for fact in check.facts]
    # Arithmetic on sums of money may change their period, but only a ratio is not money.
    if types and all(one.kind == "money" for one in types) and "/ {" not in check.expression:
        return replace(types[0], period=None)
    return FactType("one_of") if isinstance(check.left, str) else _PLAIN_NUMBER


def _need(condition: Condition, facts: Facts, answers: Answers) -> str:
    check, fact_type = condition.check, _type_of(condition.check, facts)
    constant = check.right
    operator = check.operator if condition.wanted else OPPOSITE[check.operator]
    if constant is None:
        dates = any(facts[fact].type.kind == "date" for fact in check.facts[:1])
        like = check.left or (date.min if dates and not check.expression else "")
        return relation(Test(operator, like)) + filled(check.right_expression, facts, answers)
    if isinstance(constant, bool):
        return shown(constant == (operator == "="), fact_type)
    return relation(Test(operator, constant)) + shown(constant, fact_type)


def _known_so_far(check: Check, facts: Facts, answers: Answers) -> str:
    waiting = [facts[fact] for fact in check.unknown]
    given = [(fact, answers[fact.id].value) for fact in waiting if fact.id in answers]
    if any(value is None for _, value in given):
        return "you don't know"
    if len(waiting) == len(given) == 1 and isinstance(given[0][1], Bounds):
        return shown(given[0][1], type_to_show(given[0][0]))
    return "not known yet"


def _comparison(tests: Tests, left: Scalar, facts: Facts, answers: Answers) -> str:
    """What is true of the value: "9 months is less than 12"."""
    fact_type = _type_of(tests.conditions[0].check, facts)
    deciding = [one.check for one in tests.conditions if one.met == tests.met]
    value = shown(left, fact_type)
    if isinstance(left, bool) or any(_true_test(check).operator == "=" for check in deciding):
        return value
    if all(_true_test(check).operator == "\\=" for check in deciding):
        return f"{value}, not {listed(_right_sides(deciding, facts, answers), 'or')}"
    relations = map(_true_relation, deciding)
    sides = zip(relations, _right_sides(deciding, facts, answers), strict=True)
    return f"{value} is {listed(words + side for words, side in sides)}"


def _true_relation(check: Check) -> str:
    """A failed "under 5" is "not under 5": "71 is at least 5" would hide what was asked for."""
    if not check.holds and isinstance(check.left, Fraction) and check.operator in _MISSED:
        return _MISSED[check.operator]
    return relation(_true_test(check))


def _true_test(check: Check) -> Test:
    operator = check.operator if check.holds else OPPOSITE[check.operator]
    return Test(operator, Fraction(0) if check.right is None else check.right)


def _right_sides(checks: Sequence[Check], facts: Facts, answers: Answers) -> list[str]:
    sides = []
    for check in checks:
        side = bare(_true_test(check).constant, _type_of(check, facts))
        how = filled(check.right_expression, facts, answers)
        sides.append(f"{side} ({how})" if how and not how.startswith(f"{side} a") else side)
    return sides
