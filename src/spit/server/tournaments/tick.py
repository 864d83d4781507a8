"""One tick of a tournament's director, which is one transaction."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from spit.lobby import tournament_games
from spit.lobby.secret import hashed, new_secret
from spit.server import limits
from spit.store import tournaments
from spit.store.errors import NotOwner
from spit.store.games import StoredGame
from spit.store.players import Player
from spit.store.tournaments import Stored
from spit.table.messages import Setup
from spit.tournament import running
from spit.tournament.state import TournamentClock

SAVE_CLOCK_EVERY_MS = 5000
"""A restart gives a timed tournament up to this much time back."""
MOST_GAMES_A_TICK = 100


class Tick(NamedTuple):
    """What the director knows, and the database does not."""

    epoch: int
    clock: TournamentClock
    passed_ms: int
    connected: Collection[str]
    returned: Collection[str]
    """The players who have connected anew, and so are no longer missing."""
    on_call: Collection[str]
    """The players on other pages. Being there does not bring back one who is missing."""
    room: int
    now: int


class TickResult(NamedTuple):
    stored: Stored
    connected: Collection[int]
    opened: list[tuple[StoredGame, list[str]]]
    """The new games, each with the keys to its seats."""
    players: Mapping[str, Player]
    """The entrants' own rows, which have their nicknames and say who is barred."""


def run_tick(
    db: Connection, id: str, tick: Tick, deal: Callable[[Setup], StoredGame]
) -> TickResult | None:
    """Gives `None` if the tournament has been deleted, and raises `NotOwner` after a takeover."""
    stored = tournaments.load(db, id)
    if stored is None:
        return None
    if stored.epoch != tick.epoch:
        raise NotOwner(f"The tournament {id} has moved to another node.")
    tournament, saved_clock = stored.tournament, stored.tournament.clock
    before, were_playing = msgspec.json.encode(tournament), [*tournament.playing]
    connected, stage = set(), tournament.stage
    players = tournaments.players_in(db, id)
    barred = {each.id for each in players.values() if each.barred}
    for number, entrant in enumerate(tournament.entrants):
        if entrant.player in barred:
            continue  # they count as away, so nobody is kept waiting for them
        is_out = tournament.terms.format == "knockout" and entrant.score.not_beaten
        if entrant.player in tick.connected or (entrant.player in tick.on_call and not is_out):
            connected.add(number)
        if entrant.state == "missing" and entrant.player in tick.returned:
            entrant.state = "in"
    tournament_games.drop_lost_games(db, stored)
    tournament.clock = tick.clock
    pairs = running.advance(tournament, tick.passed_ms, connected)
    tournament_games.call_off_dropped(db, stored, were_playing, tick.now)
    opened = []
    if len(pairs) > tick.room:
        limits.ran_out(
            "A tournament's players are waiting for tables. --max-tables sets the number."
        )
    for pair in pairs[: min(tick.room, MOST_GAMES_A_TICK)]:
        dealt = deal(tournament_games.setup_for(tournament.terms))
        keys = [new_secret() for _ in pair]
        game = tournament_games.open_game(db, stored, pair, dealt, [*map(hashed, keys)])
        opened += [(game, keys)] if game else []
    is_same = msgspec.json.encode(msgspec.structs.replace(tournament, clock=saved_clock)) == before
    is_clock_due = tournament.clock.ms - saved_clock.ms >= SAVE_CLOCK_EVERY_MS
    if not is_same or (is_clock_due and tournament.terms.format == "timed"):
        tournaments.save(db, stored, tick.now)
    if tournament.stage != stage:
        tournaments.note_news(db, id)
    return TickResult(stored, connected, opened, players)
