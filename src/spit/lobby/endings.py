"""What the end of a game between people counts for."""

from collections.abc import Sequence

from sqlalchemy import Connection

from spit.jobs.storing import Closing
from spit.lobby import boards, friendship
from spit.lobby.ratings import Conduct, rate
from spit.rules.actions import End
from spit.store import games, outcomes, players, results
from spit.store.games import StoredGame
from spit.store.invitations import INVITED_SEAT
from spit.store.players import Player
from spit.table.game import seats_that_played
from spit.table.messages import CalledOff, Result

FREE_NO_SHOWS = 2
"""So many matches left unplayed cost nothing, since anyone can be called away."""
WAIT_EACH_S = 20
"""Each further one adds this to the wait before the next match."""
LONGEST_WAIT_S = 120
FORGOTTEN_EACH_S = 3600
"""For each hour since the latest, one is forgotten."""


def conclude(
    db: Connection,
    game: StoredGame,
    result: Result,
    conduct: Sequence[Conduct],
    now: int,
    *,
    interrupted: bool,
    closing: Closing,
) -> None:
    """Stores the end that a table has come to, as a result or as a game called off."""
    played = seats_that_played(game.record.actions)
    reason = result.reason
    if (reason == "resigned" or reason == "left") and (len(played) < 2 or interrupted):
        why: CalledOff = "unplayed" if len(played) < 2 else "interrupted"
        if game.code and len(game.record.actions) == 1:
            why = "cancelled"
        games.replace_log(db, game.id, closing.log)
        outcomes.call_off(db, game.id, End(result.winner, reason), why, now)
        if game.setup.traits.rated and 1 - result.winner not in played:
            _note_no_show(db, game, result, conduct, now)
        return
    seated = results.finish(db, game.id, game.setup, game.record, result, now, closing)
    outcomes.mark_untold(db, game.id)
    if seated:
        friendship.follow_result(db, game, result.winner, now)
        boards.count_win(db, game, seated, result.winner, now)
    if game.is_rated and len(played) == 2:
        rate(db, game.id, seated, result.winner, conduct, now)


def close_invitation(db: Connection, id: str, why: CalledOff, now: int) -> None:
    """Calls off an invitation that has not begun, wherever its table may be."""
    end = End(INVITED_SEAT, "left" if why == "lapsed" else "resigned")
    outcomes.cut_short(db, id, end, why, now)


def _note_no_show(
    db: Connection, game: StoredGame, result: Result, conduct: Sequence[Conduct], now: int
) -> None:
    """Holds it against the one who ended a match, if they kept someone waiting for nothing.

    One who resigns without ever arriving had stopped looking just as the match was made.
    """
    loser = 1 - result.winner
    occupant = game.occupants.get(loser)
    player = occupant and occupant.player and players.by_id(db, occupant.player.id)
    has_just_stopped = result.reason == "resigned" and not conduct[loser].arrived
    if player and conduct[result.winner].arrived and not has_just_stopped:
        most = FREE_NO_SHOWS + LONGEST_WAIT_S // WAIT_EACH_S
        count = min(_no_shows(player, now) + 1, most)
        players.change(db, player.id, no_shows=count, no_show_at=now)


def wait_before_match_s(player: Player, now: int) -> int:
    return max(_no_shows(player, now) - FREE_NO_SHOWS, 0) * WAIT_EACH_S


def _no_shows(player: Player, now: int) -> int:
    return max(player.no_shows - max(now - player.no_show_at, 0) // FORGOTTEN_EACH_S, 0)
