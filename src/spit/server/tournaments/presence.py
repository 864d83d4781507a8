"""The entrants who are on other pages of the site, where a call will reach them."""

from collections.abc import Collection, Mapping

from spit.clock import Clock
from spit.server.elsewhere import Elsewhere


class Presence:
    def __init__(self, clock: Clock) -> None:
        self.here: dict[str, set[str]] = {}
        """This node's entrants, by tournament."""
        self._elsewhere = Elsewhere[Mapping[str, Collection[str]]](clock)

    def of(self, tournament: str) -> set[str]:
        theirs = (entrants.get(tournament, ()) for entrants in self._elsewhere.believed())
        return self.here.get(tournament, set()).union(*theirs)

    def add(self, tournament: str, player: str) -> None:
        self.here.setdefault(tournament, set()).add(player)

    def remove(self, tournament: str, player: str) -> None:
        self.here[tournament].remove(player)
        if not self.here[tournament]:
            del self.here[tournament]

    def hear(self, node: str, entrants: Mapping[str, Collection[str]]) -> None:
        self._elsewhere.hear(node, entrants)
