"""The games of a tournament: opening them, scoring them, and calling them off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from spit.lobby import moves
from spit.lobby.ratings import Conduct
from spit.rules.actions import End
from spit.rules.house import rules_named
from spit.rules.position import SEATS
from spit.store import outcomes, players, tournaments
from spit.store.games import Occupant, StoredGame
from spit.store.tournaments import Stored
from spit.table.game import seats_that_played
from spit.table.messages import Result, Setup, Void
from spit.tournament import running
from spit.tournament.state import Entrant, Pair, Pairing, Terms, Tournament, Why


def setup_for(terms: Terms) -> Setup:
    if not rules_named(terms.rules).in_rounds:
        return Setup("tournament", rules=terms.rules)
    kind = "tournament-round" if terms.rounds == 1 else "tournament"
    return Setup(kind, rounds=terms.rounds, rules=terms.rules)


def open_game(
    db: Connection, stored: Stored, pair: Pair, dealt: StoredGame, key_hashes: Sequence[str]
) -> StoredGame | None:
    """Seats a pair, and gives their game.

    There is no game if one of them is playing elsewhere or has been barred. They are then missing.
    """
    seated = []
    for seat, entrant in enumerate(stored.tournament.entrants[number] for number in pair):
        player = players.by_id(db, entrant.player or "")
        if player is None or not moves.is_free(db, player):
            entrant.state = "missing"
            return None
        bot = (entrant.name or "Bot") if entrant.bot else None
        seated.append(Occupant(player, key_hashes[seat], bot, entrant.name))
    game = moves.seat_players(db, replace(dealt, tournament=stored.id), seated)
    running.seat(stored.tournament, pair, game.id)
    return game


def score(
    db: Connection,
    game: StoredGame,
    result: Result,
    conduct: Sequence[Conduct],
    now: int,
    *,
    interrupted: bool,
) -> None:
    """Counts a game that has just ended, in the transaction that stores its end.

    Whoever was timed out loses, and is missing until they are back. If the other was away too,
    the game counts for neither.
    """
    _dismiss_result(db, game.id)
    if (found := tournaments.load_for_game(db, game.tournament or "", game.id)) is None:
        return
    stored, pairing = found
    winner, loser = result.winner, 1 - result.winner
    away = [loser] if result.reason == "left" else []
    if away and (not conduct[winner].arrived or (interrupted and conduct[loser].arrived)):
        away.append(winner)
    for entrant in (stored.tournament.entrants[pairing.players[seat]] for seat in away):
        entrant.state = "missing" if entrant.state == "in" else entrant.state
    was_cut_short = result.reason in ("resigned", "left")
    played = seats_that_played(game.record.actions)
    is_off = was_cut_short and (interrupted or len(played) < 2)
    won = None if winner in away else pairing.players[winner]
    gone: Why = "timed_out" if loser in played else "absent"
    why: Why | None = "resigned" if result.reason == "resigned" else gone if away else None
    running.settle(stored.tournament, pairing, won, played=not is_off, why=why)
    if won is None:
        _make_void(db, stored.tournament, pairing, "both_away")
    elif why:
        outcomes.explain(db, game.id, why)
    tournaments.save(db, stored, now)


def drop_lost_games(db: Connection, stored: Stored) -> None:
    """Frees the players of any game that has been deleted, or set aside as damaged."""
    playing = [*stored.tournament.playing]
    going = tournaments.still_going(db, [each.game for each in playing if each.game])
    for pairing in (each for each in playing if each.game not in going):
        running.settle(stored.tournament, pairing, None, played=False)


def call_off_dropped(
    db: Connection, stored: Stored, were_playing: Iterable[Pairing], now: int
) -> None:
    """Ends the games that the tournament has let go of, as it has just scored them."""
    tournament = stored.tournament
    dropped = {e.game: e for e in were_playing if e.game and e not in tournament.playing}
    for id in tournaments.still_going(db, [*dropped]):
        pair = dropped[id].players
        result = next((each for each in tournament.new_results if each.players == pair), None)
        seat = int(result is not None and result.winner == pair[1])
        outcomes.cut_short(db, id, End(seat, "left"), "cancelled", now)
        if result and result.why and result.winner is not None:
            outcomes.explain(db, id, result.why)
        else:
            _make_void(db, tournament, dropped[id], _why_dropped(tournament))
        _dismiss_result(db, id)


def _why_dropped(tournament: Tournament) -> Void:
    if tournament.stage != "over":
        return "handed_over"
    is_too_late = tournament.terms.format == "timed" and tournament.left_ms <= -running.OVERTIME_MS
    return "overtime" if is_too_late else "ended"


def _make_void(db: Connection, tournament: Tournament, pairing: Pairing, why: Void) -> None:
    """A game that counts for neither is among no results, so each player keeps word of it."""
    assert pairing.game is not None
    outcomes.explain(db, pairing.game, why)
    tournament.voids |= dict.fromkeys(pairing.players, why)


def _dismiss_result(db: Connection, game: str) -> None:
    """The tournament's page tells the players, so nothing waits for them elsewhere."""
    for seat in SEATS:
        outcomes.dismiss_result(db, game, seat)


def names_in_games(tournament: Tournament) -> list[str | None]:
    return [*map(_name_in_games, tournament.entrants)]


def follow_names(db: Connection, stored: Stored, before: Sequence[str | None]) -> None:
    """Renames in the games whoever has changed since `names_in_games` gave these names."""
    for number, (entrant, old) in enumerate(zip(stored.tournament.entrants, before, strict=False)):
        if entrant.player and (new := _name_in_games(entrant)) != old:
            tournaments.rename_in_games(db, stored.id, entrant.player, new)
            if entrant.was_handed_over:
                tournaments.rename_in_results(db, stored.id, number, new)
            if entrant.was_handed_over and old:
                tournaments.rename_in_called_off(db, stored.id, old, new)


def _name_in_games(entrant: Entrant) -> str | None:
    """While a player is removed, their games show only their nickname."""
    return None if entrant.state == "removed" else entrant.name
