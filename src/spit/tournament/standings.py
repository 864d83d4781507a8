"""Points, and the order of the standings. docs/players/tournaments.md states the rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spit.tournament.knockout import bracket
from spit.tournament.state import Pairing, Score, Tournament

WIN = 2
WIN_ON_A_STREAK = 4
"""In a timed tournament, after two wins in a row."""
_GAMES_ON_A_SHEET = 8


def add_result(tournament: Tournament, result: Pairing) -> None:
    """Scores a result. One with no winner is a game for neither, but the two have met."""
    for number, opponent in (result.players, result.players[::-1]):
        score, points = tournament.entrants[number].score, 0
        if number == result.winner:
            has_won_twice = len(score.sheet) > 1 and all(score.sheet[-2:])
            is_timed = tournament.terms.format == "timed"
            points = WIN_ON_A_STREAK if is_timed and has_won_twice else WIN
            score.beaten.append(opponent)
            score.scored_at = tournament.result_count
        else:
            score.not_beaten.append(opponent)
        if result.winner is not None:
            score.points, score.games = score.points + points, score.games + 1
            score.sheet = (*score.sheet, points)[-_GAMES_ON_A_SHEET:]
        score.last = result
        tournament.entrants[number].has_yet_to_play &= result.game is None
    tournament.new_results.append(result)
    tournament.result_count += 1


def count_anew(tournament: Tournament, results: Iterable[Pairing]) -> None:
    """Puts these results in the place of all that there have been."""
    tournament.result_count, tournament.new_results = 0, []
    for entrant in tournament.entrants:
        entrant.score = Score()
    for result in results:
        add_result(tournament, result)


def standings(tournament: Tournament) -> list[int]:
    """Entrants' numbers, the best first, without any who were removed or left before the start."""
    listed = [
        number
        for number, entrant in enumerate(tournament.entrants)
        if entrant.state != "removed"
        and (entrant.state != "left" or entrant.score.games or number in tournament.draw)
    ]
    order = _by_bracket if tournament.terms.format == "knockout" else _by_points
    ranked = sorted(listed, key=order(tournament))
    return sorted(ranked, key=lambda number: _never_played(tournament, number))


def winner_of(tournament: Tournament, ranked: Sequence[int]) -> int | None:
    """Nobody has won one that is unfinished, or a knockout that was ended before its final."""
    if tournament.stage != "over" or not ranked:
        return None
    first = tournament.entrants[ranked[0]]
    if first.has_yet_to_play or not first.score.beaten:
        return None
    is_knockout = tournament.terms.format == "knockout"
    return None if is_knockout and bracket(tournament)[-1][0].winner != ranked[0] else ranked[0]


def _never_played(tournament: Tournament, number: int) -> bool:
    """Someone who is still in a knockout may only be waiting after a bye."""
    entrant = tournament.entrants[number]
    is_through = tournament.terms.format == "knockout" and not entrant.score.not_beaten
    return entrant.has_yet_to_play and (tournament.stage == "over" or not is_through)


def _by_points(tournament: Tournament) -> Callable[[int], Any]:
    points = [each.score.points for each in tournament.entrants]

    def key(number: int) -> tuple[int, ...]:
        score = tournament.entrants[number].score
        theirs = [points[opponent] for opponent in score.beaten]
        ties = (-theirs.count(score.points), -sum(theirs), score.scored_at, not score.games)
        return -score.points, *ties

    return key


def _by_bracket(tournament: Tournament) -> Callable[[int], Any]:
    passed: Counter[int | None] = Counter()
    beaten_by: dict[int | None, int | None] = {}
    for tie in (tie for ties in bracket(tournament) for tie in ties if tie.is_decided):
        passed[tie.winner] += 1
        beaten_by |= {player: tie.winner for player in tie.players if player != tie.winner}

    def key(number: int) -> tuple[object, ...]:
        victor, points = beaten_by.get(number), tournament.entrants[number].score.points
        return -passed[number], number in beaten_by, -points, () if victor is None else key(victor)

    return key
