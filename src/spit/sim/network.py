"""A simulated network: delay, jitter, and messages that keep their order as on TCP."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Link:
    round_trip_ms: float
    jitter_ms: float = 0
    """The mean of what chance adds to a round trip: an exponential half each way."""
    pong_delay_ms: float = 0
    """A cheat: pongs are sent late, to seem far away."""
    hides_answers: bool = False
    """A better cheat: it also never says which update it has seen."""


@dataclass(frozen=True)
class Network:
    links: tuple[Link, Link]
    evens_out: bool = True
    breaks: bool = False
    """Connections drop and come back, and some messages arrive twice."""
    between_friends: bool = False
    """The game is one between friends, and not a rated match."""


class Wire:
    """One direction of a link."""

    def __init__(self, link: Link, random: Random) -> None:
        self._delay = link.round_trip_ms / 2
        self._jitter = link.jitter_ms / 2
        self._random = random
        self._last = 0.0

    def arrival(self, now: float) -> float:
        """When something sent at `now` arrives. It never overtakes what was sent before."""
        chance = self._random.expovariate(1 / self._jitter) if self._jitter else 0
        self._last = max(self._last, now + self._delay + chance)
        return self._last
