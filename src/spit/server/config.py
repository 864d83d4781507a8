"""What the host can set."""

import re
from dataclasses import dataclass
from pathlib import Path


class StartError(Exception):
    """The server cannot start. The message says why, and what to do."""


@dataclass(frozen=True)
class Config:
    data: Path
    contact: str | None = None
    max_tables: int = 2000
    lan_address: str | None = None
    """Where other devices reach a server that its host has opened on loopback."""

    def __post_init__(self) -> None:
        if self.contact and not re.fullmatch(r"https?://\S+|[^\s@:]+@[^\s@]+", self.contact):
            raise StartError(f"the contact {self.contact!r} is not an e-mail or a web address")

    @property
    def contact_link(self) -> str | None:
        if not self.contact or re.match("https?://", self.contact):
            return self.contact
        return f"mailto:{self.contact}"
