"""Names that an organiser or the host has replaced. Only their hashes are kept."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from unicodedata import category

from spit.tournament.state import MOST_PLAYERS


def strike(hashes: Sequence[str], old: str, new: str) -> list[str]:
    """`hashes` with that of the old name, unless the new one only adds to it."""
    if old.casefold() in new.casefold():
        return [*hashes]
    return [*without(hashes, old), hash_of(old)][-MOST_PLAYERS:]


def without(hashes: Sequence[str], name: str) -> list[str]:
    struck = hash_of(name)
    return [each for each in hashes if each != struck]


def is_struck(name: str, hashes: Collection[str]) -> bool:
    return hash_of(name) in hashes


def hash_of(name: str) -> str:
    """It leaves out case, spaces and signs, so that those do not make a struck name new."""
    letters = "".join(sign for sign in name.casefold() if category(sign)[0] in "LM")
    return sha256((letters or name).encode()).hexdigest()[:12]
