"""A nickname as its parts, which each language puts into its own words."""

from hashlib import sha256
from typing import NamedTuple

ANIMALS = ("cat", "owl", "bear", "fox", "frog", "rabbit", "elephant")
ADJECTIVES = 16
NUMBERS = range(2, 100)


class Nickname(NamedTuple):
    adjective: int
    """Its place in a language's list."""
    animal: str
    number: int

    @property
    def stored(self) -> str:
        return f"{self.adjective} {self.animal} {self.number}"


def read(stored: str) -> Nickname:
    adjective, animal, number = stored.split()
    return Nickname(int(adjective), animal, int(number))


def grown_from(seed: str, face: str | None = None) -> Nickname:
    """The same for the same seed, in every release. A `face` that is an animal's is its animal."""
    rest, adjective = divmod(int.from_bytes(sha256(seed.encode()).digest(), "big"), ADJECTIVES)
    rest, number = divmod(rest, len(NUMBERS))
    animal = face if face in ANIMALS else ANIMALS[rest % len(ANIMALS)]
    return Nickname(adjective, animal, NUMBERS[number])
