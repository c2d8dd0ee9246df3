"""A proof as lines that a person can read, each with the words that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import JsonValue

from nesy_rag.core.proof import Cited, Not, Rule, Step
from nesy_rag.core.results import ProofStep, Status
from nesy_rag.explain.conditions import row_text, tests_text, type_to_show
from nesy_rag.explain.outline import Group, Node, Row, Silence, Tests, checks_of, nodes_in, outline
from nesy_rag.explain.repeats import Repeat, without_repeats
from nesy_rag.explain.sources import Cite, quoted, source_of
from nesy_rag.explain.values import capitalised, shown
from nesy_rag.reasoning.decide import Decision
from nesy_rag.reasoning.tree import Answers, Facts, claims_of

STATUS: dict[bool | None, Status] = {True: "holds", False: "fails", None: "open"}
_EXCLUSION = {True: "Ruled out by", False: "Not ruled out by", None: "May be ruled out by"}
_CASE = {True: "Your case:", False: "Not your case:", None: "May be your case:"}
# By whether the group is wanted, and whether every part must be met.
_HOW_MANY = {
    (True, True): "needs all of these",
    (True, False): "needs one of these",
    (False, True): "avoided only by all of these",
    (False, False): "avoided by one of these",
}


def proof_steps(
    proof: Step, decision: Decision, facts: Facts, answers: Answers, cite: Cite, headline: str = ""
) -> ProofStep:
    """`decision` is the one made of this very `proof`. `headline` is as for `outcome_of`."""
    outcome = outcome_of(proof, headline)
    top = outline(*without_repeats(proof, decision.holds))
    mattering = {*decision.questions, *decision.unresolved}
    wording = _Wording(mattering, facts, answers, cite, outcome)
    if outcome is None or not isinstance(top, Group):
        return wording.step(top, _Place())
    top = _under_one_head(top)
    text = (
        f"Ruled out: {outcome}"
        if is_negative(proof) or (headline and isinstance(proof, Not))
        else outcome
    )
    return wording.step(top, _Place()).model_copy(
        update={"text": text + _how_many(replace(top, wanted=True))}
    )


def outcome_of(proof: Step, headline: str = "") -> str | None:
    """What the query is about. None if it joins claims that grant different outcomes.

    Whoever composed it may know a `headline`: the one outcome that the others only override.
    """
    if headline:
        return headline.rstrip(".")
    claims = [claim for claim, _ in claims_of(proof) if claim.outcome]
    granting = [claim for claim in claims if claim.role == "grants"] or claims
    outcomes = {(claim.outcome or "").casefold(): claim.outcome or "" for claim in granting}
    return outcomes.popitem()[1].rstrip(".") if len(outcomes) == 1 else None


def is_negative(proof: Step) -> bool:
    """Whether the query asks that its outcome fail, as "Am I barred from…?" does."""
    claims = claims_of(proof)
    return bool(claims) and all(wanted == (claim.role == "excludes") for claim, wanted in claims)


def _is_worth_a_line(group: Group, facts: Facts, *, wanted_around: bool) -> bool:
    """A rule around one part is a layer only if it has words of its own that add something."""
    if len(group.parts) != 1 or group.is_table:
        return True
    if group.rule and group.rule.role:
        return True
    words, inner = source_of(group, facts), source_of(group.parts[0], facts)
    if words is None or (inner and inner.quotes[0] == words.quotes[0]):
        return False
    return group.wanted != wanted_around or not isinstance(group.parts[0], Tests)


def _under_one_head(top: Group) -> Group:
    """The outcome's line stands for the rule that grants it, where there is just one."""
    if top.rule:
        return top if top.rule.role == "grants" and top.parts else Group((top,), True, top.met)
    granting = [p for p in top.parts if isinstance(p, Group) and p.rule and p.rule.role == "grants"]
    match granting:
        case [grant] if grant.parts and (len(grant.parts) == 1 or grant.every == top.every):
            parts = (*grant.parts, *(part for part in top.parts if part is not grant))
            return replace(top, parts=parts, rule=grant.rule)
        case _:
            return top


def _how_many(group: Group) -> str:
    is_several = sum(not isinstance(part, Row) for part in group.parts) > 1
    jointly = "; settled however they are answered" if _is_settled_jointly(group) else ""
    return f" ({_HOW_MANY[group.wanted, group.every]}{jointly})" if is_several else ""


@dataclass(frozen=True, slots=True)
class _Place:
    """What a step inherits from the one above it."""

    source: Cited | None = None
    wanted: bool = True
    is_needed: bool = True
    is_joint: bool = False
    """The step above is settled by its parts together, though none of them is settled alone."""


@dataclass(frozen=True, slots=True)
class _Wording:
    mattering: set[str]
    facts: Facts
    answers: Answers
    cite: Cite
    outcome: str | None

    def step(self, node: Node, place: _Place) -> ProofStep:
        source = source_of(node, self.facts) or place.source or self._first_source(node)
        is_open = node.met is None
        needed = not is_open or place.is_joint or (place.is_needed and self._matters(node))
        parts: tuple[ProofStep, ...] = ()
        if isinstance(node, Group) and not node.is_table:
            if place.source and not _is_worth_a_line(node, self.facts, wanted_around=place.wanted):
                return self.step(node.parts[0], replace(place, source=source))
            is_joint = place.is_joint if is_open else _is_settled_jointly(node)
            inside = _Place(source, node.wanted, needed and is_open, is_joint)
            parts = tuple(self.step(part, inside) for part in node.parts if needed)
        return ProofStep(
            text=self._text(node, place, needed),
            status=STATUS[node.met],
            needed=needed,
            values={} if parts else self._values(node),
            citation=self.cite(source.module, source.quotes[0]) if source else None,
            steps=parts,
        )

    def _text(self, node: Node, place: _Place, needed: bool) -> str:
        match node:
            case Tests():
                return tests_text(node, self.facts, self.answers, needed=needed)
            case Row():
                return row_text(node, self.facts)
            case Silence(point):
                return capitalised(point.reason)
            case Group(rule=Repeat() as rule):
                return f"{self._rule_text(node, rule, place)} (as before)"
            case Group(rule=Rule() as rule):
                return (
                    self._rule_text(node, rule, place)
                    if needed
                    else f"Not needed: {self._words(rule)}"
                )
            case Group() if not needed:
                return f"Not needed: {self._questions(node)}"
            case Group(is_table=True):
                return self._table_text(node)
            case Group(parts=()):
                holds = node.met == node.wanted
                return "The text sets no condition on this" if holds else "No rule gives this"
            case Group():
                return "All of these" if node.every else "One of these"

    def _rule_text(self, group: Group, rule: Rule, place: _Place) -> str:
        words = self._words(rule)
        applies = None if group.met is None else group.met == group.wanted
        if rule.role == "excludes":
            words = f"{_EXCLUSION[applies]} {words}"
        elif rule.role == "requires":
            words = f"Required: {words}"
        elif not (group.wanted and place.wanted):
            words = f"{_CASE[applies]} {words}"
        return words + _how_many(group)

    def _words(self, rule: Rule) -> str:
        is_its_own = rule.role == "defines" or (rule.role == "grants" and not self.outcome)
        if rule.cited.quotes and not is_its_own:
            return quoted(rule.cited.quotes[0].text)
        return rule.outcome or "A rule of the text"

    def _table_text(self, table: Group) -> str:
        if table.met is None:
            return f"Depends on the row of a table: {self._questions(table)}"
        fits = "Whichever row of the table applies, it is met"
        known = (f"{self.facts[fact].question} {v}" for fact, v in self._values(table).items())
        opening = fits if table.met == table.wanted else "No row of the table is met"
        return ": ".join(filter(None, [opening, "; ".join(known)]))

    def _questions(self, node: Node) -> str:
        questions = (self.facts[fact].question for fact in self._ids(node, unknown=True))
        return " ".join(dict.fromkeys(questions)) or "another way"

    def _matters(self, node: Node) -> bool:
        unseen = any(
            isinstance(part, Silence) or (isinstance(part, Group) and isinstance(part.rule, Repeat))
            for part in nodes_in(node)
        )
        return unseen or not self.mattering.isdisjoint(self._ids(node, unknown=True))

    def _ids(self, node: Node, *, unknown: bool) -> Iterator[str]:
        for check in checks_of(node):
            yield from (self.facts[fact].id for fact in (check.unknown if unknown else check.facts))

    def _values(self, node: Node) -> dict[str, JsonValue]:
        return {
            fact: shown(self.answers[fact].value, type_to_show(self.facts[fact]))
            for fact in self._ids(node, unknown=False)
            if fact in self.answers
        }

    def _first_source(self, node: Node) -> Cited | None:
        return next(filter(None, (source_of(part, self.facts) for part in nodes_in(node))), None)


def _is_settled_jointly(group: Group) -> bool:
    parts = (part for part in group.parts if not isinstance(part, Row))
    return group.met is not None and all(part.met != group.met for part in parts)
