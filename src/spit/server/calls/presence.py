"""Who is on the site, as their friends may be told: those whose pages listen for calls."""

from collections.abc import Collection
from math import inf

from spit.clock import Clock
from spit.server.elsewhere import Elsewhere

BETWEEN_PAGES_MS = 4000
"""Someone whose last socket has closed is here for so long, since they may be on their way to
another page."""
TELL_EVERY_MS = 2000


class PlayersHere:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: dict[str, float] = {}
        """This node's players, each with when they stop being here."""
        self._elsewhere = Elsewhere[frozenset[str]](clock)
        self._told: frozenset[str] = frozenset()
        self._told_at = -inf

    def __contains__(self, player: object) -> bool:
        now = self._clock.now()
        return (isinstance(player, str) and self._until.get(player, -inf) > now) or any(
            player in theirs for theirs in self._elsewhere.believed()
        )

    def everyone(self) -> frozenset[str]:
        now = self._clock.now()
        self._until = {player: until for player, until in self._until.items() if until > now}
        return frozenset(self._until).union(*self._elsewhere.believed())

    def arrive(self, player: str) -> None:
        self._until[player] = inf

    def leave(self, player: str) -> None:
        if player in self._until:
            self._until[player] = self._clock.now() + BETWEEN_PAGES_MS

    def hear(self, node: str, players: Collection[str]) -> None:
        self._elsewhere.hear(node, frozenset(players))

    def word_for_other_nodes(self) -> frozenset[str] | None:
        """This node's players, if they have changed or it is time to say so again."""
        now, here = self._clock.now(), frozenset(self._until)
        if here == self._told and not (here and now - self._told_at >= TELL_EVERY_MS):
            return None
        self._told, self._told_at = here, now
        return here
