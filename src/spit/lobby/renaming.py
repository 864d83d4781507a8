"""A player's changing their name, their face or their nickname."""

from random import Random

from msgspec import Struct
from sqlalchemy import Connection

from spit.lobby.moves import require_unbarred
from spit.lobby.names import FACES, chosen_name, read_nickname, require_unstruck
from spit.store import nicknames, players
from spit.store.players import Player


class Choice(Struct, frozen=True):
    """Without a name the player goes by their nickname. Without a face they keep their own."""

    name: str | None = None
    face: str | None = None
    new_nickname: bool = False
    """It leaves the name as it is."""

    def checked(self) -> "Choice":
        """With the name as it is stored. Raises `NameRefused`."""
        face = self.face if self.face in FACES else None
        return Choice(chosen_name(self.name or ""), face, self.new_nickname)


def rename(db: Connection, cookie_hash: str, choice: Choice, chance: Random, now: int) -> Player:
    """Stores a checked choice, and the guest too if they are new."""
    player = players.by_cookie(db, cookie_hash) or players.ensure(db, cookie_hash, now)
    nickname = old = require_unbarred(player).nickname_parts
    typed = None if read_nickname(choice.name or "") == old else choice.name
    name = player.name if choice.new_nickname else typed
    require_unstruck(name, player)
    face = choice.face or player.face
    while choice.new_nickname and nickname == old:
        nickname = nicknames.grown_from(str(chance.random()), face)
    face = face or (FACES[0] if name else nickname.animal)
    players.rename(db, player.id, name, face, nickname)
    return player._replace(name=name, face=face, nickname=nickname.stored)
