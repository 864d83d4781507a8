"""Challenges: one round on the cards of a friend's game, against the same level of computer."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from spit.analysis.showing import first_round_of
from spit.coach.first_round import FirstRound
from spit.lobby.names import Identity, shown_name
from spit.server.site import Site
from spit.store import challenges, games, players
from spit.store.errors import DamagedGame
from spit.store.games import StoredGame
from spit.store.players import Player

Names = tuple[Identity, Identity]
"""Nicknames for the one who answers, and for the challenger."""


class Attempt(NamedTuple):
    """One player's round, as a challenge's page lists it."""

    game: str
    player: str
    name: str | None
    face: str | None
    round: FirstRound
    relaxed: bool


def challenger_of(game: StoredGame | None) -> Player | None:
    """Whose challenge a game is, if it can be one: it has ended, and was against the computer."""
    if game is None or game.ended_at is None or not game.setup.traits.has_computer:
        return None
    return game.occupants[0].player if 0 in game.occupants else None


async def attempts_in(site: Site, ids: Sequence[str], address: str | None) -> list[Attempt]:
    """Those of these games that are still stored."""
    attempts = []
    async with site.analyst.turn(address) as turn:
        for id in ids:
            found = await site.database.read(games.load_unread, id)
            if found and (player := challenger_of(found.game)):
                with games.reading(id):
                    round = await turn.recall(first_round_of, found.log)
                name, relaxed = shown_name(player.name, player.id), found.game.relaxed
                attempts.append(Attempt(id, player.id, name, player.face, round, relaxed))
    return attempts


def answers_to(db: Connection, challenge: str, viewer: Player | None) -> list[str]:
    """The games of the latest answers, and always the viewer's own."""
    ids = challenges.latest_answers(db, challenge)
    own = viewer and challenges.answer_of(db, challenge, viewer.id)
    return [*dict.fromkeys([*ids, own] if own else ids)]


def take_answer(
    db: Connection, challenge: str, player: Player, game: StoredGame, names: Names, now: int
) -> None:
    """Notes a stored game as an answer, if it was played on the challenge's own terms."""
    try:
        asked = games.load_opening(db, challenge)
    except DamagedGame:
        return
    owner = challenger_of(asked)
    if asked is None or owner is None or owner.id == player.id or not game.setup.traits.one_round:
        return
    if (asked.record.opening, asked.setup.level) != (game.record.opening, game.setup.level):
        return
    challenges.answer(db, challenge, owner.id, player.id, game.id, now)
    meet(db, player, owner, names)
    if asked.day:
        challenges.befriend(db, player.id, owner.id, now)


def meet(db: Connection, player: Player, owner: Player, names: Names) -> None:
    """Gives each a nickname if they have no name, since each will now see the other's."""
    for who, identity in zip((player, owner), names, strict=True):
        if who.name is None:
            players.change(db, who.id, name=identity.name, face=who.face or identity.face)
