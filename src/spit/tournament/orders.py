"""What organisers and players can do to a tournament. Doing it twice is like doing it once."""

import secrets
from random import Random

from spit.errors import RequestError
from spit.tournament import door, running
from spit.tournament.state import FEWEST_PLAYERS, Terms, Tournament

MOST_ORGANISERS = 10


def require_organiser(tournament: Tournament, player: str | None) -> None:
    if player not in tournament.organisers:
        raise RequestError("not_organiser", "only the organiser can do that")


def start(tournament: Tournament, random: Random) -> None:
    if tournament.stage == "over":
        raise RequestError("over")
    if tournament.stage == "lobby":
        if len(tournament.seated) < FEWEST_PLAYERS:
            raise RequestError("too_few", f"a tournament needs {FEWEST_PLAYERS} players")
        running.start(tournament, random)


def pause(tournament: Tournament) -> None:
    """Stops the clock and the pairing. The games in play go on."""
    if tournament.stage == "running":
        tournament.stage = "paused"


def resume(tournament: Tournament) -> None:
    if tournament.stage == "paused":
        tournament.stage = "running"


def set_terms(tournament: Tournament, terms: Terms) -> None:
    """Once it has begun, what is played stays as it is, and only added time can be taken off."""
    old = tournament.terms
    is_other = (terms.format, terms.rounds, terms.rules) != (old.format, old.rounds, old.rules)
    if tournament.stage != "lobby" and (is_other or terms.minutes < tournament.least_minutes):
        raise RequestError("started", "the format, the game and the time are set")
    if tournament.stage != "lobby":
        tournament.first_minutes = tournament.least_minutes
    tournament.terms = terms
    if terms.nicknames_only:
        door.give_nicknames(tournament)


def remove(tournament: Tournament, number: int) -> None:
    door.go_out(tournament, require_entrant(tournament, number), is_removed=True)


def set_key(tournament: Tournament, key_hash: str, organiser: str | None) -> None:
    """Puts a key in the last one's place. An `organiser` who replaces one is then the only one."""
    if organiser is not None:
        require_organiser(tournament, organiser)
        tournament.organisers = [organiser] if tournament.link_hash else tournament.organisers
    tournament.link_hash = key_hash


def use_key(tournament: Tournament, player: str, key_hash: str) -> None:
    """Makes the player an organiser. When there are too many, the earliest gives way."""
    if player not in tournament.organisers:
        if not secrets.compare_digest(key_hash, tournament.link_hash or ""):
            raise RequestError("wrong_link")
        tournament.organisers = [*tournament.organisers, player][-MOST_ORGANISERS:]


def rest(tournament: Tournament, player: str | None, *, is_resting: bool) -> None:
    """Takes a break, or comes back from one or from having missed a game."""
    entrant = tournament.entrants[_own_number(tournament, player)]
    if not entrant.is_gone:
        entrant.state = "resting" if is_resting else "in"


def leave(tournament: Tournament, player: str | None) -> None:
    door.go_out(tournament, _own_number(tournament, player), is_removed=False)


def _own_number(tournament: Tournament, player: str | None) -> int:
    if (number := tournament.number_of(player)) is None:
        raise RequestError("not_entered")
    return number


def require_entrant(tournament: Tournament, number: int) -> int:
    if not 0 <= number < len(tournament.entrants) or tournament.entrants[number].name is None:
        raise RequestError("no_such_player")
    return number
