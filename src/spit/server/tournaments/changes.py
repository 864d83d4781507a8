"""Making a tournament, changing it, and letting it lapse. Any node can do these."""

import secrets
from collections.abc import Callable
from typing import TypeAlias

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import inviting, moves, tournament_games, tournament_terms
from spit.server import limits
from spit.store import players, tournaments
from spit.store.changes import changes_in
from spit.store.tournaments import Stored
from spit.tournament import door, orders, running
from spit.tournament.state import Terms, Tournament

IDLE_S = 24 * 3600
"""After so long with nothing happening, a tournament ends. After as long again, its code lapses."""
UNSTARTED_S = 7 * 24 * 3600
"""After so long, one that never began is deleted."""

Edit: TypeAlias = Callable[[Connection, Stored], None]
Load: TypeAlias = Callable[[Connection, str], Stored | None]


def organise(db: Connection, cookie_hash: str, terms: Terms, now: int, *, reuses: bool) -> Stored:
    """Makes a tournament. With `reuses`, a form that is sent twice, or after Back, makes one."""
    organiser = moves.require_unbarred(players.ensure(db, cookie_hash, now))
    new = Tournament(tournament_terms.checked(terms), [organiser.id])
    for listed in tournaments.of_player(db, organiser.id, limit=1) if reuses else ():
        if (stored := tournaments.load(db, listed.id)) and stored.tournament == new:
            return stored
    return create(db, new, now)


def play_again(db: Connection, stored: Stored, organiser: str | None, now: int) -> None:
    """Makes the next tournament, which has the same players and takes over the code."""
    orders.require_organiser(earlier := stored.tournament, organiser)
    if earlier.stage != "over":
        raise RequestError("not_over")
    if earlier.again is None:
        tournaments.drop_code(db, stored.id)
        earlier.again = create(db, door.with_the_same_players(earlier), now, stored.code).id


def create(db: Connection, tournament: Tournament, now: int, code: str | None = None) -> Stored:
    if tournaments.count_open(db) >= limits.OPEN_TOURNAMENTS:
        detail = f"a site has {limits.OPEN_TOURNAMENTS:,} unfinished tournaments at most"
        limits.ran_out(f"No tournament can be made: {detail}.")
        raise RequestError("server_full", detail)
    stored = Stored(secrets.token_urlsafe(9), code or inviting.free_code(db), 0, tournament)
    tournaments.create(db, stored, now)
    return stored


def change(db: Connection, id: str, edit: Edit, now: int, load: Load = tournaments.load) -> Stored:
    """Applies an edit, with all that follows from it, and gives the result.

    An edit that concerns few entrants can `load` only those, and then costs little at any size.
    """
    if (stored := load(db, id)) is None:
        raise RequestError("no_such_tournament")
    tournament = stored.tournament
    were_playing, names = [*tournament.playing], tournament_games.names_in_games(tournament)
    entries, seated = tournaments.entries_of(tournament), _seated(tournament)
    course = tournament.stage, tournament.again
    edit(db, stored)
    tournament_games.call_off_dropped(db, stored, were_playing, now)
    tournament_games.follow_names(db, stored, names)
    tournaments.save(db, stored, now)
    tournaments.note_entries(db, stored, entries)
    changes_in(db).news |= seated ^ _seated(tournament)
    if course != (tournament.stage, tournament.again):
        tournaments.note_news(db, id)
    return stored


def _seated(tournament: Tournament) -> set[str]:
    return {each.player for each in tournament.entrants if each.player and not each.is_gone}


def lapse(db: Connection, now: int) -> None:
    """Ends or deletes those that have been abandoned."""
    for id in tournaments.idle_since(db, ["lobby"], now - UNSTARTED_S):
        tournaments.discard(db, id)
    for id in tournaments.idle_since(db, ["over"], now - IDLE_S):
        tournaments.drop_code(db, id)
    for id in tournaments.idle_since(db, ["running", "paused"], now - IDLE_S):
        change(db, id, lambda _, stored: running.end(stored.tournament), now)
