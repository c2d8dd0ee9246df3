"""If, only if, unless and except: parting a sentence from the cases that it is limited to."""

from dataclasses import dataclass

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.rewording import opens_question, positive
from nesy_rag.language.wordings import union
from nesy_rag.synthesis.english.conditions.other_limits import limits_in
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST

_MARKERS = ("only_if", "unless", "except_for", "if")
_ANY_MARKER = union(*(cues(f"conditional.{kind}") for kind in _MARKERS))


@dataclass(frozen=True, slots=True)
class Hedged:
    main: Phrase
    cases: tuple[Phrase, ...] = ()
    necessary: tuple[Phrase, ...] = ()
    unless: tuple[Phrase, ...] = ()
    excepted: tuple[Phrase, ...] = ()
    """Noun phrases, where all the others are clauses."""

    @property
    def is_plain(self) -> bool:
        return not (self.cases or self.necessary or self.unless or self.excepted)


def hedged(words: Phrase, *, temporal: bool = True) -> Hedged:
    """Unless `temporal`, a later "when", "while" or "other than" stays in the main clause."""
    if not _ANY_MARKER.find(words):
        return Hedged(words)
    found: dict[str, list[Phrase]] = {marker: [] for marker in _MARKERS}
    while (marker := _marker_at(words, 0)) and (start := _main_start(words, marker[1])):
        found[marker[0]].append(words[marker[1] : start].trimmed())
        words = words[start:]
        words = words[1:] if words.at(0) == "then" else words
    main, trailing = _trailing(words, temporal)
    for kind, part in trailing:
        found[kind].append(part)
    kept = {kind: tuple(filter(_says_something, parts)) for kind, parts in found.items()}
    return Hedged(main, kept["if"], kept["only_if"], kept["unless"], kept["except_for"])


def _says_something(part: Phrase) -> bool:
    return bool(part) and not cues("conditional.empty").is_all_of(part)


def _marker_at(words: Phrase, index: int) -> tuple[str, int] | None:
    """The kind of the marker that starts at `index`, and where its condition starts."""
    for kind in _MARKERS:
        if length := cues(f"conditional.{kind}").at(words, index):
            end = index + length
            kept = words.at(end - 1) in cues("conditional.kept")
            if words.at(end - 1) == "after":
                return kind, end - (clause_of(words[end:], Evidence.STRONG) is None)
            return kind, end - kept
    return None


def _main_start(words: Phrase, start: int) -> int | None:
    """Where the main clause begins, after a condition that opens the sentence."""
    commas = [i + 1 for i in range(start + 1, len(words) - 1) if words.at(i) == ","]
    for index in commas:
        if _opens_main_clause(words[index:]):
            return index
    for index in range(start + 2, len(words) - 1):
        if words.at(index) == "then" or _resumes_without_comma(words, start, index):
            return index
    return commas[-1] if commas else _bare_subject(words, start)


def _bare_subject(words: Phrase, start: int) -> int | None:
    """ "Once the sum is reached | payments will stop"."""
    modal = max((i for i, key in enumerate(words.keys) if key in lx.MODALS), default=0)
    is_noun = modal > start + 2 and lx.is_plural(words.at(modal - 1))
    return modal - 1 if is_noun and clause_of(words[start : modal - 1], Evidence.FAIR) else None


def _resumes_without_comma(words: Phrase, start: int, index: int) -> bool:
    key, previous = words.at(index), words.at(index - 1)
    joined = lx.is_function_word(previous) and previous not in ("it", "them", "this", "over")
    is_a_verb = lx.is_auxiliary(previous) and not words.at(index - 2).isdigit()
    if joined or is_a_verb or not (key in lx.PRONOUNS or key in ("the", "your")):
        return False
    clause = clause_of(words[index:], Evidence.STRONG)
    if not clause or len(clause.subject) > 3 or clause.subject[1:].has(lx.PRONOUNS):
        return False
    ruling = ("modality.obligation", "modality.need", "modality.eligibility", "modality.getting")
    modal = clause.verb in lx.MODALS or clause.verb in lx.DO
    rules = modal or any(cues(table).at(clause.predicate) for table in ruling)
    last_chance = key in lx.PRONOUNS and not words[index + 1 :].has(lx.PRONOUNS)
    return (rules or last_chance) and clause_of(words[start:index]) is not None


def _opens_main_clause(rest: Phrase) -> bool:
    first = rest.at(skip_adverbs(rest, 0))
    if first in lx.CONJUNCTIONS or first in lx.RELATIVES or first in lx.PREPOSITIONS:
        return False
    if first == "please" or opens_question(rest) or rest.at(0) == "then":
        return True
    series = rest.index({","})
    own = rest[:series]
    if _goes_on_with_conditions(rest):
        return False
    if "VB" in lx.tags(first) and not clause_of(own, Evidence.STRONG):
        in_series = series is not None and rest.at(series + 1) in lx.CONJUNCTIONS
        later = any(key == "," and rest.at(i + 1) in lx.PRONOUNS for i, key in enumerate(rest.keys))
        return not (in_series or later) and (lx.is_verb_first(first) or series is None)
    return clause_of(own, Evidence.FAIR) is not None


def _goes_on_with_conditions(rest: Phrase) -> bool:
    """The second part of "if A, B or C, you can…": a conjunction, and then the main clause."""
    commas = (at + 1 for at, key in enumerate(rest.keys) if key == ",")
    for start in commas:
        main = clause_of(rest[start:], Evidence.STRONG)
        if main and rest.at(start) in lx.PRONOUNS and main.verb in lx.MODALS:
            before = rest[:start]
            return before.has({"and", "or"}) and not (
                before.has(lx.MODALS) or _ANY_MARKER.find(before)
            )
    return False


def _trailing(words: Phrase, temporal: bool) -> tuple[Phrase, list[tuple[str, Phrase]]]:
    """The main clause, and the conditions after it. "Unless" ends an "if" before it."""
    marks: list[tuple[str, int, int]] = []
    is_a_test = not temporal or cues("modality.obligation").find(words) is not None
    if is_a_test and words.keys.count("if") == 1 and limits_in(words):
        return words, []
    for index, _ in _ANY_MARKER.find_all(words):
        # The "not" of "you cannot if…" belongs to its verb.
        index += words.at(index) == "not" and lx.is_auxiliary(words.at(index - 1))
        marker = _marker_at(words, index)
        inner = words.at(index) in cues("conditional.loose") or _opens_next_case(words, index)
        if not marker or (inner and not temporal) or (marks and index < marks[-1][2]):
            continue
        if not marks and _is_in_the_subject(words[:index], words[marker[1] :]):
            continue
        if _counts(words, index, marker[0], marks[-1][0] if marks else ""):
            marks.append((marker[0], index, marker[1]))
    if not marks:
        return words, []
    main = words[: marks[0][1]].trimmed()
    parts = []
    for (kind, _, start), end in zip(marks, [*(m[1] for m in marks[1:]), len(words)], strict=True):
        part = words[start:end]
        if (resumed := _resumption(main, part)) is not None:
            part, main = part[:resumed], main + part[resumed:].trimmed({","})
        parts.append((kind, part if part.last == LIST else part.trimmed()))
    return main, parts


def _is_in_the_subject(before: Phrase, rest: Phrase) -> bool:
    """ "Staff who are hurt | while they work can claim": the main verb is yet to come."""
    if before.at(nouns.head_end(before)) not in ("who", "that") or before.has(lx.MODALS):
        return False
    verb = rest.index(lx.MODALS, 2) or (cues("modality.eligibility").find(rest, 2) or (0,))[0]
    own = rest[:verb]
    is_open = own.has(lx.RELATIVES) or (lx.is_function_word(own.last) and own.last != "it")
    return bool(verb) and not is_open and clause_of(own, Evidence.FAIR) is not None


def _opens_next_case(words: Phrase, index: int) -> bool:
    """The later "if"s of "if A, if B, or if C", which qualify nothing."""
    if words.at(index - 1) in ("or", "and"):
        return True
    pairs = zip(words.keys[index:], words.keys[index + 1 :], strict=False)
    return words.at(index - 1) == "," and any(p in (("or", "if"), ("and", "if")) for p in pairs)


def _counts(words: Phrase, index: int, kind: str, open_kind: str) -> bool:
    key, previous = words.at(index), words.at(index - 1)
    if open_kind in ("unless", "except_for"):
        return False
    if kind != "if":
        # "Under other than usual terms" excepts nothing.
        return key != "other" or previous not in lx.PREPOSITIONS
    if previous == "," and words.at(index - 2) == "or" and "," in words.keys[index:]:
        # "A resident or, if you live abroad, a citizen" is one condition.
        return False
    is_a_time = previous == "time" and lx.is_determiner(words.at(index - 2))
    if (is_a_time or previous in ("or", "and")) and key in cues("conditional.temporal"):
        return False
    if cues("conditional.applying").is_all_of(words[index : words.index({",", "and"}, index)]):
        return False
    if cues("conditional.asking").before(words[max(0, index - 2) : index]) is not None or (
        open_kind and key not in ("as", "provided")
    ):
        return False
    if key in ("provided", "providing") and words.at(index + 1) in ("a", "an"):
        own = clause_of(words[index + 1 :], Evidence.STRONG)
        return own is not None and len(own.subject) <= 3 and clause_of(words[:index]) is not None
    if key == "where":
        return _gives_a_case(words, index)
    if key == "while" and (
        words.at(index + 1) in lx.PREPOSITIONS or lx.is_participle(words.at(index + 1))
    ):
        return True
    if key in ("once", "while"):
        following = words.at(index + 1)
        is_a_rate = following in ("a", "an") and words.at(index + 2) in cues("conditional.rates")
        return following in lx.PRONOUNS or (
            lx.is_determiner(following) and following != "every" and not is_a_rate
        )
    return True


def _gives_a_case(words: Phrase, index: int) -> bool:
    """Unlike the "where" of "the town where you live" and of "tell us where it is"."""
    previous, rest = words.at(index - 1), words[index + 1 :]
    if previous == "," or lx.is_participle(previous) or rest.last == LIST:
        return True
    is_a_place = lx.singular(previous) in cues("conditional.places") or previous in lx.PREPOSITIONS
    is_one_thing = words[max(0, index - 2) : index].has({"a", "an"})
    clause = clause_of(rest, Evidence.FAIR)
    is_whole = clause is not None and len(positive(clause)[0].complement.trimmed()) > 1
    is_whole = is_whole or (clause is not None and clause.subject.keys != ("you",))
    return is_whole and not (is_a_place or is_one_thing or rest.last in lx.PREPOSITIONS)


def _resumption(main: Phrase, part: Phrase) -> int | None:
    """In "all firms except charities must file", the main clause goes on after the condition."""
    if not main or clause_of(main) or "VB" in lx.tags(main.at(0)) or not main.at(0).isalpha():
        return None
    return part.index(lx.MODALS, 1) if main.at(0) not in ("a", "an") else None
