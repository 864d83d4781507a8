"""Giving someone their place back: after a removal, or on another browser.

A function that is given the `earlier` results, which are all but the tournament's `new_results`,
may take some back. The rest are then counted anew, and are all `new_results`.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from spit.errors import RequestError
from spit.tournament import door, knockout, running
from spit.tournament.standings import count_anew
from spit.tournament.state import Asker, Pairing, Tournament, Why

MOST_ASKERS = 30


def ask(tournament: Tournament, player: str) -> None:
    """Has a browser wait to be handed a place. When too many wait, the earliest gives way."""
    number = tournament.number_of(player)
    if number is not None:
        if tournament.entrants[number].state == "removed":
            raise RequestError("removed")
        has_fixtures = number in tournament.draw and tournament.terms.format != "timed"
        if has_fixtures and not tournament.entrants[number].is_gone:
            raise RequestError("started", "this browser has a place in the draw")
    if all(each.player != player for each in tournament.askers):
        tournament.tags_given += 1
        asker = Asker(player, tournament.tags_given)
        tournament.askers = [*tournament.askers, asker][-MOST_ASKERS:]


def turn_away(tournament: Tournament, tag: int) -> None:
    tournament.askers = [each for each in tournament.askers if each.tag != tag]


def player_with(tournament: Tournament, tag: int) -> str:
    for each in tournament.askers:
        if each.tag == tag:
            return each.player
    raise RequestError("not_asking", "no browser is waiting with that tag")


def hand_over(tournament: Tournament, number: int, tag: int, earlier: Sequence[Pairing]) -> None:
    """Gives an entrant's place to the player with this tag.

    They give up any other place of theirs. A game at which the old browser sits is dropped.
    """
    player, entrant = player_with(tournament, tag), tournament.entrants[number]
    turn_away(tournament, tag)
    if player != entrant.player:
        if (other := tournament.number_of(player)) is not None:
            door.go_out(tournament, other, is_removed=False)
            door.vacate(tournament.entrants[other])
        for pairing in [each for each in tournament.playing if number in each.players]:
            running.settle(tournament, pairing, None, played=False)
        entrant.player, entrant.was_handed_over = player, True
    _restore(tournament, number, earlier, ["absent", "left", "removed"])


def put_back(tournament: Tournament, number: int, earlier: Sequence[Pairing]) -> None:
    """Undoes a removal."""
    if tournament.entrants[number].state == "removed":
        _restore(tournament, number, earlier, ["removed"])


def _restore(
    tournament: Tournament, number: int, earlier: Sequence[Pairing], excused: Sequence[Why]
) -> None:
    """Lets them play the games that they lost for an excused reason, unless play has moved on.

    A timed tournament has no fixtures to make up, so its results stand.
    """
    door.let_in(tournament, number)
    is_over = tournament.stage == "over"
    if tournament.stage == "lobby" or tournament.terms.format == "timed":
        return
    if is_over and (tournament.is_cut_short or number not in tournament.draw):
        return
    results = [*earlier, *tournament.new_results]
    kept = [e for e in results if not (e.why in excused and _is_lost_by(number, e))]
    draws = _draws_with(tournament, number)
    if draw := next((each for each in draws if _fits(tournament, each, kept)), None):
        tournament.draw = draw
        if len(kept) < len(results):
            count_anew(tournament, kept)
            voids = (n for e in {*results} - {*kept} for n in e.players)
            tournament.voids |= dict.fromkeys(voids, "taken_back")
            tournament.stage = "running" if is_over else tournament.stage


def _is_lost_by(number: int, result: Pairing) -> bool:
    return number in result.players and result.winner != number


def _draws_with(tournament: Tournament, number: int) -> Iterator[list[int | None]]:
    """Someone who missed the draw joins a round robin, or takes the place of a bye."""
    draw = tournament.draw
    if number in draw:
        yield draw
    elif tournament.terms.format == "round-robin":
        yield [*draw, number]
    else:
        byes = (at for at, each in enumerate(draw) if each is None)
        yield from ([*draw[:at], number, *draw[at + 1 :]] for at in byes)


def _fits(tournament: Tournament, draw: list[int | None], results: Sequence[Pairing]) -> bool:
    """Whether a knockout with this draw would have all these results, and the games in play."""
    if tournament.terms.format != "knockout":
        return True
    trial = replace(tournament, draw=draw, entrants=[*map(replace, tournament.entrants)])
    count_anew(trial, results)
    ties = {frozenset(tie.players) for ties in knockout.bracket(trial) for tie in ties}
    return all(frozenset(each.players) in ties for each in (*results, *tournament.playing))
