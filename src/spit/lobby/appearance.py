"""Which name a player has for whom. A typed name is for those whom the player chose."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from spit.lobby.names import FACES, shown_name, worded
from spit.store import friends
from spit.store.players import Player


class Appearance(Struct, frozen=True):
    """A player as they are shown to themselves."""

    name: str
    """What their friends see. It is the nickname unless they have typed one."""
    face: str
    nickname: str
    """What strangers see."""


class Reader(NamedTuple):
    """Someone to whom names are shown."""

    language: str
    player: str | None = None
    friends: frozenset[str] = frozenset()
    has_open_names: bool = False
    """The host shows typed names to everyone."""

    def name_of(self, who: Player, *, is_chosen: bool = False) -> str:
        """`is_chosen` says that the reader may see a typed name though they are no friend."""
        is_known = is_chosen or self.has_open_names or who.id in (self.player, *self.friends)
        typed = shown_name(who.name, who.id) if is_known and not who.barred else None
        return typed or self.nickname_of(who)

    def nickname_of(self, who: Player) -> str:
        return worded(who.nickname_parts, self.language)

    def appearance_of(self, who: Player) -> Appearance:
        return Appearance(self.name_of(who), who.face or FACES[0], self.nickname_of(who))


def reader_for(db: Connection, stranger: Reader) -> Reader:
    """The same reader, knowing their friends."""
    known = friends.friends_of(db, stranger.player) if stranger.player else frozenset()
    return stranger._replace(friends=known)
