"""Getting a request to the node that owns its table."""

import re

from aiohttp import ClientError, web
from aiohttp.typedefs import Handler
from multidict import CIMultiDict
from yarl import URL

from spit.server.cluster.membership import DOUBTED_AFTER_MS
from spit.server.cluster.node import CLUSTER, Cluster
from spit.server.cluster.peers import HOPS, SECRET
from spit.server.cluster.relay import Destination, relay
from spit.server.http import cookies
from spit.server.http.forms import read_json, whole_number
from spit.server.http.proxies import comes_from_peer, comes_from_proxy
from spit.server.live.capacity import ServerFull
from spit.server.live.ownership import OwnedElsewhere, TableUnavailable
from spit.server.site import SITE, Site
from spit.store.errors import StoreError
from spit.store.nodes import Node

_MOST_HOPS = 5
_GAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_PASSED_ON = ("Host", "Cookie", "Origin", "Accept-Language", "Content-Type", "Authorization")
_PASSED_BACK = ("Content-Type", "Content-Language", "Set-Cookie", "Location", "Clear-Site-Data")

routes = web.RouteTableDef()


@web.middleware
async def send_to_the_owner(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Passes a request on if its table is another node's, or if this node is full."""
    cluster = request.app[CLUSTER]
    if request.path.startswith("/peer/") and not comes_from_peer(request):
        raise web.HTTPNotFound
    if request.method == "POST" or request.path.startswith("/ws"):
        await cluster.membership.await_lease()
    if request.path == "/ws":
        return await _route_socket(request, handler, cluster)
    try:
        return await handler(request)
    except OwnedElsewhere as error:
        if error.owner.silent_ms > DOUBTED_AFTER_MS:
            await cluster.membership.await_verdict_on(error.owner)
        is_gone = error.owner.silent_ms > DOUBTED_AFTER_MS and (
            error.owner.id not in cluster.membership.others
        )
        pass_on = _pass_socket_on if request.path == "/ws/tournament" else _forward
        return await pass_on(request, cluster, cluster.me if is_gone else error.owner)
    except ServerFull:
        roomiest = cluster.roomiest()
        if roomiest is None or _hops(request) or not request.path.startswith("/api/"):
            raise
        return await _forward(request, cluster, roomiest)


@routes.post("/peer/tables/{game}")
async def has_table(request: web.Request) -> web.Response:
    return web.Response(
        status=204 if request.match_info["game"] in request.app[SITE].tables else 409
    )


@routes.post("/peer/reseat")
async def reseat(request: web.Request) -> web.Response:
    await request.app[SITE].reseat(*await read_json(request, tuple[set[str], set[str]]))
    return web.Response(status=204)


async def _route_socket(
    request: web.Request, handler: Handler, cluster: Cluster
) -> web.StreamResponse:
    """Serves a table's socket here, has nginx redirect it to the owner, or relays it there."""
    site, game = request.app[SITE], request.query.get("game", "")

    async def destination(game: str) -> Destination:
        node = await _node_for(site, cluster, game, may_shed=not _hops(request))
        return Destination(_url(request, node).update_query(game=game), _headers(request, node))

    if not _GAME.fullmatch(game):
        return await relay(request, cluster, destination)
    node = await _node_for(site, cluster, game, may_shed=not _hops(request))
    if node == cluster.me:
        return await handler(request)
    if (redirect := _redirect_by_nginx(request, node)) is not None:
        return redirect
    return await relay(request, cluster, destination)


async def _pass_socket_on(request: web.Request, cluster: Cluster, node: Node) -> web.StreamResponse:
    """For a socket whose address says all, and which sends no join."""
    if (redirect := _redirect_by_nginx(request, node)) is not None:
        return redirect
    return await relay(request, cluster, Destination(_url(request, node), _headers(request, node)))


def _redirect_by_nginx(request: web.Request, node: Node) -> web.Response | None:
    if comes_from_proxy(request) and request.headers.get("X-Spit-Redirects") == "yes":
        return web.Response(headers={"X-Accel-Redirect": "@owner", "X-Spit-Owner": node.address})
    return None


async def _node_for(site: Site, cluster: Cluster, game: str, *, may_shed: bool) -> Node:
    """The node that a game's socket should go to.

    If nobody has the game, this node takes it up, or a roomier one if this is full and `may_shed`.
    If its owner has gone silent, the client is kept waiting until that is settled.
    """
    for may_wait in (True, False):
        try:
            if await site.tables.find(game):
                return cluster.me
        except OwnedElsewhere as error:
            if not may_wait or error.owner.silent_ms <= DOUBTED_AFTER_MS:
                return error.owner
            await cluster.membership.await_verdict_on(error.owner)
        except ServerFull:
            return (may_shed and cluster.roomiest()) or cluster.me
        except StoreError:
            if holder := await cluster.holder_of(game):
                return holder
            raise
        else:
            break
    return await cluster.holder_of(game) or cluster.me


async def _forward(request: web.Request, cluster: Cluster, node: Node) -> web.Response:
    try:
        async with cluster.peers.http.request(
            request.method,
            _url(request, node),
            headers=_headers(request, node),
            data=await request.read(),
            allow_redirects=False,
        ) as answer:
            headers = [(name, v) for name in _PASSED_BACK for v in answer.headers.getall(name, ())]
            return web.Response(status=answer.status, headers=headers, body=await answer.read())
    except (ClientError, OSError):
        raise TableUnavailable from None


def _url(request: web.Request, node: Node) -> URL:
    return URL(f"http://{node.address}{request.rel_url}", encoded=True)


def _headers(request: web.Request, node: Node) -> CIMultiDict[str]:
    if _hops(request) >= _MOST_HOPS:
        raise TableUnavailable
    headers = CIMultiDict(
        (name, v) for name in _PASSED_ON for v in request.headers.getall(name, ())
    )
    headers[SECRET], headers[HOPS] = node.secret, str(_hops(request) + 1)
    headers["X-Forwarded-For"] = request.remote or ""
    headers["X-Forwarded-Proto"] = "https" if cookies.is_secure(request) else "http"
    return headers


def _hops(request: web.Request) -> int:
    return whole_number(request.headers.get(HOPS), _MOST_HOPS) or 0
