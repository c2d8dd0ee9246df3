"""The word lists of `cues.toml`."""

from functools import cache

from nesy_rag.language.cues import cue_file


@cache
def cue_words(name: str) -> frozenset[str]:
    return frozenset(cue_file("nesy_rag.documents", "cues.toml")[name])
