"""Making a tournament, changing it, and letting it lapse. Any node can do these."""

import secrets
from collections.abc import Callable

import msgspec
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import inviting, tournament_games
from spit.lobby.names import NameTooLong, clean_name
from spit.rules.house import RulesError, rules_named
from spit.server import limits
from spit.store import tournaments
from spit.store.changes import changes_in
from spit.store.tournaments import Stored
from spit.tournament import running
from spit.tournament.state import LONGEST_NAME, Terms, Tournament

IDLE_S = 24 * 3600
"""After so long with nothing happening, a tournament ends. After as long again, its code lapses."""
UNSTARTED_S = 7 * 24 * 3600
"""After so long, one that never began is deleted."""


def checked(terms: Terms) -> Terms:
    """The terms with their names in the clean form. Raises if they cannot be played."""
    try:
        rules, name = rules_named(terms.rules), clean_name(terms.name, LONGEST_NAME)
    except RulesError as error:
        raise RequestError("bad_rules", str(error)) from None
    except NameTooLong:
        raise RequestError("too_long", f"a name has {LONGEST_NAME} characters at most") from None
    if any(rules.extra_cards) or any(rules.least_gap_ms):
        raise RequestError("bad_rules", "a tournament has no handicaps, since seats are drawn")
    return msgspec.structs.replace(terms, rules=rules.name, name=name or "")


def create(db: Connection, tournament: Tournament, now: int, code: str | None = None) -> Stored:
    if tournaments.count_open(db) >= limits.OPEN_TOURNAMENTS:
        detail = f"a site has {limits.OPEN_TOURNAMENTS:,} unfinished tournaments at most"
        limits.ran_out(f"No tournament can be made: {detail}.")
        raise RequestError("server_full", detail)
    stored = Stored(secrets.token_urlsafe(9), code or inviting.free_code(db), 0, tournament)
    tournaments.create(db, stored, now)
    return stored


def change(db: Connection, id: str, edit: Callable[[Connection, Stored], None], now: int) -> Stored:
    """Applies an edit, with all that follows from it, and gives the result."""
    stored = tournaments.load(db, id)
    if stored is None:
        raise RequestError("no_such_tournament")
    tournament = stored.tournament
    were_playing, names = [*tournament.playing], [each.name for each in tournament.entrants]
    edit(db, stored)
    tournament_games.call_off_dropped(db, stored, were_playing, now)
    for number, (entrant, name) in enumerate(zip(tournament.entrants, names, strict=False)):
        if entrant.player and entrant.name != name:
            tournaments.rename_in_games(db, id, entrant.player, entrant.name)
            changes_in(db).games.update(
                e.game for e in tournament.playing if e.game and number in e.players
            )
    tournaments.save(db, stored, now)
    tournaments.note_entries(db, stored)
    return stored


def lapse(db: Connection, now: int) -> None:
    """Ends or deletes those that have been abandoned."""
    for id in tournaments.idle_since(db, ["lobby"], now - UNSTARTED_S):
        tournaments.discard(db, id)
    for id in tournaments.idle_since(db, ["over"], now - IDLE_S):
        tournaments.drop_code(db, id)
    for id in tournaments.idle_since(db, ["running", "paused"], now - IDLE_S):
        change(db, id, lambda _, stored: running.end(stored.tournament), now)
