"""Quick match across nodes.

Each node posts its seekers in Valkey and reads the others'. Of a pair that spans two nodes, the
node with the lower id proposes, and the other opens the table if its seeker is still there.
"""

import msgspec
from aiohttp import web

from spit.lobby.matching import Seeker
from spit.server.cluster.node import Cluster
from spit.server.cluster.valkey import Notices
from spit.server.http.forms import read_json
from spit.server.play.matchmaker import MATCHMAKER, PAIR_EVERY_MS, Matchmaker, Waiting
from spit.server.site import Site
from spit.store.nodes import Node
from spit.table.messages import Code, Next

routes = web.RouteTableDef()


class Notice(msgspec.Struct, array_like=True):
    """One seeker, as the other nodes see them."""

    who: str
    rating: float
    waited_ms: float
    round_trip_ms: float
    rounds: int | None


class Proposal(msgspec.Struct):
    """Asks a node to seat its seeker `who` against the device of the proposer's seeker."""

    who: str
    rounds: int | None
    other_device: str


_read_notices = msgspec.json.Decoder(list[Notice]).decode


class SharedMatchmaker(Matchmaker):
    def __init__(self, site: Site, cluster: Cluster, valkey: Notices) -> None:
        super().__init__(site)
        self._cluster = cluster
        self._valkey = valkey
        self._elsewhere = 0

    @property
    def others(self) -> int:
        return super().others + self._elsewhere

    async def accept(self, proposal: Proposal) -> Next | None:
        """Opens the table that another node proposes, and gives the ticket for its seeker."""
        for seeker, waiting in self._waiting.items():
            is_meant = (seeker.who, waiting.rounds) == (proposal.who, proposal.rounds)
            if is_meant and not waiting.connection.closing:
                return await self._seat(self._waiting.pop(seeker), proposal.other_device)
        return None

    def _pair(self) -> None:
        self._site.tasks.start(self._pair_across())

    async def _pair_across(self) -> None:
        await self._post_seekers()
        elsewhere = await self._read_the_others()
        self._drop_older_tabs(elsewhere)
        self._elsewhere = len(elsewhere)
        for pair in self._pairs({seeker: rounds for seeker, (_, rounds) in elsewhere.items()}):
            mine, theirs = sorted(pair, key=elsewhere.__contains__)
            if theirs not in elsewhere:
                self._seat_both(pair)
            elif mine not in elsewhere and self._cluster.me.id < (node := elsewhere[theirs][0]).id:
                self._site.tasks.start(self._propose(mine, self._waiting.pop(mine), theirs, node))
        await self._post_seekers()

    async def _post_seekers(self) -> None:
        now = self._site.clock.now()
        notices = [
            Notice(seeker.who, seeker.rating, now - seeker.since, seeker.round_trip_ms, each.rounds)
            for seeker, each in self._waiting.items()
        ]
        text = msgspec.json.encode(notices)
        await self._valkey.post("seekers", self._cluster.me.id, text, 2 * PAIR_EVERY_MS)

    async def _read_the_others(self) -> dict[Seeker, tuple[Node, int | None]]:
        nodes = self._cluster.membership.others.copy()
        posted, now = await self._valkey.read("seekers", list(nodes)), self._site.clock.now()
        return {
            Seeker(one.who, one.rating, now - one.waited_ms, one.round_trip_ms): (
                nodes[id],
                one.rounds,
            )
            for id, text in posted.items()
            for one in _read_notices(text)
        }

    def _drop_older_tabs(self, elsewhere: dict[Seeker, tuple[Node, int | None]]) -> None:
        """Keeps only the newer search of a player who seeks on two nodes, so they get one match."""
        here = {seeker.who: seeker for seeker in self._waiting}
        for other in [seeker for seeker in elsewhere if seeker.who in here]:
            # A notice is up to a round old, which makes its seeker look that much newer.
            if other.since > here[other.who].since + PAIR_EVERY_MS:
                if waiting := self._waiting.pop(here[other.who], None):
                    waiting.connection.close(Code.REPLACED)
            else:
                del elsewhere[other]

    async def _propose(self, mine: Seeker, waiting: Waiting, theirs: Seeker, node: Node) -> None:
        proposal = msgspec.json.encode(Proposal(theirs.who, waiting.rounds, waiting.device))
        answer = await self._cluster.peers.ask(node, "seekers", proposal)
        if answer is None:
            # With no answer, the match may or may not exist. Closing makes the page seek again,
            # and it is then sent to the match if there is one.
            waiting.connection.close()
        elif answer.agreed:
            waiting.send_on(msgspec.json.decode(answer.body, type=Next))
        elif not waiting.connection.closing:
            self.enter(mine, waiting)


@routes.post("/peer/seekers")
async def hear_proposal(request: web.Request) -> web.Response:
    matchmaker, proposal = request.app[MATCHMAKER], await read_json(request, Proposal)
    match = await matchmaker.accept(proposal) if isinstance(matchmaker, SharedMatchmaker) else None
    return web.Response(body=msgspec.json.encode(match)) if match else web.Response(status=409)
