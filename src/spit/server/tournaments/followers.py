"""The sockets that follow one tournament, and what each has yet to be told."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from spit.lobby.appearance import Reader
from spit.lobby.entrants import desk_of, with_names
from spit.server.sockets.connection import Connection, encode
from spit.server.tournaments.tick import TickResult
from spit.store.tournaments import entries_of
from spit.table.messages import Code, Next
from spit.tournament.messages import Row, Standings, You, in_brief, last_game_of, standings_of
from spit.tournament.running import OVERTIME_MS


@dataclass(eq=False)
class Follower:
    connection: Connection
    reader: Reader
    is_brief: bool
    only_watches: bool
    """It is a projector, and does not stand for its player."""
    standings: Standings | None = None
    about: You | None = None
    game: str | None = None
    """These three are what it was last told."""

    @property
    def player(self) -> str | None:
        return self.reader.player


@dataclass
class _Telling:
    """The standings with the names that some of the followers see."""

    standings: Standings
    rows: dict[int, Row]
    encoded: dict[bool, bytes] = field(default_factory=dict)

    def encode(self, *, is_brief: bool) -> bytes:
        if is_brief not in self.encoded:
            self.encoded[is_brief] = encode(
                in_brief(self.standings) if is_brief else self.standings
            )
        return self.encoded[is_brief]


class Followers:
    def __init__(self) -> None:
        self.all: set[Follower] = set()
        self._latest: TickResult | None = None
        self._standings: Standings | None = None
        self._appearances: object = None
        """With the standings, this is all that the tellings depend on."""
        self._tellings: dict[tuple[Reader, bool], _Telling] = {}
        self._numbers: dict[str | None, int] = {}
        self._entries: dict[str, bool] = {}
        self._states: dict[str | None, str] = {}
        self._keys: dict[str, dict[str, str]] = {}
        """For each game, its players' keys. After a restart only their cookies open the seats."""

    @property
    def players(self) -> set[str]:
        """Those who are here to play."""
        here = (each for each in self.all if not (each.only_watches or each.connection.closing))
        return {each.player for each in here if each.player}

    def follow(self, result: TickResult) -> None:
        """Tells everyone what a tick has changed for them."""
        tournament, self._latest = result.stored.tournament, result
        going = {each.game for each in tournament.playing}
        self._keys = {game: keys for game, keys in self._keys.items() if game in going}
        for game, keys in result.opened:
            self._keys[game.id] = {
                o.player.id: keys[s] for s, o in game.occupants.items() if o.player
            }
        standings = standings_of(result.stored.id, tournament, result.connected)
        appearances = {id: (each.nickname, each.barred) for id, each in result.players.items()}
        if (standings, appearances) != (self._standings, self._appearances):
            self._standings, self._appearances, self._tellings = standings, appearances, {}
            numbers = (row.number for row in standings.players)
            self._numbers = {tournament.entrants[number].player: number for number in numbers}
            self._numbers.pop(None, None)
        self._entries = entries_of(tournament)
        self._states = {each.player: each.state for each in tournament.entrants if each.player}
        for follower in self.all:
            self.bring_up_to_date(follower)

    def bring_up_to_date(self, follower: Follower, *, was_asked: bool = False) -> None:
        """A player at a table gets the standings only with a pause, new terms, or their result."""
        if self._latest is None or self._standings is None:
            return
        stored, player, reader = self._latest.stored, follower.player, follower.reader
        telling = self._telling(reader, is_inside=self._entries.get(player or "", False))
        standings, is_organiser = telling.standings, player in stored.tournament.organisers
        row = telling.rows[self._numbers[player]] if player in self._numbers else None
        game = row.game if row and not follower.only_watches else None
        told, course = follower.standings, (standings.terms, standings.stage)
        is_new_course = told is None or course != (told.terms, told.stage)
        if told is not standings and (is_new_course or not game):
            follower.standings = standings
            follower.connection.write(
                telling.encode(is_brief=follower.is_brief and not is_organiser)
            )
        you = self._you(follower, row)
        # Nobody reads their place during a game, and it changes with every other result.
        about = replace(you, row=None if game else row, left_ms=None, cutoff_ms=None)
        if was_asked or is_new_course or (game, about) != (follower.game, follower.about):
            follower.about = about
            follower.connection.send(you)
        if game and game != follower.game:
            follower.connection.send(Next(game, self._keys.get(game, {}).get(player or "")))
        follower.game = game

    def dismiss(self, why: Code | None, player: str | None = None) -> None:
        """Closes every socket, or one player's."""
        for follower in [each for each in self.all if player in (None, each.player)]:
            self.all.discard(follower)
            follower.connection.close(why)

    def _you(self, follower: Follower, row: Row | None) -> You:
        assert self._latest is not None
        stored, player = self._latest.stored, follower.player
        tournament = stored.tournament
        is_organiser, is_timed = player in tournament.organisers, tournament.terms.format == "timed"
        entrant = tournament.entrants[row.number] if row else None
        who = self._latest.players.get(player or "")
        has_desk = is_organiser and not follower.only_watches
        return You(
            row=row,
            is_organiser=is_organiser,
            is_removed=self._states.get(player) == "removed",
            has_entered=player in self._states,
            is_barred=who is not None and who.barred,
            code=stored.code if is_organiser or (row and row.doing != "left") else None,
            left_ms=max(tournament.left_ms, 0) if is_timed else None,
            cutoff_ms=max(tournament.left_ms + OVERTIME_MS, 0) if is_timed else None,
            last=last_game_of(tournament, row.number) if row else None,
            is_resting=entrant is not None and entrant.state == "resting",
            tag=next((each.tag for each in tournament.askers if each.player == player), None),
            desk=desk_of(tournament, self._latest.players, follower.reader) if has_desk else None,
        )

    def _telling(self, reader: Reader, *, is_inside: bool) -> _Telling:
        """A whole class shares one for each language."""
        assert self._latest is not None
        assert self._standings is not None
        is_open = reader.has_open_names and not is_inside
        apart = reader.apart.intersection(self._entries) if is_open else frozenset()
        alike = Reader(reader.language, has_open_names=is_open, apart=apart)
        if (alike, is_inside) not in self._tellings:
            tournament, players = self._latest.stored.tournament, self._latest.players
            named = with_names(self._standings, tournament, players, alike, is_inside=is_inside)
            rows = {row.number: row for row in named.players}
            self._tellings[alike, is_inside] = _Telling(named, rows)
        return self._tellings[alike, is_inside]
