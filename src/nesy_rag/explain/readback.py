"""Rules in plain English, each part beside the words it came from."""

from dataclasses import dataclass

from nesy_rag.core.proof import Cited, Rule, Step
from nesy_rag.core.results import Citation, Frozen
from nesy_rag.explain.conditions import key_text, needs_text, row_text
from nesy_rag.explain.denials import denied
from nesy_rag.explain.outline import Group, Node, Row, Silence, Tests, outline
from nesy_rag.explain.repeats import Repeat, without_repeats
from nesy_rag.explain.sources import Cite, source_of
from nesy_rag.explain.values import capitalised
from nesy_rag.reasoning.tree import Facts, claims_of

_OPENINGS = {
    "grants": "{outcome} if",
    "requires": "{outcome} only if",
    "excludes": "{outcome} if",
    "defines": "{outcome} exactly if",
}


class RuleLine(Frozen):
    """One part of a rule, for someone who knows no Prolog."""

    text: str
    citation: Citation | None = None
    is_verbatim: bool = False
    """The condition was not understood, so it is asked in the source's words."""
    parts: tuple["RuleLine", ...] = ()


def read_back(proof: Step, facts: Facts, cite: Cite) -> tuple[RuleLine, ...]:
    """One tree for each rule of each claim in the query. The proof is one made with no facts."""
    reader = _Reader(facts, cite)
    trees = (without_repeats(claim, lambda _: None)[0] for claim, _ in claims_of(proof))
    return tuple(reader.claim(tree) for tree in trees if isinstance(tree, Rule))


def _outlined(rule: Rule) -> Group:
    # A check against today's date is settled even with no facts, but here it is only a condition.
    group = outline(rule, lambda _: None)
    assert isinstance(group, Group)
    return group


@dataclass(frozen=True, slots=True)
class _Reader:
    facts: Facts
    cite: Cite

    def claim(self, rule: Rule) -> RuleLine:
        group = _outlined(rule)
        role, outcome = rule.role or "grants", (rule.outcome or "").rstrip(".")
        if role == "excludes" and (group.parts or group.every):
            outcome = denied(outcome) or f"“{outcome}” is not so"
        match role, group.parts:
            case "excludes", (Group(rule=Rule() as exception, wanted=False),):
                return self._group(f"{outcome}, except if", _outlined(exception), rule.cited)
        if group.parts:
            opening = _OPENINGS[role].format(outcome=outcome)
            return self._group(opening, group, rule.cited)
        text = f"{outcome} (no conditions)" if group.every else f"Never applies: “{outcome}”"
        return self._line(text, rule.cited)

    def _part(self, node: Node, around: Cited, *, among_all: bool) -> RuleLine:
        source = source_of(node, self.facts) or around
        match node:
            case Tests(conditions):
                is_verbatim = any(self.facts[fact].verbatim for fact in conditions[0].check.facts)
                return self._line(needs_text(node, self.facts), source, is_verbatim=is_verbatim)
            case Row():
                return self._line(row_text(node, self.facts), source)
            case Silence(point):
                return self._line(f"Not settled: {point.reason}", source)
            case Group(rule=Repeat()):
                return self._line(f"As before, this {'holds' if node.wanted else 'fails'}", source)
            case Group(is_table=True):
                rows = tuple(self._row(row, source) for row in node.parts)
                return RuleLine(text="By the row of the table that applies:", parts=rows)
            case Group(rule=Rule() as rule, wanted=False):
                # An exception is read as the text states it, not as what would avoid it.
                opening = "But not if" if among_all else "The following is not so, namely"
                return self._group(opening, _outlined(rule), source)
            case Group(rule=Rule(outcome=str(outcome))):
                return self._group(f"{outcome.rstrip('.')}, which is so if", node, source)
            case Group(parts=(only,)):
                return self._part(only, source, among_all=among_all)
            case Group():
                return self._group("", node, source)

    def _group(self, opening: str, group: Group, source: Cited) -> RuleLine:
        if not group.parts:
            text = f"{opening} (this {'always' if group.every else 'never'} holds)"
        elif opening and len(group.parts) == 1:
            text = f"{opening}:"
        else:
            text = f"{opening} {'all of these hold' if group.every else 'one of these holds'}:"
        parts = tuple(self._part(part, source, among_all=group.every) for part in group.parts)
        return self._line(capitalised(text.strip()), source if group.rule else None, parts)

    def _row(self, row: Node, around: Cited) -> RuleLine:
        """On one line where a key leads to one test, as in a table of limits."""
        match row:
            case Group(parts=(Row(given, keys), Tests() as then)) if keys:
                picked = "; ".join(key_text(key, self.facts) for key in keys)
                return self._line(f"{picked} → {needs_text(then, self.facts)}", given.cited)
            case Group(parts=(*_, Silence(point)), rule=None):
                return RuleLine(text=f"With no such row, {point.reason}")
            case _:
                return self._part(row, around, among_all=False)

    def _line(
        self,
        text: str,
        source: Cited | None,
        parts: tuple[RuleLine, ...] = (),
        *,
        is_verbatim: bool = False,
    ) -> RuleLine:
        citation = self.cite(source.module, source.quotes[0]) if source and source.quotes else None
        return RuleLine(text=text, citation=citation, is_verbatim=is_verbatim, parts=parts)
