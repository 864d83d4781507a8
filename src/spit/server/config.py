"""What the host can set."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from spit.checkup import cloudflare
from spit.errors import Failure

Network = IPv4Network | IPv6Network


class StartError(Failure):
    """The server cannot start. The message says why, and what to do."""


@dataclass(frozen=True)
class Config:
    data: Path
    contact: str | None = None
    max_tables: int = 700
    lan_address: str | None = None
    """Where other devices reach a server that its host has opened on loopback."""
    public_url: str | None = None
    trusted_proxies: str = ""
    database_url: str | None = field(default=None, repr=False)
    valkey_url: str | None = field(default=None, repr=False)
    node_address: str | None = None
    """The IP address and port at which nginx and the other nodes reach this one."""
    keep_guests_days: int | None = None
    keep_games_days: int | None = None
    open_names: bool = False
    """Everyone sees typed names, as suits a club."""

    def __post_init__(self) -> None:
        if self.contact and not re.fullmatch(r"https?://\S+|[^\s@:]+@[^\s@]+", self.contact):
            raise StartError(f"the contact {self.contact!r} is not an e-mail or a web address")
        origin = r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?/?"
        found = re.fullmatch(origin, (self.public_url or "").lower(), re.ASCII)
        if found and not 0 < int(found["port"] or 80) < 65536:
            raise StartError(f"the public URL {self.public_url!r} needs a port from 1 to 65535")
        if self.public_url and not found:
            raise StartError(
                f"the public URL {self.public_url!r} must look like https://spit.example.org, "
                "with no path"
            )
        if self.valkey_url and not self.database_url:
            raise StartError("Valkey is for nodes that share PostgreSQL: set SPIT_DATABASE_URL too")
        _ = self.trusted_networks

    @property
    def contact_link(self) -> str | None:
        """The contact as the target of a link."""
        if not self.contact or re.match("https?://", self.contact):
            return self.contact
        return f"mailto:{self.contact}"

    @cached_property
    def public_origin(self) -> str | None:
        """The public URL as a browser writes it in an Origin header."""
        url = (self.public_url or "").lower().rstrip("/")
        return url.removesuffix(":443" if url.startswith("https") else ":80") or None

    @cached_property
    def trusted_networks(self) -> tuple[Network, ...]:
        return tuple(_network(each) for each in self._trusted if each != cloudflare.NAME)

    @cached_property
    def trusts_cloudflare(self) -> bool:
        return cloudflare.NAME in self._trusted

    @property
    def _trusted(self) -> list[str]:
        return self.trusted_proxies.lower().replace(",", " ").split()


def _network(text: str) -> Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise StartError(
            f"the trusted proxy {text!r} is not an IP address, a network such as 10.0.0.0/8, "
            f"or {cloudflare.NAME!r}"
        ) from None
