"""A knockout's draw, and its bracket as the results so far make it."""

from collections.abc import Sequence

from msgspec import Struct

from spit.tournament.state import Tournament, Why


class Tie(Struct, frozen=True):
    """One box of the bracket. A place is `None` while it is undecided, and where nobody came."""

    players: tuple[int | None, int | None]
    winner: int | None
    game: str | None
    is_decided: bool
    why: Why | None = None


def with_byes(drawn: Sequence[int]) -> list[int | None]:
    """The first round's places. The byes are spread evenly, and no tie has two."""
    ties = 1 << (len(drawn) - 1).bit_length() - 1
    byes, left = 2 * ties - len(drawn), iter(drawn)
    places: list[int | None] = []
    for tie in range(ties):
        has_bye = (tie + 1) * byes // ties > tie * byes // ties
        places += [next(left), None if has_bye else next(left)]
    return places


def bracket(tournament: Tournament) -> list[list[Tie]]:
    """The ties of each round, from the first to the final."""
    # Each result is the last of whoever went out by it.
    results = filter(None, (each.score.last for each in tournament.entrants))
    played = {frozenset(each.players): each for each in results}
    playing = {frozenset(each.players): each.game for each in tournament.playing}

    def tie_after(upper: Tie, lower: Tie) -> Tie:
        players = first, second = upper.winner, lower.winner
        if not (upper.is_decided and lower.is_decided):
            return Tie(players, None, None, False)
        if first is None or second is None:
            return Tie(players, second if first is None else first, None, True)
        if result := played.get(pair := frozenset((first, second))):
            return Tie(players, result.winner, result.game, True, result.why)
        return Tie(players, None, playing.get(pair), False)

    rounds = [[Tie((place, None), place, None, True) for place in tournament.draw]]
    while len(last := rounds[-1]) > 1:
        rounds.append([*map(tie_after, last[::2], last[1::2])])
    return rounds[1:]
