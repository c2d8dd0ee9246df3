"""Seeded handbooks and cases, in which no two sections or stories are alike."""

import random
from itertools import product
from pathlib import Path
from typing import Any

PLACES = ["Ashford", "Brindle", "Calder", "Dunmore", "Elmstead", "Farrow", "Glenby", "Harwick"]
TOPICS = ["childcare", "cycling", "dental", "funeral", "garden", "heating", "laptop", "library"]
TOPICS += ["music", "parking", "relocation", "roofing", "swimming", "training", "uniform", "water"]
KINDS = ["grant", "voucher", "loan", "rebate", "allowance", "permit", "bursary", "discount"]
CONDITIONS = [
    ("own a car", "We have an old estate car."),
    ("rent your home", "I rent a flat above a shop."),
    ("are a full-time student", "I'm at college all week."),
    ("care for a relative", "I look after my father."),
    ("have a bank account", "My wages go into my bank account."),
    ("receive a state pension", "I don't get a pension."),
    ("work night shifts", "I only ever work days."),
    ("are a member of a union", "I joined the union last spring."),
]
FILLER = [
    "The {name} is paid from the {place} community fund, which is reviewed each spring.",
    "Most applications for the {name} are answered by letter, and the office can help by phone.",
    "The {name} replaced an older scheme that ran in {place} for {number} years.",
]
SECTIONS_A_DOCUMENT = 16

Case = dict[str, Any]


def write_handbooks(folder: Path, sections: int, cases: int) -> list[Case]:
    chance = random.Random(sections)
    names = [" ".join(parts) for parts in product(PLACES, TOPICS, KINDS)][:: 1024 // sections]
    folder.mkdir(parents=True)
    told = {}
    for position, name in enumerate(names[:sections]):
        conditions = chance.sample(CONDITIONS, 4)
        told[name] = [story for _, story in conditions]
        with (folder / f"handbook_{position // SECTIONS_A_DOCUMENT}.md").open("a") as file:
            file.write(_section(name, [words for words, _ in conditions], chance))
    asked = [chance.choice(list(told)) for _ in range(cases)]
    return [_case(name, told[name], number, chance) for number, name in enumerate(asked)]


def _section(name: str, conditions: list[str], chance: random.Random) -> str:
    filler = chance.choice(FILLER).format(
        name=name, place=name.split()[0], number=chance.randint(2, 40)
    )
    return (
        f"## {name}\n\n{filler} You can get the {name} if you:\n\n"
        f"- are at least {chance.randint(16, 40)} years old\n- {conditions[0]}\n"
        f"- {conditions[1]} or {conditions[2]}\n"
        f"- have a household income under ${chance.randint(30, 90)},000 a year\n\n"
        f"You cannot get the {name} if you {conditions[3]}.\n\n"
    )


def _case(name: str, stories: list[str], number: int, chance: random.Random) -> Case:
    # The number keeps each text new to the models' caches.
    told = (f"{each[:-1]} near stop {number}." for each in chance.sample(stories, 2))
    opening = chance.choice(["Can I get", "Am I eligible for", "Do I qualify for", "Could I claim"])
    return {
        "question": f"{opening} the {name}, as a caller on line {number}?",
        "scenario": f"I'm {chance.randint(41, 80)}. {' '.join(told)}",
    }
