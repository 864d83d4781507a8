"""The journal's two transactions. Neither touches a game that another table has taken over."""

from collections.abc import Sequence

from sqlalchemy import Connection

from spit.jobs.storing import Closing
from spit.lobby import tournament_games
from spit.lobby.endings import conclude
from spit.server.live.snapshots import Ending, Progress
from spit.store import daily, games, results
from spit.store.changes import changes_in
from spit.store.games import Seating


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
    dailies = (each.batch for each in snapshots if each.is_daily)
    if played := [batch.game for batch in dailies if daily.has_a_card_played(batch.actions)]:
        daily.extend_streaks(db, played)
    return lost


def finish(db: Connection, ending: Ending, closing: Closing) -> Seating | None:
    """Stores a game's end with all that follows from it. Raises `NotOwner` after a takeover.

    For a game between people, it gives the seating with the outcome. A solo game that was given up
    before its first spit is deleted, unless it was the day's one try.
    """
    game, result, conduct, at, interrupted = ending
    games.check_owner(db, game)
    traits = game.setup.traits
    if traits.between_people:
        if (seating := games.seating_of(db, game.id)) and seating.ended_at is None:
            conclude(db, game, result, conduct, at, interrupted=interrupted, closing=closing)
            if game.tournament:
                tournament_games.score(db, game, result, conduct, at, interrupted=interrupted)
        changes_in(db).games.discard(game.id)  # its table is told by this answer
        return games.seating_of(db, game.id)
    never_began = len(game.record.actions) == 1 and result.reason != "cards"
    if never_began and not traits.daily:
        games.discard(db, game)
        return None
    if game.relaxed:
        games.mark_relaxed(db, [game.id])
    results.finish(db, game.id, game.setup, game.record, result, at, closing)
    return None
