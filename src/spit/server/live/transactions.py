"""The journal's two transactions. Neither touches a game that another table has taken over."""

from collections.abc import Sequence

from sqlalchemy import Connection

from spit.lobby.ratings import rate
from spit.server.live.snapshots import Ending, Progress
from spit.store import games, results


def append(db: Connection, snapshots: Sequence[Progress], *, again: bool) -> set[tuple[str, int]]:
    """Adds to the games' logs, and gives the id and epoch of each game that was taken over.

    `again` says that the last try failed, and so may have been written in part.
    """
    lost = games.taken_over(db, [(each.batch.game, each.epoch) for each in snapshots])
    if lost:
        snapshots = [each for each in snapshots if (each.batch.game, each.epoch) not in lost]
    batches = [each.batch for each in snapshots]
    if again:
        games.take_back(db, batches)
    games.append(db, batches)
    if relaxed := [each.batch.game for each in snapshots if each.relaxed]:
        games.mark_relaxed(db, relaxed)
    return lost


def finish(db: Connection, ending: Ending) -> None:
    """Stores a result together with both ratings. Raises `NotOwner` after a takeover.

    A game that was given up before its first spit is deleted, unless giving up has a price: a
    rating, or the day's one try.
    """
    game, result, conduct, at = ending
    games.check_owner(db, game)
    traits = game.setup.traits
    never_began = len(game.record.actions) == 1 and result.reason != "cards"
    if never_began and not (traits.rated or traits.daily):
        games.discard(db, game)
        return
    if game.relaxed:
        games.mark_relaxed(db, [game.id])
    seated = results.finish(db, game.id, game.setup, game.record, result, at)
    if traits.rated:
        rate(db, game.id, seated, result.winner, conduct, at)
