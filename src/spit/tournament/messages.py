"""What a tournament's socket says, besides `next`. See docs/programmers/protocol.md."""

from collections.abc import Collection
from functools import partial
from itertools import takewhile
from math import ceil, comb, log2
from typing import Literal, TypeAlias, get_args

from msgspec import Struct, structs

from spit.rules.house import rules_named
from spit.table.messages import Error, Message, Next, WhyEnded
from spit.tournament import knockout
from spit.tournament.knockout import Tie
from spit.tournament.standings import standings, winner_of
from spit.tournament.state import FEWEST_PLAYERS, Format, Stage, Terms, Tournament

BRIEF_ROWS = 32

Doing: TypeAlias = Literal["free", "playing", "resting", "missing", "away", "done", "left"]
"""`away` is not connected, and `done` has no game to come."""

_GAME_S = {1: 77, 3: 180, None: 77}
"""A game between newcomers, with the pause after it: by its rounds, or Speed."""
_WAITING = 0.1
"""A round lasts longer than a game by this share, for each doubling of the games in it."""


class Row(Struct, frozen=True):
    number: int
    place: int
    name: str | None
    face: str
    bot: bool
    points: int
    wins: int
    games: int
    sheet: tuple[int, ...]
    """The points of their latest games."""
    doing: Doing
    game: str | None
    has_played: bool


class Estimate(Struct, frozen=True):
    format: Format
    minutes: int


class Fixtures(Struct, frozen=True):
    """A round robin's games between those who are listed."""

    done: int
    total: int


class Standings(Message, frozen=True):
    id: str
    terms: Terms
    stage: Stage
    count: int
    """How many players there are. A brief message lists fewer."""
    in_play: int
    players: tuple[Row, ...]
    bracket: tuple[tuple[Tie, ...], ...]
    estimates: tuple[Estimate, ...]
    again: str | None
    winner: int | None
    fixtures: Fixtures | None


class Named(Struct, frozen=True):
    number: int
    """An entrant's number, or an asker's tag."""
    name: str
    face: str


class Desk(Struct, frozen=True):
    """What only an organiser is told."""

    removed: tuple[Named, ...]
    askers: tuple[Named, ...]
    has_key: bool
    least_minutes: float
    is_cut_short: bool


class LastGame(Struct, frozen=True):
    """What became of a player's latest game, or of one that was decided without play."""

    verdict: Literal["won", "lost", "void"]
    why: WhyEnded | None
    opponent: int | None


class You(Message, frozen=True):
    """What is particular to one socket. It is also the answer to `sync`."""

    row: Row | None
    is_organiser: bool
    is_removed: bool
    has_entered: bool
    """They are among the entrants, even if they have left or been removed."""
    code: str | None
    left_ms: int | None
    """Of a timed tournament."""
    last: LastGame | None
    is_resting: bool
    """They have asked for a break. During a game, it begins when that ends."""
    cutoff_ms: int | None
    """Until the games that are still in play are dropped, in a timed tournament."""
    tag: int | None
    """While they wait to be handed a place."""
    desk: Desk | None
    is_barred: bool
    """The site's host has barred them, so they are given no game."""


TournamentMessage: TypeAlias = Standings | You | Next | Error


def standings_of(id: str, tournament: Tournament, connected: Collection[int]) -> Standings:
    ranked, terms = standings(tournament), tournament.terms
    games = {number: each.game for each in tournament.playing for number in each.players}
    bracket = knockout.bracket(tournament) if terms.format == "knockout" else []
    done = _without_games_to_come(tournament, bracket)

    def doing(number: int) -> Doing:
        state = tournament.entrants[number].state
        if state == "left" or state == "removed":
            return "left"
        if number in games or number in done:
            return "playing" if number in games else "done"
        return state if state != "in" else "free" if number in connected else "away"

    # Nothing has told apart those who were still in a knockout when it was ended.
    is_undecided = tournament.stage == "over" and bracket and not bracket[-1][0].is_decided
    level = {*takewhile(partial(_is_still_in, tournament), ranked)} if is_undecided else set()

    def row(place: int, number: int) -> Row:
        who = tournament.entrants[number]
        results = (who.score.points, len(who.score.beaten), who.score.games, who.score.sheet)
        now = (doing(number), games.get(number), who.score.games > 0 and not who.has_yet_to_play)
        return Row(
            number, 1 if number in level else place, who.name, who.face, who.bot, *results, *now
        )

    return Standings(
        id,
        terms,
        tournament.stage,
        len(ranked),
        len(tournament.playing),
        tuple(row(place, number) for place, number in enumerate(ranked, 1)),
        tuple(map(tuple, bracket)),
        tuple(Estimate(f, estimated_minutes(terms, f, len(ranked))) for f in get_args(Format)),
        tournament.again,
        winner_of(tournament, ranked),
        _fixtures(tournament, ranked) if terms.format == "round-robin" else None,
    )


def last_game_of(tournament: Tournament, number: int) -> LastGame | None:
    if void := tournament.voids.get(number):
        return LastGame("void", void, None)
    if (last := tournament.entrants[number].score.last) is None:
        return None
    if last.winner is None:
        return LastGame("void", last.why, None)
    opponent = sum(last.players) - number
    return LastGame("won" if last.winner == number else "lost", last.why, opponent)


def in_brief(full: Standings) -> Standings:
    """With only the leaders, or before the start the latest to join.

    It has the bracket from the first round that has few enough games, and all whom that names.
    """
    if full.stage == "lobby":
        return structs.replace(full, players=full.players[-BRIEF_ROWS:])
    bracket = full.bracket
    while bracket and 2 * sum(not _is_bye(tie) for tie in bracket[0]) > BRIEF_ROWS:
        bracket = bracket[1:]
    named = {number for ties in bracket for tie in ties for number in tie.players}
    rows = (row for row in full.players if row.place <= BRIEF_ROWS or row.number in named)
    return structs.replace(full, players=tuple(rows), bracket=bracket)


def _is_still_in(tournament: Tournament, number: int) -> bool:
    return not tournament.entrants[number].score.not_beaten


def _is_bye(tie: Tie) -> bool:
    return tie.is_decided and None in tie.players


def _fixtures(tournament: Tournament, listed: Collection[int]) -> Fixtures:
    unlisted = {*tournament.draw}.difference(listed)
    met = [
        other for n in unlisted if n is not None for other in tournament.entrants[n].score.opponents
    ]
    with_unlisted = len(met) - sum(other in unlisted for other in met) // 2
    return Fixtures(tournament.result_count - with_unlisted, comb(len(listed), 2))


def _without_games_to_come(
    tournament: Tournament, bracket: list[list[Tie]]
) -> Collection[int | None]:
    if tournament.stage == "over":
        return range(len(tournament.entrants))
    if tournament.terms.format == "round-robin":
        met = (len(each.score.opponents) for each in tournament.entrants)
        return {number for number, count in enumerate(met) if count == len(tournament.draw) - 1}
    decided = (tie for ties in bracket for tie in ties if tie.is_decided)
    undrawn = {*range(len(tournament.entrants))} - {*tournament.draw} if bracket else set()
    return undrawn | {player for tie in decided for player in tie.players if player != tie.winner}


def estimated_minutes(terms: Terms, format: Format, players: int) -> int:
    """How long it will take. `python -m benchmarks.tournaments` holds this to simulations."""
    game_s = _GAME_S[terms.rounds if rules_named(terms.rules).in_rounds else None]
    players = max(players, FEWEST_PLAYERS)
    if format == "timed":
        return ceil(terms.minutes + game_s / 60)
    rounds = ceil(log2(players)) if format == "knockout" else players - 1 + players % 2
    at_once = players // 2 if format == "round-robin" else players / rounds
    return ceil(rounds * game_s * (1 + _WAITING * log2(at_once)) / 60)
