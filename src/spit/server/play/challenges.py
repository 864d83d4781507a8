"""Challenges: one round on the cards of a friend's game, against the same level of computer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from spit.coach.measures import FirstRound
from spit.jobs.showing import first_round_of
from spit.lobby.appearance import Reader
from spit.server.site import Site
from spit.store import challenges, games
from spit.store.errors import DamagedGame
from spit.store.games import StoredGame
from spit.store.history import Past

Outcome = Literal["won", "lost", "drawn", "unranked"]


class Attempt(NamedTuple):
    """One player's round, as a challenge's page lists it."""

    game: str
    player: str
    name: str
    face: str | None
    round: FirstRound
    relaxed: bool


class Tries(NamedTuple):
    """What a challenge's page lists. The challenger's own round is in one of the two lists."""

    rival: Attempt
    ranked: list[Attempt]
    relaxed: list[Attempt]
    answers: list[str]
    """The games of those tries that the challenger can remove."""
    has_later: bool
    is_mine_removed: bool


class TryResult(NamedTuple):
    """A try's result against the challenger, whatever it was against the computer."""

    challenger: str
    outcome: Outcome


async def attempts_in(
    site: Site, ids: Sequence[str], reader: Reader, address: str | None, *, is_patient: bool = False
) -> list[Attempt]:
    """Those of these games that are still stored, and can be read."""
    attempts = []
    async with site.workers.reserve(address, is_patient=is_patient) as reservation:
        stored = await site.database.read(challenges.solo_games, ids)
        for id, who, relaxed, log in (stored[id] for id in ids if id in stored):
            with suppress(DamagedGame), games.reading(id):
                round = await reservation.recall(first_round_of, log)
                attempts.append(Attempt(id, who.id, reader.name_of(who), who.face, round, relaxed))
    return attempts


async def tries_at(
    site: Site, asked: StoredGame, reader: Reader, page: int, address: str | None
) -> Tries | None:
    """One page of a challenge's tries, with the challenger's and the viewer's own on every page.

    For a daily deal, the viewer's and their friends' first tries of that day come before any other.
    """
    challenge, viewer = asked.id, reader.player or ""
    dailies = (
        await site.database.read(challenges.first_tries, asked.day, viewer) if asked.day else []
    )
    ids, has_later = await site.database.read(challenges.listed, challenge, page)
    own = await site.database.read(challenges.answer_of, challenge, viewer)
    if own and not own.removed and own.game not in ids:
        ids.append(own.game)
    attempts = await attempts_in(site, [challenge, *dailies, *ids], reader, address)
    if not attempts or attempts[0].game != challenge:
        return None
    rival, *others = attempts
    by_player = {rival.player: rival}
    # Impossible times are refused now, but earlier releases stored them.
    for each in (each for each in others if each.game in dailies or each.round.is_possible):
        by_player.setdefault(each.player, each)
    shown = by_player.values()
    answers = [each.game for each in shown if each.game in ids]
    ranked = sorted((each for each in shown if not each.relaxed), key=lambda each: each.round.rank)
    relaxed = [each for each in shown if each.relaxed]
    return Tries(rival, ranked, relaxed, answers, has_later, bool(own and own.removed))


async def try_results(
    site: Site, played: Sequence[Past], reader: Reader, address: str | None
) -> dict[str, TryResult]:
    """How each of these games fared against the challenger, if it was a try at someone else's."""
    tries = {past.game: past.challenge for past in played if past.challenge}
    if not tries:
        return {}
    ids = [*{*tries, *tries.values()}]
    attempts = await attempts_in(site, ids, reader, address, is_patient=True)
    by_game = {each.game: each for each in attempts}
    return {
        game: TryResult(rival.name, _outcome(mine, rival))
        for game, challenge in tries.items()
        if (mine := by_game.get(game)) and (rival := by_game.get(challenge))
        if mine.player != rival.player
    }


def _outcome(mine: Attempt, rival: Attempt) -> Outcome:
    if mine.relaxed or rival.relaxed or not mine.round.is_possible:
        return "unranked"
    if mine.round.rank == rival.round.rank:
        return "drawn"
    return "won" if mine.round.rank < rival.round.rank else "lost"
