"""Giving a place back in a stored tournament. The rules of it are in tournament/returns.py."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import moves
from spit.lobby.names import worded
from spit.store import outcomes, players, tournaments
from spit.store.changes import changes_in
from spit.store.tournaments import Stored
from spit.tournament import orders, returns
from spit.tournament.state import Pairing


def ask(db: Connection, stored: Stored, cookie_hash: str, now: int) -> None:
    _require_code(stored)
    returns.ask(stored.tournament, moves.introduce(db, cookie_hash, now).id)


def hand_over(db: Connection, stored: Stored, number: int | None, tag: int, language: str) -> None:
    """Only the entry moves: each game stays with the player who sat at it. `None` is no place.

    One that went by its player's nickname keeps that as its name, in the organiser's `language`.
    """
    tournament = stored.tournament
    if number is None:
        returns.turn_away(tournament, tag)
        return
    with _results(db, stored, number) as results:
        entrant = tournament.entrants[number]
        former = players.by_id(db, entrant.player or "")
        if former and not entrant.name and former.id != returns.player_with(tournament, tag):
            entrant.name = worded(former.nickname_parts, language)
        returns.hand_over(tournament, number, tag, results)


def put_back(db: Connection, stored: Stored, number: int) -> None:
    with _results(db, stored, number) as results:
        returns.put_back(stored.tournament, number, results)


@contextmanager
def _results(db: Connection, stored: Stored, number: int) -> Iterator[list[Pairing]]:
    """The results that an entrant's return can change. If they are counted anew, the rows go."""
    _require_code(stored)
    tournament = stored.tournament
    orders.require_entrant(tournament, number)
    has_lost = tournament.entrants[number].score.not_beaten or number not in tournament.draw
    may_change = has_lost and tournament.terms.format != "timed"
    earlier = tournaments.results(db, stored.id, 0, tournament.result_count) if may_change else []
    player = tournament.entrants[number].player
    yield earlier
    if player and len(tournament.new_results) == tournament.result_count:
        whys = {each.why for each in {*earlier} - {*tournament.new_results} if each.why}
        for game in tournaments.walkovers_lost(db, stored.id, player, whys):
            outcomes.explain(db, game, "taken_back")
            changes_in(db).games.add(game)
    tournaments.drop_results(db, stored.id, tournament.result_count - len(tournament.new_results))


def _require_code(stored: Stored) -> None:
    """One that has been followed by another, or ended a day ago, stays as it is."""
    if stored.code is None:
        raise RequestError("over")
