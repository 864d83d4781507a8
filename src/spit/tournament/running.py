"""A tournament's course: its start, its clock, who plays next, forfeits, and its end."""

from collections.abc import Collection
from random import Random

from spit.tournament import knockout, round_robin, timed
from spit.tournament.standings import add_result
from spit.tournament.state import Pair, Pairing, Tournament, TournamentClock, Why

BREATHER_MS = 2000
"""The least time between two of a player's games, in which they see the result."""
WAIT_FOR_ABSENT_MS = 20_000
OVERTIME_MS = 5 * 60_000
"""How long the games in play may go on, once a timed tournament's time is up."""


def start(tournament: Tournament, random: Random) -> None:
    drawn = random.sample(tournament.seated, len(tournament.seated))
    is_knockout = tournament.terms.format == "knockout"
    tournament.draw = knockout.with_byes(drawn) if is_knockout else [*drawn]
    tournament.stage, tournament.first_minutes = "running", tournament.terms.minutes
    for entrant in tournament.entrants:
        entrant.free_since, entrant.has_yet_to_play = -BREATHER_MS, True


def end(tournament: Tournament) -> None:
    """Ends it early. Games that are still in play count for nothing."""
    tournament.is_cut_short |= tournament.stage != "over"
    _finish(tournament)


def advance(tournament: Tournament, ms: int, connected: Collection[int]) -> list[Pair]:
    """Moves the clock on, settles what is due, and gives the pairs that can sit down now."""
    here = {number for number in connected if tournament.entrants[number].state == "in"}
    is_running, patient_until = tournament.stage == "running", tournament.clock.patient_until
    now = tournament.clock.ms + (ms if is_running else 0)
    if not (is_running and here):  # when everyone is away, it is the network that has failed
        patient_until = max(patient_until, now + WAIT_FOR_ABSENT_MS)
    tournament.clock = TournamentClock(now, patient_until)
    if not is_running:
        return []
    for entrant in tournament.entrants:
        entrant.free_since = now if entrant.free_since is None else entrant.free_since
    busy = {number for each in tournament.playing for number in each.players}
    free = {number for number in here - busy if _waited(tournament, [number]) >= BREATHER_MS}
    formats = {"timed": _timed, "round-robin": _round_robin, "knockout": _knockout}
    return formats[tournament.terms.format](tournament, here | busy, free)


def seat(tournament: Tournament, pair: Pair, game: str) -> None:
    tournament.playing.append(Pairing(pair, game))
    for number in pair:
        tournament.entrants[number].is_sitting_out = False
        tournament.voids.pop(number, None)


def settle(
    tournament: Tournament,
    pairing: Pairing,
    winner: int | None,
    *,
    played: bool,
    why: Why | None = None,
) -> None:
    """Ends a pairing that is in play. With no winner, it is as if it had never been made."""
    tournament.playing.remove(pairing)
    if winner is not None:
        game = pairing.game if played else None
        add_result(tournament, Pairing(pairing.players, game, winner, why))
        tournament.entrants[winner].has_yet_to_play = False
    for number in pairing.players:
        tournament.entrants[number].free_since = None


def _finish(tournament: Tournament) -> None:
    tournament.stage, tournament.playing = "over", []


def _timed(tournament: Tournament, here: set[int], free: set[int]) -> list[Pair]:
    if tournament.left_ms <= 0:
        if not tournament.playing or tournament.left_ms <= -OVERTIME_MS:
            _finish(tournament)
        return []
    pairs, sitter = timed.next_pairs(tournament, here, free)
    if sitter is not None and not (entrant := tournament.entrants[sitter]).is_sitting_out:
        entrant.is_sitting_out, entrant.sat_out = True, entrant.sat_out + 1
    return pairs


def _round_robin(tournament: Tournament, here: set[int], free: set[int]) -> list[Pair]:
    """The games of those who are away are put off until nothing else is left, and then lost."""
    pairs = round_robin.next_pairs(tournament, here, free)
    if pairs or tournament.playing:
        return pairs
    left, everyone = round_robin.unplayed(tournament), range(len(tournament.entrants))
    possible = [pair for pair in left if not _has_one_gone(tournament, pair)]
    if any(here.issuperset(pair) for pair in left) or (
        possible and not _has_waited_enough(tournament, everyone)
    ):
        return []
    for pair in left:
        _forfeit(tournament, pair, here)
    _finish(tournament)
    return []


def _knockout(tournament: Tournament, here: set[int], free: set[int]) -> list[Pair]:
    ties, pairs = [tie for round in knockout.bracket(tournament) for tie in round], []
    for tie in ties:
        first, second = tie.players
        if tie.is_decided or tie.game or first is None or second is None:
            continue
        if _may_yet_be_undone(tournament, pair := (first, second)):
            continue
        if free.issuperset(pair):
            pairs.append(pair)
        elif _has_one_gone(tournament, pair) or (
            not here.issuperset(pair) and _has_waited_enough(tournament, pair)
        ):
            _forfeit(tournament, pair, here)
    if ties[-1].is_decided:
        _finish(tournament)
    return pairs


def _forfeit(tournament: Tournament, pair: Pair, here: Collection[int]) -> None:
    """Decides a game without play. An absent player still beats one who has left for good."""
    able = tournament.seated if _has_one_gone(tournament, pair) else here
    winner = next((number for number in pair if number in able), None)
    states = {tournament.entrants[number].state for number in pair}
    why: Why = "removed" if "removed" in states else "left" if "left" in states else "absent"
    add_result(tournament, Pairing(pair, None, winner, why))
    for number in pair:
        entrant = tournament.entrants[number]
        entrant.free_since = tournament.clock.ms
        tournament.voids.pop(number, None)
        entrant.has_yet_to_play &= number not in here


def _may_yet_be_undone(tournament: Tournament, pair: Pair) -> bool:
    """Whoever got through by a removal waits, so that the organiser has time to undo it."""
    lasts = ((number, tournament.entrants[number].score.last) for number in pair)
    through = [number for number, last in lasts if last and last.why == "removed"]
    return bool(through) and _waited(tournament, through) < WAIT_FOR_ABSENT_MS


def _has_one_gone(tournament: Tournament, pair: Pair) -> bool:
    return any(tournament.entrants[number].is_gone for number in pair)


def _has_waited_enough(tournament: Tournament, numbers: Collection[int]) -> bool:
    clock = tournament.clock
    return clock.ms >= clock.patient_until and _waited(tournament, numbers) >= WAIT_FOR_ABSENT_MS


def _waited(tournament: Tournament, numbers: Collection[int]) -> int:
    """For how long all of these have been free."""
    return tournament.clock.ms - max(tournament.entrants[n].free_since or 0 for n in numbers)
