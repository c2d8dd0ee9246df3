"""Whether a clause affirms, denies, demands or releases."""

from dataclasses import dataclass
from itertools import dropwhile, pairwise

from nesy_rag.language.terms import terms_of, words_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.question_form import yes_no_clause

_LONGEST_SUBJECT = 4
_LONGEST_OBJECT = 3


@dataclass(frozen=True, slots=True)
class Stance:
    """What the main clause of a question or an outcome says of its topic."""

    denied: bool
    """As in "is not…" and "is barred from…"."""
    allowed: bool
    """As in "can…" and "is eligible…"."""
    demanded: bool
    exempt: bool
    """As in "is exempt from…" and "need not…"."""
    pays: bool
    """The person does, and not the author of the policy."""
    terms: frozenset[str]
    without: frozenset[str]
    """The terms after "without"."""
    spared: frozenset[str]
    """The first terms after "exempt from"."""

    def mentions(self, *lists: str) -> bool:
        return not self.terms.isdisjoint(cues.terms(*lists))


def stance_of(statement: str) -> Stance:
    return _stance(words_of(statement.lower()), inverted=False)


def stance_of_question(question: str) -> Stance:
    words = yes_no_clause(question) or words_of(question.lower())
    inverted = bool(words) and words[0] in cues.words("question.auxiliaries")
    return _stance(words, inverted=inverted)


def _stance(sentence: list[str], *, inverted: bool) -> Stance:
    words = _main_clause(cues.joined(sentence))
    before, _, after = " ".join(words).partition(" without ")
    clause = before.split()
    if inverted and clause[1:2] == ["not"]:
        # "Does not having a permit rule me out?" is about doing without one.
        after = " ".join([*clause[2 : 2 + _LONGEST_SUBJECT], after])
    negated = _is_negated(clause, inverted=inverted)
    demanded = _is_demand(clause)
    release = next((at for at in range(len(clause)) if _exempts(clause, at)), None)
    exempt = release is not None
    spared = () if release is None else terms_of(" ".join(clause[release + 1 :]))[:_LONGEST_OBJECT]
    # "Must not" forbids, while "need not" and "do not have to" release.
    forbids = negated and " must not " in f" {' '.join(sentence)} "
    released = negated and demanded and not forbids and not exempt
    return Stance(
        denied=(negated and not released) != _is_barred(clause),
        allowed=not cues.words("polarity.entitling", "polarity.allowing").isdisjoint(clause),
        demanded=demanded and not negated and not exempt,
        exempt=exempt or released,
        pays=_pays(clause) and not (negated or exempt),
        terms=frozenset(terms_of(before)),
        without=frozenset(terms_of(after)),
        spared=frozenset(spared),
    )


def _main_clause(words: list[str]) -> list[str]:
    subordinators = cues.words("polarity.subordinators")
    ends = (at for at, word in enumerate(words) if at > 2 and word in subordinators)
    return words[: next(ends, len(words))]


def _is_demand(words: list[str]) -> bool:
    """A word of obligation that no permission governs: not "Can I get the help I need?"."""
    if words[:2] in (["should", "i"], ["should", "we"], ["you", "should"]):
        return True
    for at, word in enumerate(words):
        if word in cues.words("wording.demanding"):
            return not (word == "needs" and at == len(words) - 1)
        if word in cues.words("wording.having") - {"able", "possible"} and words[0] == "can":
            return False
        if word in {"can", "eligible", "entitled", "qualify"} and at:
            return False
    return False


def _is_negated(words: list[str], *, inverted: bool) -> bool:
    """Whether the main verb is negated. "Can't I…?" and "Can I not…?" only expect a yes."""
    for at, word in enumerate(words[:-1]):
        if word in cues.words("polarity.affirming") and at < _LONGEST_SUBJECT:
            return _is_negated(words[at + 1 :], inverted=False)
    negations = cues.words("polarity.negations")
    if inverted:
        if words[0] in {"can", "could"} or not (verb := _after_subject(words[1:])):
            return False
    elif _denies_its_noun(words):
        return True
    else:
        auxiliaries = cues.words("question.auxiliaries") | {"i'm", "you're", "need"}
        verb = list(dropwhile(lambda word: word not in auxiliaries, words))
        if verb and (verb[0] in negations or verb[0].endswith("n't")):
            return True
        verb = verb[1:]
    return bool(verb) and (verb[0] in negations or verb[:2] == ["no", "longer"])


def _denies_its_noun(words: list[str]) -> bool:
    """ "No fee is due" and "It needs no permit", but not "No more than two can go"."""
    for at, (before, word) in enumerate(pairwise(["", *words])):
        is_placed = not at or before in cues.words("wording.demanding")
        if is_placed and word in cues.words("polarity.none"):
            return "than" not in words[at : at + 3]
    return False


def _after_subject(words: list[str]) -> list[str]:
    """From the negation on, if one follows the subject: not that of "people not living here"."""
    for at, (word, following) in enumerate(pairwise(words[: _LONGEST_SUBJECT + 2])):
        if word == "no" or word in cues.words("polarity.negations"):
            is_personal = at == 1 and words[0] in cues.words("question.subjects")
            is_another_verb = following.endswith("ing") or following in {"to", "for", "only"}
            return words[at:] if at and (is_personal or not is_another_verb) else []
    return []


def _stands(words: list[str], at: int, cue_list: str) -> bool:
    """The word is of the list and is said of the subject: "are banned", but not "banned goods"."""
    if words[at] not in cues.words(cue_list):
        return False
    before = words[at - 1] if at else ""
    if before in cues.words("question.determiners") - {"this", "that"} | {"my", "our", "for"}:
        return False
    after_subject = before in {"i", "we", "you", "be", "it", "me", "us", "are", "is", "not"}
    following = words[at + 1 : at + 2]
    return after_subject or not following or not terms_of(following[0])


def _pays(words: list[str]) -> bool:
    """ "You pay" and "Must we pay…?", but neither "We will pay" nor "Can I pay by card?"."""
    before = words[: words.index("pay")] if "pay" in words else []
    is_person = not {"you", "i"}.isdisjoint(before) or "we" in before[1:]
    is_charged = not cues.words("polarity.charged").isdisjoint(words)
    return is_charged or (is_person and "can" not in before)


def _is_barred(words: list[str]) -> bool:
    # After "Can I…" or "Can people…", only "be barred" is the main verb.
    asks_permission = bool(words) and words[0] in ("can", "could", "may")
    for at, word in enumerate(words):
        if word in cues.words("polarity.entitling"):
            break
        if asks_permission and words[at - 1] not in ("be", "get"):
            if words[1:2] not in (["i"], ["we"]) and _bars_the_person(words, at):
                return True
        elif _stands(words, at, "polarity.barred") or _bars_the_person(words, at):
            return True
    return False


def _bars_the_person(words: list[str], at: int) -> bool:
    word, rest = words[at], words[at + 1 :]
    by_the_person = not {"i", "we", "you"}.isdisjoint(words[max(0, at - 1) : at] + words[:1])
    if word in cues.words("polarity.forbidding") and words[0] in ("does", "do"):
        return not by_the_person and words[at - 1] not in cues.words("question.determiners")
    if by_the_person or not rest or rest[0] not in cues.words("polarity.objects"):
        return False
    stem = set(terms_of(word))
    has_particle = not {"out", "from"}.isdisjoint(rest[:_LONGEST_SUBJECT])
    if stem & cues.terms("polarity.barring_with_particle"):
        return has_particle
    is_person = rest[0] not in {"my", "our", "your"} or has_particle or "disqualifi" in stem
    return is_person and bool(stem & cues.terms("polarity.barring_verbs"))


def _exempts(words: list[str], at: int) -> bool:
    if words[at] == "free":
        # "Free of tax" and "Is it free?", but not "free meals" or "free to leave".
        return words[at + 1 : at + 2] in ([], ["of"], ["from"], ["for"])
    return _stands(words, at, "polarity.exempt")
