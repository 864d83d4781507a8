"""The entrants who are on other pages of the site, where a call will reach them."""

from collections.abc import Collection, Mapping

from spit.clock import Clock

BELIEVED_MS = 5000
"""Another node's word of who is there lapses after so long, in case the node has gone."""


class Presence:
    def __init__(self, clock: Clock) -> None:
        self.here: dict[str, set[str]] = {}
        """This node's entrants, by tournament."""
        self._clock = clock
        self._elsewhere: dict[str, tuple[float, Mapping[str, Collection[str]]]] = {}
        """By node: until when it is believed, and its entrants."""

    def of(self, tournament: str) -> set[str]:
        now = self._clock.now()
        self._elsewhere = {node: word for node, word in self._elsewhere.items() if word[0] > now}
        theirs = (entrants.get(tournament, ()) for _, entrants in self._elsewhere.values())
        return self.here.get(tournament, set()).union(*theirs)

    def add(self, tournament: str, player: str) -> None:
        self.here.setdefault(tournament, set()).add(player)

    def remove(self, tournament: str, player: str) -> None:
        self.here[tournament].remove(player)
        if not self.here[tournament]:
            del self.here[tournament]

    def hear(self, node: str, entrants: Mapping[str, Collection[str]]) -> None:
        self._elsewhere[node] = self._clock.now() + BELIEVED_MS, entrants
