"""A large store of invented council policies, built without compiling and embedding them all.

The first documents go through `add`. Each of the rest is one of those under another town's name,
with its vectors moved toward that name and along the difference of two other real vectors.
"""

import random
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from nesy_rag import KnowledgeBase
from nesy_rag.core.digest import digest
from nesy_rag.core.modules import Module
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.store.records import StoredDocument
from nesy_rag.store.store import open_store

CHUNKS_A_DOCUMENT = 10
REAL_DOCUMENTS = 200
_DRIFT = 0.4
_MODULE = TypeAdapter(Module)

SUBJECTS = """heating childcare bicycle funeral dental roofing tuition transport hearing flood solar
library uniform moving garden wheelchair broadband farming fishing sports music theatre recycling
parking adoption nursing boiler insulation laundry language apprenticeship museum ferry orchard
bakery workshop eyewear meal holiday legal market shelter water veterinary swimming textbook
laptop furniture translation counselling""".split()  # noqa: SIM905
KINDS = "grant loan allowance voucher permit discount rebate subsidy pass bursary".split()  # noqa: SIM905
CONDITIONS = [
    "are at least {age} years old",
    "are under {age}",
    "have lived here for at least {months} months",
    "have worked for at least {months} months",
    "earn less than ${money} a month",
    "have savings of less than ${money}",
    "rent your home",
    "own your home",
    "care for a relative",
    "have a disability",
    "are a full-time student",
    "are a veteran",
    "run a {subject} business",
    "have paid a {subject} bill this year",
    "have completed a {subject} course",
    "belong to a {subject} club",
    "hold a {subject} certificate",
    "work in {subject} services",
]
STORIES = [
    "I am {age} years old and rent my home.",
    "I have lived here for {months} months. I earn ${money} a month.",
    "I care for a relative and work in {subject} services.",
    "I am a full-time student with savings of ${money}.",
]
# All of one length, so that one can replace another without moving a citation.
_SYLLABLES = ["".join(pair) for pair in product("bdfgklmprtvz", "aiou")]
TOWNS = ["".join(parts).title() + "k" for parts in product(_SYLLABLES, repeat=3)]
random.Random(0).shuffle(TOWNS)


def schemes_of(number: int) -> list[str]:
    chance = random.Random(number % REAL_DOCUMENTS)
    subjects = chance.sample(SUBJECTS, CHUNKS_A_DOCUMENT)
    return [f"{TOWNS[number]} {subject} {chance.choice(KINDS)}" for subject in subjects]


def text_of(number: int) -> str:
    chance = random.Random(-number)
    sections = [f"# {TOWNS[number]} council"]
    for scheme in schemes_of(number):
        *conditions, bar = (_filled(each, chance) for each in chance.sample(CONDITIONS, 4))
        listed = f", {chance.choice(['and', 'or'])}\n".join(f"- {each}" for each in conditions)
        # Street names follow Zipf's law, as the rarer words of real text do.
        streets = ", ".join(TOWNS[-int(20_000 ** chance.random())] for _ in range(12))
        sections.append(
            f"## {scheme}\n\nYou can get the {scheme} if you:\n\n{listed}.\n\n"
            f"You cannot get the {scheme} if you {bar}.\n\nThere are offices in {streets}."
        )
    return "\n\n".join(sections) + "\n"


def case_about(documents: int, chance: random.Random) -> tuple[str, str, str]:
    """A question, a story, and the document that answers."""
    number = chance.randrange(documents)
    question = f"Can I get the {chance.choice(schemes_of(number))}?"
    return question, _filled(chance.choice(STORIES), chance), _name(number)


def _name(number: int) -> str:
    return f"{TOWNS[number].lower()}.md"


def _filled(template: str, chance: random.Random) -> str:
    return template.format(
        age=chance.randrange(16, 80),
        months=chance.randrange(2, 60),
        money=f"{chance.randrange(500, 9000, 10):,}",
        subject=chance.choice(SUBJECTS),
    )


def build(folder: Path, documents: int) -> None:
    with KnowledgeBase(folder) as base:
        for number in range(min(documents, REAL_DOCUMENTS)):
            base.add_text(_name(number), text_of(number))
    if documents <= REAL_DOCUMENTS:
        return
    towns = load_embedder(EmbedderSettings()).embed_passages(TOWNS[:documents])
    chance = np.random.default_rng(0)
    with closing(open_store(folder)) as store:
        real = [store.load(_name(number)) for number in range(REAL_DOCUMENTS)]
        vectors = np.array([chunk.vector for each in real for chunk in each.chunks])
        for first in range(REAL_DOCUMENTS, documents, REAL_DOCUMENTS):
            derived = []
            for old, new in enumerate(range(first, min(first + REAL_DOCUMENTS, documents))):
                one, other = chance.choice(vectors, (2, len(real[old].chunks)))
                drift = _DRIFT * (towns[new] - towns[old] + one - other)
                derived.append(_renamed(real[old], TOWNS[old], TOWNS[new], drift))
            store.save(*derived)


def _renamed(stored: StoredDocument, old: str, new: str, drift: np.ndarray) -> StoredDocument:
    def swap(text: str) -> str:
        return text.replace(old, new).replace(old.lower(), new.lower())

    moved = np.array([chunk.vector for chunk in stored.chunks]) + drift
    moved /= np.linalg.norm(moved, axis=1, keepdims=True)
    chunks = tuple(
        replace(
            each,
            key=digest(new, each.key),
            wording=digest(new, each.wording),
            name=swap(each.name),
            chunk=replace(
                each.chunk,
                text=swap(each.chunk.text),
                headings=tuple(map(swap, each.chunk.headings)),
            ),
            terms=tuple(map(swap, each.terms)),
            vector=vector,
        )
        for each, vector in zip(stored.chunks, moved, strict=True)
    )
    modules = tuple(
        replace(
            each,
            module=_MODULE.validate_json(swap(_MODULE.dump_json(each.module).decode())),
            chunks=tuple(digest(new, key) for key in each.chunks),
        )
        for each in stored.modules
    )
    document = replace(stored.document, name=swap(stored.name), text=swap(stored.document.text))
    return replace(stored, document=document, chunks=chunks, modules=modules, revision=0)
