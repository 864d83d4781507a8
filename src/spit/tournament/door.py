"""Who gets into a tournament, under which name, and how they go out again."""

from collections.abc import Collection
from itertools import count
from typing import Literal

from msgspec.structs import replace

from spit.errors import RequestError
from spit.tournament import running
from spit.tournament.state import MOST_PLAYERS, Entrant, Score, Tournament

MOST_EVER = 2 * MOST_PLAYERS
"""This counts those who have gone again, and bounds what is stored."""


def enter(tournament: Tournament, entrant: Entrant) -> int:
    """Lets a player in, or back in, and gives their number. Asking again changes nothing."""
    number, terms = tournament.number_of(entrant.player), tournament.terms
    state = None if number is None else tournament.entrants[number].state
    if state == "removed":
        raise RequestError("removed")
    if number is not None and state != "left":
        return number
    if tournament.stage == "over":
        raise RequestError("over")
    if tournament.stage != "lobby" and terms.format != "timed":
        raise RequestError("started", "only a timed tournament can be joined late")
    if terms.locked:
        raise RequestError("locked")
    if entrant.bot and not terms.bots:
        raise RequestError("no_bots")
    if len(tournament.seated) >= MOST_PLAYERS or len(tournament.entrants) >= MOST_EVER:
        raise RequestError("tournament_full", f"a tournament has {MOST_PLAYERS} players at most")
    if number is None:
        number = len(tournament.entrants)
        tournament.entrants.append(replace(entrant, has_yet_to_play=True))
    tournament.entrants[number].state = "in"
    rename(tournament, number, entrant.name or "", is_own=entrant.has_own_name)
    return number


def rename(tournament: Tournament, number: int, name: str, *, is_own: bool) -> None:
    """A name that another player has is given a number, so that the two can be told apart."""
    entrant = tournament.entrants[number]
    unlisted = ("removed", "left") if tournament.stage == "lobby" else ("removed",)
    others = (e for e in tournament.entrants if e is not entrant and e.state not in unlisted)
    taken = {(each.name or "").casefold() for each in others}
    entrant.name = name and told_apart(name, taken)
    entrant.has_own_name = is_own


def told_apart(name: str, taken: Collection[str]) -> str:
    """`taken` are names with their case folded."""
    choices = (f"{name} {nth}" if nth > 1 else name for nth in count(1))
    return next(choice for choice in choices if choice.casefold() not in taken)


def give_nicknames(tournament: Tournament) -> None:
    """Takes away each name that a player chose."""
    for number, entrant in enumerate(tournament.entrants):
        if entrant.has_own_name:
            rename(tournament, number, "", is_own=False)


def go_out(tournament: Tournament, number: int, *, is_removed: bool) -> None:
    """Takes a player out. They lose the game that they are in."""
    how: Literal["removed", "left"] = "removed" if is_removed else "left"
    for pairing in [each for each in tournament.playing if number in each.players]:
        running.settle(tournament, pairing, sum(pairing.players) - number, played=False, why=how)
    if tournament.entrants[number].state != "removed":
        tournament.entrants[number].state = how


def forget(tournament: Tournament, player: str) -> None:
    """Leaves nothing of a player but their results, which are also their opponents'."""
    tournament.organisers = [each for each in tournament.organisers if each != player]
    if (number := tournament.number_of(player)) is not None:
        entrant = tournament.entrants[number]
        entrant.player, entrant.name, entrant.face = None, None, "person"
        entrant.has_own_name = False
        if not entrant.is_gone:
            entrant.state = "left"


def with_the_same_players(earlier: Tournament) -> Tournament:
    """A new tournament on the same terms. Whoever was removed stays out."""
    entrants = [
        Entrant(each.player, each.name, each.face, each.has_own_name, each.bot)
        for each in earlier.entrants
        if not each.is_gone
    ]
    entrants += [replace(e, score=Score()) for e in earlier.entrants if e.state == "removed"]
    return Tournament(earlier.terms, [*earlier.organisers], entrants=entrants)
