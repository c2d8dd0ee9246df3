"""What kind of word a word can be, and its other forms."""

from functools import lru_cache

from nesy_rag.language.phrases import Phrase
from nesy_rag.language.wordings import tables_in

grammar = tables_in("nesy_rag.language", "grammar.toml")

BE = grammar("words.be")
HAVE = grammar("words.have")
DO = grammar("words.do")
MODALS = grammar("words.modals")
PRONOUNS = grammar("words.subject_pronouns")
INDEFINITE_PRONOUNS = grammar("words.indefinite_pronouns")
OBJECT_PRONOUNS = grammar("words.object_pronouns")
DEFINITE = grammar("words.definite")
INDEFINITE = grammar("words.indefinite")
QUANTIFIERS = grammar("words.quantifiers")
RELATIVES = grammar("words.relatives")
CONJUNCTIONS = grammar("words.conjunctions")
SUBORDINATORS = grammar("words.subordinators")
PREPOSITIONS = grammar("words.prepositions")
ADVERBS = grammar("words.adverbs")
NEGATORS = grammar("words.negators")
DESCRIBING_PARTICIPLES = grammar("words.describing_participles")
PLURAL_ONLY = grammar("words.plural_only")
_MOSTLY_VERBS = grammar("words.mostly_verbs")
_CLOSED = (
    PRONOUNS,
    OBJECT_PRONOUNS,
    DEFINITE,
    INDEFINITE,
    RELATIVES,
    CONJUNCTIONS,
    SUBORDINATORS,
    PREPOSITIONS,
    ADVERBS,
    NEGATORS,
)
_remembered = lru_cache(maxsize=50_000)


@_remembered
def is_auxiliary(key: str) -> bool:
    return key in BE or key in HAVE or key in DO or key in MODALS


def is_determiner(key: str) -> bool:
    return key in DEFINITE or key in INDEFINITE


@_remembered
def is_function_word(key: str) -> bool:
    return any(key in words for words in _CLOSED) or not any(map(str.isalnum, key))


@_remembered
def is_adverb(key: str) -> bool:
    return key in ADVERBS or (key.endswith("ly") and set(_lemmas(key)) <= {"ADV"})


@_remembered
def tags(key: str) -> frozenset[str]:
    """The Penn Treebank tags that an open-class word can have. An unknown word has none."""
    if is_function_word(key):
        return frozenset()
    found = {
        tag
        for kind, lemmas in _lemmas(key).items()
        for lemma in lemmas
        for tag, forms in _forms(lemma, kind).items()
        if key in forms
    }
    if "VBD" in found and "VBN" not in _forms(base_form(key), "VERB"):
        found.add("VBN")
    if "NN" in found and key not in ("people", "staff"):
        found -= {"NNS"} if _lemmas(key)["NOUN"] == (key,) else {"NN"}
    if "ADJ" in _lemmas(key) or (not found and key.endswith(("ible", "able", "ous"))):
        found.add("JJ")
    if not found and "-" in key:
        return tags(key.rpartition("-")[2]) - {"VB", "VBP", "VBZ", "VBD"}
    return frozenset(found)


@_remembered
def is_verb_first(key: str) -> bool:
    """Whether a word is a verb unless something speaks against it."""
    kinds = {tag[:2] for tag in tags(key)}
    return "VB" in kinds and (not kinds & {"NN", "JJ"} or base_form(key) in _MOSTLY_VERBS)


def is_participle(key: str) -> bool:
    return bool(tags(key) & {"VBN", "VBG"}) and (key == "been" or "VB" not in tags(key))


@_remembered
def is_plural(key: str) -> bool:
    if key in ("people", "those", "these", "they", "we", "you"):
        return True
    if key in PLURAL_ONLY:
        return True
    if tags(key):
        return "NNS" in tags(key)
    return key.endswith("s") and not key.endswith(("ss", "'s", "us")) and not is_function_word(key)


def base_form(key: str) -> str:
    lemmas = _lemmas(key).get("VERB", (key,))
    return key if key in lemmas else lemmas[0]


def verb_form(key: str, tag: str) -> str:
    forms = _forms(base_form(key), "VERB")
    return forms.get(tag, forms.get("VBD", (key,)) if tag == "VBN" else (key,))[0]


@_remembered
def singular(word: str) -> str:
    """In the word's own capitals."""
    key = word.lower()
    if key == "people":
        return "person"
    if not is_plural(key) or is_function_word(key):
        return word
    stem, hyphen, last = key.rpartition("-")
    lemma = next((each for each in _lemmas(last).get("NOUN", ()) if each != last), None)
    lemma = lemma or last.removesuffix("s")
    one = stem + hyphen + lemma
    return word[: len(one)] if key.startswith(one) else word[0] + one[1:]


def plural(key: str) -> str:
    return key if is_plural(key) else _forms(key, "NOUN").get("NNS", (key + "s",))[0]


def is_known(key: str) -> bool:
    return key.isalpha() and (is_function_word(key) or is_auxiliary(key) or bool(_lemmas(key)))


def uncapitalised(phrase: Phrase) -> Phrase:
    """Without the capital that only marks the start of a sentence or of an item."""
    if not phrase:
        return phrase
    first, key = phrase.words[0].text, phrase.at(0)
    # "Employment and Support Allowance" is one name.
    second = 2 if phrase.at(1) == "and" else 1
    opens_name = len(phrase) > second and phrase.words[second].text[0].isupper()
    if not (first[0].isupper() and first[1:] == key[1:]):
        return phrase
    grammatical = is_function_word(key) or is_auxiliary(key) or key == "be"
    verb = is_verb_first(key) and "VB" in tags(key)
    ordinary = is_known(key.partition("-")[0].removesuffix("'s")) and not opens_name
    verb = verb and (not opens_name or "NN" not in tags(key) or key in _MOSTLY_VERBS)
    return phrase.with_word(0, key) if grammatical or verb or ordinary else phrase


@_remembered
def _lemmas(key: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(key))


@_remembered
def _forms(lemma: str, kind: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllInflections

    return dict(getAllInflections(lemma, kind))
