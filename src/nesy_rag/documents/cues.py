"""The word lists of `cues.toml`."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def cue_words(name: str) -> frozenset[str]:
    return frozenset(_tables()[name])


@cache
def _tables() -> dict[str, list[str]]:
    return tomllib.loads(files("nesy_rag.documents").joinpath("cues.toml").read_text("utf-8"))
