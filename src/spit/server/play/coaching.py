"""The coach across a player's latest games. Each game is read once, when it is first asked for."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from spit.coach.habits import FEWEST_GAMES, GAMES_READ, Evidence, Habit, costliest_habit
from spit.jobs.coaching import coached
from spit.server.site import Site
from spit.store import games, history
from spit.store.errors import DamagedGame, StoreError
from spit.store.players import Player

_GAMES_SEARCHED = 40
_FEWEST_CARDS = 5


class Coaching(NamedTuple):
    by_game: dict[str, Evidence]
    """The newest first."""
    habit: Habit | None
    has_unread: bool = False
    """There are games that the coach has yet to read, and they could change the habit."""

    @property
    def example(self) -> str | None:
        """The address of the replay at the habit's latest example."""
        if self.habit is None:
            return None
        game, at = self.habit.example
        return f"/games/{list(self.by_game)[game]}?at={at}&moment={self.habit.kind}-{at}"


def coaching_so_far(db: Connection, player: str) -> Coaching:
    """What the coach makes of the games that it has read already. It needs no worker."""
    wanted, known = _look_up(db, player)
    has_unread = len(wanted) >= FEWEST_GAMES and any(id not in known for id in wanted)
    return _judged(wanted, known)._replace(has_unread=has_unread)


async def coaching_for(site: Site, player: Player, address: str | None) -> Coaching:
    """Has the workers read the player's new games first, which can take seconds."""
    wanted, known = await site.database.read(_look_up, player.id)
    new, reserve = {}, site.workers.reserve
    for id in (id for id in wanted if id not in known):
        async with reserve(address, is_patient=True, in_background=True) as reservation:
            with suppress(DamagedGame), games.reading(id):
                game, log = await site.database.read(games.load_unread, id) or (None, None)
                if game and log and (seat := game.seat_of(player)) is not None:
                    new[id] = (await reservation.recall(coached, log, seat)).evidence
    if new:
        with suppress(StoreError):  # on a full disk, the games are read again next time
            await site.database.write(history.keep_evidence, player.id, new, wanted)
    return _judged(wanted, known | new)


def _look_up(db: Connection, player: str) -> tuple[list[str], dict[str, Evidence]]:
    """The games that the coach goes by, the newest first, and the evidence that is stored."""
    telling = [
        past.game
        for past in history.finished(db, player, _GAMES_SEARCHED)
        if past.is_counted and past.cards >= _FEWEST_CARDS and not past.relaxed
    ]
    return telling[:GAMES_READ], history.evidence_of(db, player)


def _judged(wanted: list[str], read: dict[str, Evidence]) -> Coaching:
    # A game that was too long to review has no traces.
    by_game = {id: read[id] for id in wanted if id in read and read[id].traces}
    return Coaching(by_game, costliest_habit(list(by_game.values())))
