"""Quick match across nodes.

Each node posts its seekers in Valkey and reads the others'. Of a pair that spans two nodes, the
node with the lower id proposes, and the other opens the table if its seeker is still there.
"""

from collections.abc import Iterable

import msgspec
from aiohttp import web

from spit.lobby.matching import Seeker
from spit.server.cluster.node import Cluster
from spit.server.cluster.valkey import Notices
from spit.server.http.answers import answer
from spit.server.http.forms import read_json
from spit.server.play.matchmaker import (
    MATCHMAKER,
    PAIR_EVERY_MS,
    Matchmaker,
    Seated,
    Unavailable,
    Waiting,
)
from spit.server.site import Site
from spit.store.nodes import Node
from spit.store.searches import Search
from spit.table.messages import Code

routes = web.RouteTableDef()


class Notice(msgspec.Struct, array_like=True):
    """One seeker, as the other nodes see them."""

    who: str
    rating: float
    connected_ms: float
    waited_ms: float
    round_trip_ms: float
    in_background: bool = False
    apart: frozenset[str] = frozenset()


class Proposal(msgspec.Struct):
    """Asks a node to seat its seeker `who` against the proposer's seeker."""

    who: str
    other: Search


_read_notices = msgspec.json.Decoder(list[Notice]).decode
_read_seated = msgspec.json.Decoder(Seated).decode


class SharedMatchmaker(Matchmaker):
    def __init__(self, site: Site, cluster: Cluster, valkey: Notices) -> None:
        super().__init__(site)
        self._cluster = cluster
        self._valkey = valkey
        self._elsewhere: set[str] = set()
        self._giving_way: set[Waiting] = set()
        """Those in the background here whom another node pairs, for as long as it posts them."""

    def __len__(self) -> int:
        return sum(1 for _ in self._standing())

    def _standing(self) -> Iterable[Waiting]:
        return (each for each in self._waiting.values() if each not in self._giving_way)

    def others_than(self, seeker: Seeker) -> int:
        elsewhere = len(self._elsewhere) - len(self._elsewhere & seeker.apart)
        return super().others_than(seeker) + elsewhere

    async def count(self, asker: str | None) -> int:
        posted = await self._valkey.read("seekers", list(self._cluster.membership.others))
        elsewhere = {one.who for text in posted.values() for one in _read_notices(text)}
        return len((elsewhere | self._waiting.keys()) - {asker})

    async def accept(self, proposal: Proposal) -> Seated:
        """Opens the table that another node proposes, and gives what its seeker gets."""
        waiting = self._waiting.pop(proposal.who, None)
        if waiting is None or waiting.connection.closing:
            return Unavailable(proposal.who)
        return await self._seat(waiting, proposal.other)

    def _pair(self) -> None:
        self._site.tasks.start(self._pair_across())

    async def _pair_across(self) -> None:
        await self._post_seekers()
        elsewhere = await self._read_the_others()
        self._elsewhere = {each.who for each in elsewhere}
        for pair in self._pairs(elsewhere):
            mine, theirs = sorted(pair, key=elsewhere.__contains__)
            if theirs not in elsewhere:
                self._seat_both(*pair)
            elif mine not in elsewhere and self._cluster.me.id < (node := elsewhere[theirs]).id:
                self._site.tasks.start(self._propose(self._waiting.pop(mine.who), theirs, node))
        await self._post_seekers()

    async def _post_seekers(self) -> None:
        now = self._site.clock.now()
        notices = [
            Notice(
                each.seeker.who,
                each.seeker.rating,
                now - each.entered_at,
                now - each.seeker.since,
                each.seeker.round_trip_ms,
                each.in_background,
                each.seeker.apart,
            )
            for each in self._standing()
        ]
        text = msgspec.json.encode(notices)
        await self._valkey.post("seekers", self._cluster.me.id, text, 2 * PAIR_EVERY_MS)

    async def _read_the_others(self) -> dict[Seeker, Node]:
        """The other nodes' seekers.

        Of a player who seeks on two nodes, the search's newer socket goes on. If both are in the
        background, the node with the lower id pairs them.
        """
        nodes = self._cluster.membership.others.copy()
        posted, now = await self._valkey.read("seekers", list(nodes)), self._site.clock.now()
        elsewhere, self._giving_way = {}, set()
        for id, text in posted.items():
            for one in _read_notices(text):
                mine = self._waiting.get(one.who)
                if mine and mine.in_background:
                    if not one.in_background or id < self._cluster.me.id:
                        self._giving_way.add(mine)
                # A notice is up to a round old, which makes its seeker look that much newer.
                elif (
                    mine
                    and not one.in_background
                    and now - one.connected_ms > mine.entered_at + PAIR_EVERY_MS
                ):
                    self._waiting.pop(one.who).connection.close(Code.REPLACED)
                if one.who not in self._waiting or mine in self._giving_way:
                    since = now - one.waited_ms
                    seeker = Seeker(one.who, one.rating, since, one.round_trip_ms, one.apart)
                    elsewhere[seeker] = nodes[id]
        return elsewhere

    async def _propose(self, waiting: Waiting, theirs: Seeker, node: Node) -> None:
        proposal = msgspec.json.encode(Proposal(theirs.who, waiting.search))
        response = await self._cluster.peers.ask(node, "seekers", proposal)
        if response is None:
            # With no answer, the match may or may not exist. Closing makes the page seek again,
            # and it is then sent to the match if there is one.
            waiting.connection.close()
        else:
            self._send_on(waiting, _read_seated(response.body))


@routes.post("/peer/seekers")
async def hear_proposal(request: web.Request) -> web.Response:
    matchmaker, proposal = request.app[MATCHMAKER], await read_json(request, Proposal)
    if not isinstance(matchmaker, SharedMatchmaker):
        return answer(request, Unavailable(proposal.who))
    return answer(request, await matchmaker.accept(proposal))
