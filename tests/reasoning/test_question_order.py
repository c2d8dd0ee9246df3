"""How long conversations last, against the shortest that any order of questions allows."""

from functools import cache
from random import Random

from reasoning.rules import brief

FACTS = "abcde"
RULES = 10


def random_goal(random, names):
    if len(names) == 1:
        return f"{names[0]}({random.choice(['true', 'false'])})"
    cut = random.randint(1, len(names) - 1)
    sides = random_goal(random, names[:cut]), random_goal(random, names[cut:])
    return f"({random.choice([', ', ' ; ']).join(sides)})"


def expected_questions(rules):
    """Ours, in the text's order, and the fewest, if each answer is as likely yes as no."""

    @cache
    def to_ask(known):
        return rules.outcome(**dict(known))[1:]

    @cache
    def length(known, candidates):
        return min(
            (
                1 + sum(length(known | {(name, value)}, candidates) for value in (True, False)) / 2
                for name in candidates(to_ask(known))
            ),
            default=0,
        )

    orders = (lambda names: names[:1], lambda names: sorted(names)[:1], tuple)
    return [length(frozenset(), order) for order in orders]


def test_conversations_are_about_as_short_as_they_can_be():
    random = Random(0)
    goals = [random_goal(random, FACTS) for _ in range(RULES)]
    lengths = [expected_questions(brief(goal, **dict.fromkeys(FACTS, "bool"))) for goal in goals]
    ours, in_text_order, fewest = (sum(each) / RULES for each in zip(*lengths, strict=True))
    print(f"ours {ours:.3f}, in the text's order {in_text_order:.3f}, fewest {fewest:.3f}")
    assert fewest <= ours < 1.01 * fewest < in_text_order
