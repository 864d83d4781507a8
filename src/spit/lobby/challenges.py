"""Which games are challenges, which tries count, and whom a daily link asks to be friends."""

from sqlalchemy import Connection

from spit.lobby import friendship
from spit.lobby.moves import with_face
from spit.store import challenges, games, players
from spit.store.errors import DamagedGame
from spit.store.games import StoredGame
from spit.store.players import Player


def challenger_of(game: StoredGame | None) -> Player | None:
    """Whose challenge a game is, if it can be one: it has ended, and was against the computer."""
    if game is None or game.ended_at is None or not game.setup.traits.has_computer:
        return None
    return game.occupants[0].player if 0 in game.occupants else None


def take_answer(db: Connection, challenge: str, player: Player, game: StoredGame, now: int) -> None:
    """Notes a stored game as an answer, if it was played on the challenge's own terms."""
    if not game.setup.traits.one_round:
        return
    games.change(db, game.id, challenge=challenge)
    try:
        asked = games.load_opening(db, challenge)
    except DamagedGame:
        return
    owner = challenger_of(asked)
    if asked is None or owner is None or owner.id == player.id:
        return
    if (asked.record.opening, asked.setup.level) != (game.record.opening, game.setup.level):
        return
    if asked.day:
        friendship.ask_by_link(db, player.id, owner.id, now)
    if challenges.answer_of(db, challenge, player.id):  # only the first try counts
        return
    challenges.answer(db, challenge, owner.id, player.id, game.id, now)
    with_face(db, player)
    with_face(db, owner)


def compare_dailies(db: Connection, player: str, asked: StoredGame, now: int) -> None:
    """Has a player ask to be friends with whoever sent them a daily deal."""
    sender = challenger_of(asked)
    first, second = players.by_id(db, player), sender and players.by_id(db, sender.id)
    if asked.day and first and second and first.id != second.id:
        with_face(db, first)
        with_face(db, second)
        friendship.ask_by_link(db, first.id, second.id, now)
