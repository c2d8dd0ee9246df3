"""A module as a `.pl` file: its path to the document, and the line that says where it came from."""

import re
from dataclasses import dataclass

from nesy_rag.core.digest import digest
from nesy_rag.prolog import terms
from nesy_rag.store.records import PERSON, StoredModule

_SOURCE = re.compile(r"""^:-\s*source\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*\)""", re.M)
_STAMP = re.compile(r"\A% (?P<how>Compiled by|Edited in) .*; checksum (?P<checksum>\w+)\.\n")
_CHECKSUM_LENGTH = 10

IN_THE_STORE = "in the store"
"""The fingerprint of an edit that came from no file, so that the store may hold its only copy."""


@dataclass(frozen=True, slots=True)
class ModuleFile:
    text: str
    """As the store keeps it: no stamp, and the document's name as its source."""
    was_compiled: bool
    """It began as a compiler's module for one chunk."""
    is_untouched: bool
    """Nobody has changed it since it was exported."""
    checksum: str | None
    """That of the module which it was exported from."""

    def began_as(self, stored: StoredModule) -> bool:
        return self.checksum == _checksum(stored.module.text)


def file_text(stored: StoredModule, source: str) -> str:
    text = _with_source(stored.module.text, source)
    if stored.fingerprint == IN_THE_STORE:
        return f"% Edited in the store; checksum {_checksum(text)}.\n{text}"
    if stored.author == PERSON:
        return text
    author = " ".join(stored.author.split())
    return f"% Compiled by {author}; checksum {_checksum(text)}.\n{text}"


def parse_file(text: str, document: str) -> ModuleFile:
    stamp = _STAMP.match(text)
    body = text[stamp.end() :] if stamp else text
    return ModuleFile(
        text=_with_source(body, document),
        was_compiled=stamp is not None and stamp["how"] == "Compiled by",
        is_untouched=stamp is not None and stamp["checksum"] == _checksum(body),
        checksum=stamp["checksum"] if stamp else None,
    )


def without_rules(module: str, document: str) -> str:
    return (
        f":- module({module}, []).\n:- use_module(library(nesy)).\n"
        f":- source({terms.string(document)}).\n"
    )


def same_text(one: str, other: str) -> bool:
    return _checksum(one) == _checksum(other)


def _with_source(text: str, source: str) -> str:
    return _SOURCE.sub(lambda _: f":- source({terms.string(source)})", text, count=1)


def _checksum(text: str) -> str:
    """Blind to what an editor or a move changes: trailing space, and the path of the source."""
    lines = [line.rstrip() for line in _with_source(text, "").rstrip().splitlines()]
    return digest(lines)[:_CHECKSUM_LENGTH]
