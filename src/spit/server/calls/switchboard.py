"""Keeps the players who listen for calls up to date.

Whatever may concern a player names them to `Site.tell_news`. They are then looked up afresh, so
nothing here has to know what happened, and a player with no news costs no query.
"""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import islice

from aiohttp import web
from msgspec import structs

from spit.clock import Timer, seconds
from spit.errors import RequestError
from spit.lobby.waiting import Waits, waits_of
from spit.server.calls import friends, tables
from spit.server.calls.listener import Listener
from spit.server.calls.presence import PlayersHere
from spit.server.calls.search import BackgroundSearch
from spit.server.play.matchmaker import Matchmaker
from spit.server.site import Site
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Incoming
from spit.server.tournaments.directors import Directors
from spit.store.errors import StoreError
from spit.table.calls import Awaited, Call
from spit.table.messages import Pong

READ_AT_A_TIME = 50
"""Games go on between two such reads, however many players connect at once."""
REVIEW_EVERY_MS = 1000


class Switchboard:
    def __init__(self, site: Site, matchmaker: Matchmaker, directors: Directors) -> None:
        self._site, self._matchmaker, self._directors = site, matchmaker, directors
        self._listeners: dict[str, Listener] = {}
        """By player."""
        self._due: dict[str, None] = {}
        """The players to be looked up now, in order."""
        self._doubted: set[str] = set()
        """Those to be looked up together at the next review, in case some news was lost."""
        self.here = PlayersHere(site.clock)
        self._were_here: frozenset[str] = frozenset()
        self._is_reading = False
        self._timer: Timer | None = None
        site.on_news.append(self._look_up)
        site.on_change_of_player.append(self._have_reconnect)

    def add(self, player: str, socket: Connection) -> None:
        self._listeners.setdefault(player, Listener(player)).add(socket)
        self._look_up([player])
        self._review_later()

    def remove(self, player: str, socket: Connection) -> None:
        listener = self._listeners[player]
        listener.remove(socket)
        if listener.search and listener.search.socket is socket:
            self._stop_search(listener)
            self._look_up([player])  # another of their sockets may take it up
        if not listener.sockets:
            del self._listeners[player]
            self._be_present(listener, ())
            self.here.leave(player)
            if listener.timer:
                listener.timer.cancel()

    def hear(self, player: str, socket: Connection, message: Incoming) -> None:
        """Any message is taken for a `sync`."""
        listener = self._listeners[player]
        if not isinstance(message, Pong):
            listener.repeat_to(socket, self._site.clock.now())
            self._doubted.add(player)
        elif (search := listener.search) and search.waiting and search.socket is socket:
            search.waiting.hear_pong(message)

    def hear_who_is_here(self, node: str, players: Collection[str]) -> None:
        self.here.hear(node, players)
        self._show_who_is_here()

    def _show_who_is_here(self) -> None:
        """Tells the other nodes, and the friends of whoever has come or gone."""
        here, site = self.here.everyone(), self._site
        changed, self._were_here = here ^ self._were_here, here
        for listener in self._listeners.values() if changed else ():
            if not listener.friends.isdisjoint(changed):
                listener.tell_who_is_here(here, site.clock.now())
        if site.other_nodes and (players := self.here.word_for_other_nodes()) is not None:
            site.other_nodes.tell_who_is_here(players)

    def _have_reconnect(self, player: str) -> None:
        """A socket's cookie is read once, and may no longer be this player's."""
        if listener := self._listeners.get(player):
            for socket in listener.sockets:
                socket.close()

    def _review_later(self) -> None:
        if self._listeners and not self._timer:
            clock = self._site.clock
            self._timer = clock.call_at(clock.now() + REVIEW_EVERY_MS, self._review)

    def _review(self) -> None:
        self._timer = None
        doubted, self._doubted = self._doubted, set()
        self._look_up(doubted)
        self._directors.attend()
        self._show_who_is_here()
        self._review_later()

    # Looking players up

    def _look_up(self, players: Iterable[str]) -> None:
        self._due |= dict.fromkeys(each for each in players if each in self._listeners)
        if self._due and not self._is_reading:
            self._is_reading = True
            self._site.tasks.start(self._read_the_due())

    async def _read_the_due(self) -> None:
        site = self._site
        try:
            while self._due and not site.tables.capacity.is_stopping:
                players = list(islice(self._due, READ_AT_A_TIME))
                for player in players:
                    del self._due[player]
                try:
                    found = await site.database.read(waits_of, players, seconds(site.clock))
                except StoreError:
                    self._doubted.update(players)
                    continue
                for player, waits in found.items():
                    # With news since, what was read may be stale, and they are read again.
                    if (listener := self._listeners.get(player)) and player not in self._due:
                        self._follow(listener, waits)
                if any(found[player].friends and player not in self._were_here for player in found):
                    self._show_who_is_here()
        finally:
            self._is_reading = False

    def _follow(self, listener: Listener, waits: Waits) -> None:
        site, seat = self._site, waits.seat
        listener.reads += 1
        self._carry_search(listener, waits)
        self._follow_tournaments(listener, waits)
        friends.follow(listener, waits, self.here)
        if seat is None or tables.is_at_hand(site, seat):
            self._tell(listener, waits, seat and tables.call_here(site, seat))
        else:
            site.tasks.start(self._fetch_call(listener, waits, listener.reads))

    async def _fetch_call(self, listener: Listener, waits: Waits, reads: int) -> None:
        assert waits.seat is not None
        site, player = self._site, listener.player
        try:
            call = await tables.fetch_call(site, waits.seat)
        except (RequestError, StoreError):
            known = listener.call(site.clock.now())
            call = known if known and known.game == waits.seat.game else None
            self._doubted.add(player)
        if call and site.other_nodes:  # a node that dies sends no news
            self._doubted.add(player)
        if listener.sockets and listener.reads == reads and not site.tables.capacity.is_stopping:
            self._tell(listener, waits, call)

    def _tell(self, listener: Listener, waits: Waits, call: Call | None) -> None:
        clock = self._site.clock
        if call and call.tournament:
            titles = (each.name for each in waits.entries if each.tournament == call.tournament)
            call = structs.replace(call, title=next(titles, None))
        awaited = _awaited(waits, call)
        call = call or friends.call_in(self._site, waits)
        listener.tell(awaited, call, self.here, clock.now())
        if listener.timer:
            listener.timer.cancel()
        again = partial(self._look_up, [listener.player])
        listener.timer = clock.call_at(listener.call_ends, again) if call else None

    # Standing in for the search's socket, and the tournament's

    def _carry_search(self, listener: Listener, waits: Waits) -> None:
        if waits.search and listener.search and listener.search.carries(waits.search[1]):
            return
        self._stop_search(listener)
        sockets = [each for each in listener.sockets if not each.closing]
        if waits.search and sockets:
            on_end = partial(self._look_up, [listener.player])
            search = BackgroundSearch(sockets[-1], self._site.network_clock, on_end)
            listener.search = search if search.start(self._matchmaker, *waits.search) else None

    def _stop_search(self, listener: Listener) -> None:
        if listener.search:
            listener.search.stop(self._matchmaker)
            listener.search = None

    def _follow_tournaments(self, listener: Listener, waits: Waits) -> None:
        """A player in a game is away from their other tournaments until it ends."""
        entries = [each for each in waits.entries if each.stage != "over"]
        if waits.seat and not waits.seat.is_invitation:
            entries = [each for each in entries if each.tournament == waits.seat.tournament]
        self._be_present(listener, tuple(each.tournament for each in entries))
        for entry in entries:
            self._directors.note_entry(entry)

    def _be_present(self, listener: Listener, tournaments: tuple[str, ...]) -> None:
        for id in set(tournaments).symmetric_difference(listener.present_in):
            presence = self._directors.presence
            (presence.add if id in tournaments else presence.remove)(id, listener.player)
            self._directors.prompt(id)
        listener.present_in = tournaments


def _awaited(waits: Waits, call: Call | None) -> tuple[Awaited, ...]:
    awaited = [Awaited("search", waits.search[1].id)] if waits.search else []
    if seat := waits.seat:
        # A table knows of its first spit before the database does.
        is_invitation = call.cause == "invitation" if call else seat.is_invitation
        awaited.append(Awaited("invitation" if is_invitation else "game", seat.game))
    if waits.friends:
        awaited.append(Awaited("friends", ""))
    return (*awaited, *(Awaited("tournament", each.tournament) for each in waits.entries))


SWITCHBOARD = web.AppKey("switchboard", Switchboard)
