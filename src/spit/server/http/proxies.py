"""Whose request it is, when a proxy or another node has passed it on."""

import logging
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.checkup import cloudflare
from spit.checkup.sighting import MADE_UP_ADDRESS
from spit.server.config import Network
from spit.server.site import SITE, Site

_PASSED_ON_BY = web.RequestKey("passed_on_by", str)

log = logging.getLogger(__name__)


def comes_from_proxy(request: web.Request) -> bool:
    return request.get(_PASSED_ON_BY) == "proxy"


def comes_from_peer(request: web.Request) -> bool:
    return request.get(_PASSED_ON_BY) == "peer"


@web.middleware
async def find_the_visitor(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Sets `request.remote` to the visitor's own address, which is what the limits count by."""
    site, remote = request.app[SITE], request.remote or ""
    trusted, forwarded = site.config.trusted_networks, request.headers.getall("X-Forwarded-For", [])
    if site.other_nodes and site.other_nodes.is_my_secret(request.headers.get("X-Spit-Peer")):
        request[_PASSED_ON_BY], visitor = "peer", "".join(forwarded)
    elif trusted or ":" in remote:
        if _is_trusted(_read(remote), trusted):
            request[_PASSED_ON_BY] = "proxy"
        visitor = visitor_behind([*",".join(forwarded).split(","), remote], trusted)
    else:
        visitor = remote
    beyond = request.headers.get(cloudflare.VISITOR_HEADER)
    if beyond and site.config.trusts_cloudflare and cloudflare.is_cloudflare(visitor):
        visitor = visitor_behind([beyond], trusted=()) if _read(beyond) else visitor
    if forwarded not in ([], [MADE_UP_ADDRESS]) and _PASSED_ON_BY not in request:
        _warn_of_proxy(site, remote)
    return await handler(request if visitor == remote else request.clone(remote=visitor))


def visitor_behind(hops: Sequence[str], trusted: Sequence[Network]) -> str:
    """The visitor's address: the nearest hop that is not a trusted proxy.

    Whatever lies beyond that hop may be made up.
    """
    visitor = None
    for hop in reversed(hops):
        if (address := _read(hop)) is None:
            break
        visitor = address
        if not _is_trusted(address, trusted):
            break
    if isinstance(visitor, IPv6Address):  # one subscriber has a whole /64, so it counts as one
        return str(IPv6Network((int(visitor), 64), strict=False))
    return str(visitor)


def _warn_of_proxy(site: Site, remote: str) -> None:
    """Anyone can send the header, so only a neighbour on the network is taken for a proxy."""
    if (address := _read(remote)) and address.is_private and not site.has_warned_of_proxy:
        site.has_warned_of_proxy = True
        log.warning(
            "Requests come through a proxy that is not trusted, so all its players share one "
            "address's limits. Add it to SPIT_TRUSTED_PROXIES; `spit check` gives its address.",
            extra={"event": "untrusted_proxy"},
        )


def _read(hop: str) -> IPv4Address | IPv6Address | None:
    """The address in one part of X-Forwarded-For, without the port that some proxies add."""
    hop = hop.strip()
    if hop.startswith("["):
        hop = hop[1:].partition("]")[0]
    elif hop.count(":") == 1:
        hop = hop.partition(":")[0]
    try:
        address = ip_address(hop)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None, trusted: Sequence[Network]) -> bool:
    return address is not None and any(address in network for network in trusted)
