"""Which name a player has for whom. A typed name is for those whom the player chose."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from spit.lobby.names import FACES, shown_name, worded
from spit.store import friends, history, tournaments
from spit.store.friends import Circle
from spit.store.games import Occupant, StoredGame
from spit.store.history import Past
from spit.store.players import Player
from spit.table.kinds import Traits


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
    parted: frozenset[str] = frozenset()
    apart: frozenset[str] = frozenset()
    """These two, and `friends`, are those of a `Circle`."""
    tournament: str | None = None
    """The one that is being looked at, if the reader organises it or is in it."""

    def name_of(self, who: Player, *, is_chosen: bool = False) -> str:
        """`is_chosen` says that the reader may see a typed name though they are no friend."""
        is_known = is_chosen or self.has_open_names or who.id in self.friends
        is_shown = who.id == self.player or (is_known and who.id not in self.apart)
        return self._either(who, who.name if is_shown else None)

    def name_for_host(self, who: Player) -> str:
        """The host sees a typed name even when a bar hides it from everyone else."""
        return self._either(who._replace(barred=False), who.name)

    def nickname_of(self, who: Player) -> str:
        return worded(who.nickname_parts, self.language)

    def appearance_of(self, who: Player) -> Appearance:
        return Appearance(self.name_of(who), who.face or FACES[0], self.nickname_of(who))

    def name_of_entrant(self, who: Player, typed: str, *, is_inside: bool) -> str:
        """A name in a tournament is for those inside it, whatever else is between them."""
        is_shown = is_inside or (self.has_open_names and who.id not in self.apart)
        return self._either(who, typed if is_shown else None)

    def name_at(self, game: StoredGame, seat: int) -> str | None:
        """`None` for an empty seat."""
        seated = [each.player.id for each in game.occupants.values() if each.player]
        is_in_tournament = game.tournament is not None and game.tournament == self.tournament
        is_inside = is_in_tournament or self.player in seated
        occupant, has_ended = game.occupants.get(seat), game.ended_at is not None
        return occupant and self.name_of_occupant(occupant, game.setup.traits, is_inside, has_ended)

    def name_of_occupant(
        self, occupant: Occupant, traits: Traits, is_inside: bool, has_ended: bool
    ) -> str | None:
        """An invitation's two chose each other. That outlasts the game, unless one ends it."""
        if (who := occupant.player) is None:
            return None
        if traits.in_tournament:
            return self.name_of_entrant(who, occupant.alias or "", is_inside=is_inside)
        is_chosen = traits.invited and is_inside and not (has_ended and who.id in self.parted)
        return self.name_of(who._replace(name=occupant.bot or who.name), is_chosen=is_chosen)

    def _either(self, who: Player, typed: str | None) -> str:
        shown = shown_name(typed, who.id) if typed and not who.barred else None
        return shown or self.nickname_of(who)

    def among(self, circle: Circle) -> "Reader":
        return self._replace(friends=circle.friends, parted=circle.parted, apart=circle.apart)


def reader_for(db: Connection, stranger: Reader, tournament: str | None = None) -> Reader:
    """The same reader, knowing their friends, and whether they are inside this tournament."""
    if (player := stranger.player) is None:
        return stranger
    is_inside = tournament and tournaments.is_inside(db, tournament, player)
    reader = stranger.among(friends.circle_of(db, player))
    return reader._replace(tournament=tournament if is_inside else None)


def seated_reader(stranger: Reader, game: StoredGame, seat: int) -> Reader:
    """A seat's player. What is between the two is known from the game, with no query."""
    occupant, pair = game.occupants.get(seat), game.pair
    reader = stranger._replace(player=occupant.player.id if occupant and occupant.player else None)
    if pair is None:
        return reader
    return reader.among(friends.circle_from([pair.turned() if seat else pair]))


class Opponent(NamedTuple):
    name: str | None = None
    face: str | None = None


def opponents_in(
    db: Connection, reader: Reader, player: str, games: Sequence[str]
) -> dict[str, Opponent]:
    """Whom `player` met in each of these finished games. A barred player is nobody."""
    met, is_own = dict.fromkeys(games, Opponent()), reader.player == player
    for game, traits, occupant in history.opponents(db, player, games):
        if (who := occupant.player) and not who.barred:
            name = reader.name_of_occupant(occupant, traits, is_own, has_ended=True)
            met[game] = Opponent(name, who.face)
    return met


def with_opponents(
    db: Connection, reader: Reader, player: str, played: Sequence[Past]
) -> list[Past]:
    """Some finished games of `player`'s, each with its opponent as the reader knows them."""
    ids = [past.game for past in played if past.setup.traits.between_people]
    known = {past.game: past for past in played}
    for game, (name, face) in opponents_in(db, reader, player, ids).items():
        known[game] = known[game]._replace(opponent=name, opponent_face=face)
    return list(known.values())
