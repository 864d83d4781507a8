"""What an organiser can do to a tournament. Doing any of it twice is the same as doing it once."""

from collections.abc import Callable
from random import Random

from spit.errors import RequestError
from spit.tournament import door, running
from spit.tournament.state import FEWEST_PLAYERS, Terms, Tournament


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


def set_terms(tournament: Tournament, terms: Terms, nickname_for: Callable[[str], str]) -> None:
    """Once it has begun, what is played stays as it is, and its time can only grow."""
    old = tournament.terms
    is_other = (terms.format, terms.rounds, terms.rules) != (old.format, old.rounds, old.rules)
    if tournament.stage != "lobby" and (is_other or terms.minutes < old.minutes):
        raise RequestError("started", "the format, the game and the time are set")
    tournament.terms = terms
    if terms.nicknames_only:
        door.give_nicknames(tournament, nickname_for)


def require_entrant(tournament: Tournament, number: int) -> int:
    if not 0 <= number < len(tournament.entrants) or tournament.entrants[number].name is None:
        raise RequestError("no_such_player")
    return number
