"""Who gets into a tournament, under which name, and how they go out again."""

from collections.abc import Collection
from itertools import count
from typing import Literal

from msgspec.structs import replace

from spit.errors import RequestError
from spit.tournament import running, struck
from spit.tournament.state import MOST_PLAYERS, Entrant, Tournament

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
    if number is None:
        if len(tournament.seated) >= MOST_PLAYERS or len(tournament.entrants) >= MOST_EVER:
            raise _full()
        number = len(tournament.entrants)
        tournament.entrants.append(replace(entrant, state="left", has_yet_to_play=True))
    if not (known := tournament.entrants[number]).has_name_that_holds:
        is_struck = _is_struck(tournament, entrant.name or "")
        known.name, known.has_own_name = (
            ("", False) if is_struck else (entrant.name, entrant.has_own_name)
        )
    let_in(tournament, number)
    tournament.askers = [each for each in tournament.askers if each.player != entrant.player]
    return number


def let_in(tournament: Tournament, number: int) -> None:
    """Someone else may have taken their name while they were out."""
    entrant = tournament.entrants[number]
    if entrant.is_gone and len(tournament.seated) >= MOST_PLAYERS:
        raise _full()
    entrant.state, entrant.free_since = "in", None
    _set_name(tournament, entrant, entrant.name or "")


def rename(tournament: Tournament, number: int, name: str) -> None:
    """The organiser's name holds. The one before is struck, unless it is only added to."""
    entrant = tournament.entrants[number]
    if entrant.name and entrant.has_own_name:
        tournament.struck_names = struck.strike(tournament.struck_names, entrant.name, name)
    entrant.has_own_name, entrant.is_renamed = False, True
    _set_name(tournament, entrant, name)


def told_apart(name: str, taken: Collection[str]) -> str:
    """`taken` are names with their case folded."""
    choices = (f"{name} {nth}" if nth > 1 else name for nth in count(1))
    return next(choice for choice in choices if choice.casefold() not in taken)


def give_nicknames(tournament: Tournament) -> None:
    """Takes away each name that a player chose."""
    for entrant in tournament.entrants:
        if entrant.has_own_name:
            entrant.name, entrant.has_own_name = "", False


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
    tournament.askers = [each for each in tournament.askers if each.player != player]
    if (number := tournament.number_of(player)) is not None:
        vacate(tournament.entrants[number])


def vacate(entrant: Entrant) -> None:
    entrant.player, entrant.name, entrant.face, entrant.has_own_name = None, None, "person", False
    if not entrant.is_gone:
        entrant.state = "left"


def with_the_same_players(earlier: Tournament) -> Tournament:
    """A new tournament on the terms with which this one began, and with the door open.

    The organiser's key, removals and names all hold.
    """
    stays = (
        e for e in earlier.entrants if e.player and (e.state != "left" or e.has_name_that_holds)
    )
    entrants = [
        Entrant(
            *(each.player, each.name, each.face, each.has_own_name, each.bot),
            state=each.state if each.is_gone else "in",
            is_renamed=each.is_renamed,
        )
        for each in sorted(stays, key=lambda each: each.is_gone)
    ]
    return Tournament(
        replace(earlier.terms, minutes=earlier.least_minutes, locked=False),
        [*earlier.organisers],
        entrants=entrants,
        link_hash=earlier.link_hash,
        struck_names=[*earlier.struck_names],
    )


def _set_name(tournament: Tournament, entrant: Entrant, name: str) -> None:
    """A name that another player has is given a number, so that the two can be told apart."""
    unlisted = ("removed", "left") if tournament.stage == "lobby" else ("removed",)
    others = (e for e in tournament.entrants if e is not entrant and e.state not in unlisted)
    entrant.name = name and told_apart(name, {(each.name or "").casefold() for each in others})


def _is_struck(tournament: Tournament, name: str) -> bool:
    """Whether the organiser has replaced this name, or removed someone who had chosen it."""
    removed = (e.name for e in tournament.entrants if e.state == "removed" and e.has_own_name)
    hashes = {*tournament.struck_names, *map(struck.hash_of, filter(None, removed))}
    return struck.is_struck(name, hashes)


def _full() -> RequestError:
    return RequestError("tournament_full", f"a tournament has {MOST_PLAYERS} players at most")
