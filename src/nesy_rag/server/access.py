"""Who may reach the server, under which names, and what they may do."""

import hmac
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Literal, Self, TypeAlias
from urllib.parse import urlsplit

from nesy_rag.core.errors import SettingsError

Right: TypeAlias = Literal["ask", "edit"]

ASK_TOKEN = "NESY_RAG_ASK_TOKEN"
EDIT_TOKEN = "NESY_RAG_EDIT_TOKEN"
_SHORTEST_TOKEN = 16
_MAKE_ONE = "make one with: python -c 'import secrets; print(secrets.token_urlsafe())'"


@dataclass(frozen=True, slots=True)
class Access:
    """With no token, whoever is on this machine may do everything, and nobody else anything."""

    ask_token: str | None = field(default=None, repr=False)
    edit_token: str | None = field(default=None, repr=False)
    hosts: frozenset[str] = frozenset()
    """The names and addresses that it is reached by, besides loopback's, in lower case."""

    def __post_init__(self) -> None:
        for variable, token in ((ASK_TOKEN, self.ask_token), (EDIT_TOKEN, self.edit_token)):
            if token is not None and not _is_fit(token):
                raise SettingsError(
                    f"{variable} must be {_SHORTEST_TOKEN} or more ASCII characters, "
                    f"with no spaces; {_MAKE_ONE}"
                )
        if self.ask_token and self.ask_token == self.edit_token:
            raise SettingsError(f"{ASK_TOKEN} and {EDIT_TOKEN} must differ")
        exposed = sorted(host for host in self.hosts if not _is_loopback(host))
        if exposed and not self.needs_token:
            raise SettingsError(
                f"other machines could reach {exposed[0] or 'every interface'}, so a token is "
                f"needed: set {ASK_TOKEN}, {EDIT_TOKEN} or both; {_MAKE_ONE}"
            )

    @classmethod
    def from_environment(cls, hosts: Iterable[str] = ()) -> Self:
        return cls(
            os.environ.get(ASK_TOKEN), os.environ.get(EDIT_TOKEN), frozenset(map(str.lower, hosts))
        )

    @property
    def needs_token(self) -> bool:
        return bool(self.ask_token or self.edit_token)

    def rights_of(self, token: str | None) -> tuple[Right, ...]:
        if not self.needs_token or _matches(token, self.edit_token):
            return "ask", "edit"
        return ("ask",) if _matches(token, self.ask_token) else ()

    def admits_host(self, header: str) -> bool:
        """Another site can point its own name at this machine, but cannot own a bare address."""
        name = _name_in(f"//{header}")
        is_address = _address(name) is not None
        return _is_loopback(name) or name in self.hosts or (is_address and self.needs_token)

    def admits_origin(self, origin: str, host: str) -> bool:
        """Only our own page, which a proxy may serve under another of our names."""
        is_same = origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")
        name = _name_in(origin)
        return is_same or (name in self.hosts and not _is_loopback(name) and not _address(name))


def _is_fit(token: str) -> bool:
    return len(token) >= _SHORTEST_TOKEN and all("!" <= each <= "~" for each in token)


def _matches(given: str | None, token: str | None) -> bool:
    return bool(given and token and hmac.compare_digest(given.encode(), token.encode()))


def _name_in(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "?"
    return parts.hostname if parts.hostname and "@" not in parts.netloc else "?"


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
