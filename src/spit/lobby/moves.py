"""Moving a player from one place to the next, so that they are never in two."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import ratings
from spit.lobby.endings import close_invitation
from spit.store import games, invitations, outcomes, players, searches
from spit.store.changes import changes_in
from spit.store.games import Occupant, StoredGame
from spit.store.invitations import HOST_SEAT
from spit.store.nicknames import Nickname
from spit.store.players import Player


class CannotSit(RequestError):
    """The player cannot sit down with people."""

    def __init__(self, player: str, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.player = player


class Busy(CannotSit):
    """The player has someone waiting for them in another game."""

    def __init__(self, player: str, game: str) -> None:
        super().__init__(player, "in_a_game", game)
        self.game = game


def require_unbarred(player: Player) -> Player:
    """A player whom the host has barred can neither play people nor show them a name."""
    if player.barred:
        raise CannotSit(player.id, "barred")
    return player


def introduce(db: Connection, cookie_hash: str, now: int, shown: Nickname | None = None) -> Player:
    """The device's player, stored if need be. `shown` is the nickname that a newcomer has seen."""
    return with_face(db, require_unbarred(players.ensure(db, cookie_hash, now)), shown)


def with_face(db: Connection, player: Player, shown: Nickname | None = None) -> Player:
    """Someone with no face gets their nickname's, since others are about to see them."""
    if player.face is None:
        nickname = shown or player.nickname_parts
        player = player._replace(face=nickname.animal, nickname=nickname.stored)
        players.change(db, player.id, face=player.face, nickname=player.nickname)
    return player


def games_with_people(db: Connection, player: str) -> list[str]:
    return [game.id for game in games.in_progress(db, player) if game.traits.between_people]


def require_free(db: Connection, player: Player) -> list[str]:
    """Raises `CannotSit` unless the player can go to a table. Gives their open invitations."""
    ids = games_with_people(db, require_unbarred(player).id)
    if begun := next((id for id in ids if not invitations.is_open(db, id)), None):
        raise Busy(player.id, begun)
    return ids


def is_free(db: Connection, player: Player) -> bool:
    try:
        require_free(db, player)
    except CannotSit:
        return False
    return True


def seat_players(db: Connection, dealt: StoredGame, seated: Sequence[Occupant]) -> StoredGame:
    """Stores a dealt game with these in its seats. Its table opens with the commit.

    For a game between people, each first leaves wherever they are. Raises `CannotSit`.
    """
    traits, now = dealt.setup.traits, dealt.started_at
    people = [each.player for each in seated if each.player and traits.between_people]
    occupants = dict(enumerate(seated))
    pair = games.pair_among(db, occupants)
    if pair and pair.are_apart and not traits.in_tournament:
        raise CannotSit(pair.player, "no_player")
    for player in people:
        leave_current_place(db, player, now)
    unrated = traits.rated and not ratings.may_be_rated(db, people[0].id, people[1].id, now)
    games.create(db, game := replace(dealt, occupants=occupants, unrated=unrated, pair=pair))
    changes_in(db).opened.append(game)
    return game


def leave_current_place(db: Connection, player: Player, now: int) -> None:
    """Takes a player from their search, invitation or result. Raises `CannotSit`."""
    for id in require_free(db, player):
        leave_invitation(db, id, player.id, now)
    for ended in outcomes.recent(db, player.id):
        if ended.stage != outcomes.MISSED:
            outcomes.leave_result(db, ended.game, ended.seat)
    searches.stop(db, player.id)


def leave_invitation(db: Connection, id: str, player: str, now: int) -> None:
    """The host's leaving cancels an invitation. The friend's leaves it open for another."""
    seating = games.seating_of(db, id)
    host = seating and seating.occupants.get(HOST_SEAT)
    if host and host.player and host.player.id == player:
        close_invitation(db, id, "cancelled", now)
        outcomes.dismiss_result(db, id, HOST_SEAT)
    else:
        invitations.free_seat(db, id)
