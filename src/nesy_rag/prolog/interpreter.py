"""Run a query over modules, and return its proof."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from nesy_rag.core.errors import CaseError, EngineError
from nesy_rag.core.modules import Module, Quote
from nesy_rag.core.proof import Cited, Step
from nesy_rag.core.values import Value
from nesy_rag.prolog import terms
from nesy_rag.prolog.bounds import out_of_bounds
from nesy_rag.prolog.engine import Loaded, Prolog
from nesy_rag.prolog.steps import read_proof


def claims_in(prolog: Prolog, query: str) -> tuple[str, ...]:
    """The claims that a query names, as `module:claim`."""
    return _read_query(prolog, query)[1]


def prove(
    prolog: Prolog, query: str, modules: Sequence[Module], values: Mapping[str, Value], today: date
) -> Step:
    """The proof of a query, with every test on a fact that is not in `values` left open."""
    goal, _ = _read_query(prolog, query)
    known = ", ".join(
        f"{terms.atom(module.name)}:{terms.atom(fact.name)}= {terms.value(given, fact.type)}"
        for module in modules
        for fact in module.facts
        if (given := values.get(fact.id)) is not None
    )
    with prolog.holding([module.text for module in modules]) as loaded:
        held = {module.name: (module, own) for module, own in zip(modules, loaded, strict=True)}
        keys = ", ".join(f"{terms.atom(name)}-{own.key}" for name, (_, own) in held.items())
        reply = prolog.call(
            "interpreter", f"prove({goal}, [{keys}], [{known}], {terms.value(today)})"
        )

    quotes: dict[str, Mapping[int, list[Quote]]] = {}

    def cited(module: str, offsets: list[int]) -> Cited:
        if module not in quotes:
            quotes[module] = _quotes_by_clause(*held[module])
        return Cited(module, tuple(dict.fromkeys(q for at in offsets for q in quotes[module][at])))

    try:
        return read_proof(reply, cited)
    except RecursionError:
        raise EngineError("the rules call each other too deeply to be explained") from None


@lru_cache(maxsize=256)
def _read_query(prolog: Prolog, query: str) -> tuple[str, tuple[str, ...]]:
    goal = f"read_query({terms.string(query)})"
    read = None if out_of_bounds(query) else prolog.call("queries", goal)
    if read is None:
        raise CaseError(
            "a query names claims as module:claim, joined only by `,`, `;` and `\\+`, "
            f"and {query[:200]!r} does not"
        )
    _, canonical, claims = read
    return canonical, tuple(dict.fromkeys(claims))


def _quotes_by_clause(module: Module, loaded: Loaded) -> Mapping[int, list[Quote]]:
    quotes = defaultdict(list)
    for supports, quote in zip(loaded.cited, module.quotes, strict=True):
        quotes[supports].append(quote)
    return quotes
