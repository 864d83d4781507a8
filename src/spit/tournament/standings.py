"""Points, and the order of the standings. docs/players/tournaments.md states the rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from spit.tournament.knockout import bracket
from spit.tournament.state import Tournament

WIN = 2
WIN_ON_A_STREAK = 4
"""In a timed tournament, after two wins in a row."""


@dataclass(slots=True)
class Score:
    number: int
    sheet: list[int] = field(default_factory=list)
    """The points of each game."""
    beaten: list[int] = field(default_factory=list)
    points: int = 0
    scored_at: int = 0
    """How many games had ended when their points last rose."""


def standings(tournament: Tournament) -> list[Score]:
    """The best first. Those who were removed, or who left before the start, are not listed."""
    scores = _scores(tournament)
    listed = [
        score
        for score, entrant in zip(scores, tournament.entrants, strict=True)
        if entrant.state != "removed"
        and (entrant.state != "left" or score.sheet or score.number in tournament.draw)
    ]
    order = _by_bracket if tournament.terms.format == "knockout" else _by_points
    return sorted(listed, key=order(tournament, scores))


def _scores(tournament: Tournament) -> list[Score]:
    scores = [Score(number) for number in range(len(tournament.entrants))]
    has_streaks = tournament.terms.format == "timed"
    for at, result in enumerate(tournament.played):
        if result.winner is None:
            continue
        winner, loser = scores[result.winner], scores[sum(result.players) - result.winner]
        is_on_a_streak = has_streaks and len(winner.sheet) > 1 and all(winner.sheet[-2:])
        winner.sheet.append(WIN_ON_A_STREAK if is_on_a_streak else WIN)
        winner.points += winner.sheet[-1]
        winner.beaten.append(loser.number)
        winner.scored_at = at
        loser.sheet.append(0)
    return scores


def _by_points(_: Tournament, scores: list[Score]) -> Callable[[Score], Any]:
    def key(score: Score) -> tuple[int, ...]:
        theirs = [scores[number].points for number in score.beaten]
        ties = (-theirs.count(score.points), -sum(theirs), score.scored_at, not score.sheet)
        return -score.points, *ties

    return key


def _by_bracket(tournament: Tournament, scores: list[Score]) -> Callable[[Score], Any]:
    passed: Counter[int | None] = Counter()
    beaten_by: dict[int | None, int | None] = {}
    for tie in (tie for ties in bracket(tournament) for tie in ties if tie.is_decided):
        passed[tie.winner] += 1
        beaten_by |= {player: tie.winner for player in tie.players if player != tie.winner}

    def key(score: Score) -> tuple[object, ...]:
        victor = beaten_by.get(score.number)
        theirs = () if victor is None else key(scores[victor])
        return -passed[score.number], score.number in beaten_by, -score.points, theirs

    return key
