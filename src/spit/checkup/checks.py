"""The checks. Each gives the faults that it finds, in words that name the fix."""

import asyncio
import io
import socket
from collections.abc import AsyncIterator
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import aiohttp
import msgspec
from yarl import URL

from spit.checkup import cloudflare
from spit.checkup.sighting import MADE_UP_ADDRESS, PATH, Sighting
from spit.pages.addresses import OURS
from spit.records.record import MAX_FORM_BYTES

_PATIENCE_S = 10
_UPLOAD_PATIENCE_S = 120
_FAILURES = (aiohttp.ClientError, OSError, TimeoutError)
_FAMILIES = {"IPv4": socket.AF_INET, "IPv6": socket.AF_INET6}


class CheckResult(NamedTuple):
    about: str
    fault: str | None = None


class _CannotGoOn(Exception):
    pass


async def check_site(site: URL) -> AsyncIterator[CheckResult]:
    timeout = aiohttp.ClientTimeout(total=_PATIENCE_S)
    async with aiohttp.ClientSession(timeout=timeout) as http:
        try:
            site, seen = await _sight(http, site)
        except _CannotGoOn as error:
            yield CheckResult("Spit answers", str(error))
            return
        yield CheckResult(f"Spit answers at {site}", await _readiness(http, site))
        # Spit itself speaks no HTTPS.
        is_proxied = seen.is_forwarded or site.scheme == "https" or site.port != seen.port
        if is_proxied or not _is_local(site):
            yield CheckResult("HTTPS", _https(site, seen))
        else:
            yield CheckResult("plain HTTP, which will do on a home or school network")
        if is_proxied:
            yield await _own_address(site, seen)
        yield CheckResult("the address in shared links", _address(site, seen))
        yield CheckResult("WebSockets", await _socket(http, site))
        yield CheckResult("uploads of 5 MB", await _upload(http, site))


async def _sight(http: aiohttp.ClientSession, site: URL) -> tuple[URL, Sighting]:
    """Also gives where the site really is, if it redirects to HTTPS."""
    made_up = {"X-Forwarded-For": MADE_UP_ADDRESS}
    try:
        async with http.get(site.with_path(PATH), headers=made_up, allow_redirects=False) as answer:
            status, body = answer.status, await answer.content.read(4096)
            further = URL(answer.headers.get("Location", ""))
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "")
        raise _CannotGoOn(
            f"Its certificate is not accepted ({cause}). Caddy gets one by itself, once the "
            "domain points at the server and ports 80 and 443 are open."
        ) from None
    except (*_FAILURES, ValueError) as error:
        raise _CannotGoOn(
            f"{site} cannot be reached ({str(error) or 'no answer'}). See that the domain points "
            "at the server, that the port is open, and that the proxy runs and has its certificate."
        ) from None
    if (site.scheme, further.scheme, further.host) == ("http", "https", site.host):
        return await _sight(http, further.origin())
    if further.is_absolute():
        raise _CannotGoOn(f"It redirects to {further.origin()}. Check that address instead.")
    if status in (502, 503, 504):
        raise _CannotGoOn(
            f"The proxy answers {status}, so it cannot reach Spit. Start Spit, and see that the "
            "proxy names its port."
        )
    try:
        return site, msgspec.json.decode(body, type=Sighting)
    except msgspec.DecodeError:
        raise _CannotGoOn(
            f"{site} answers {status}, but not as this version of Spit does. The proxy must pass "
            "every path on to Spit, which needs a domain of its own."
        ) from None


async def _readiness(http: aiohttp.ClientSession, site: URL) -> str | None:
    try:
        async with http.get(site / "readyz") as answer:
            if not answer.ok:
                return "It is not ready. Its log says why."
            if OURS not in answer.headers:
                return (
                    f"The {OURS} header is missing, so the page takes no answer for Spit's. "
                    "Have the proxy pass it on."
                )
            return None
    except _FAILURES:
        return "It answered once, and then not again. See its log."


def _is_local(site: URL) -> bool:
    try:
        return site.host == "localhost" or ip_address(site.host or "").is_private
    except ValueError:
        return False


def _https(site: URL, seen: Sighting) -> str | None:
    if site.scheme == "http":
        return (
            "The site is served over plain HTTP, so the app cannot be installed and cookies can be "
            "overheard. Put Caddy in front of it, or have your proxy redirect HTTP to HTTPS."
        )
    if not seen.is_secure:
        return "The cookies are not marked Secure. Have the proxy send X-Forwarded-Proto: https."
    return None


async def _own_address(site: URL, seen: Sighting) -> CheckResult:
    """IPv4 and IPv6 can take different ways to the server, so it tries each that it can."""
    about, tried = "each player's own address", []
    if fault := _proxy(seen):
        return CheckResult(about, fault)
    for name, family in _FAMILIES.items():
        try:
            own = await _own_end(site, family)
        except _FAILURES:
            continue
        tried.append(name)
        connector, timeout = aiohttp.TCPConnector(family=family), aiohttp.ClientTimeout(_PATIENCE_S)
        async with aiohttp.ClientSession(connector=connector, timeout=timeout) as http:
            try:
                _, seen = await _sight(http, site)
                fault = _proxy(seen) or _go_between(seen.visitor, own)
            except _CannotGoOn as error:
                fault = str(error)
        if fault:
            return CheckResult(f"{about}, over {name}", fault)
    return CheckResult(f"{about}, over {' and '.join(tried)}")


async def _own_end(site: URL, family: socket.AddressFamily) -> str:
    """This machine's address on its way to the site. It raises if there is no way."""
    async with asyncio.timeout(_PATIENCE_S):
        _, writer = await asyncio.open_connection(site.raw_host, site.port, family=family)
    own: str = writer.get_extra_info("sockname")[0]
    writer.close()
    return own


def _go_between(visitor: str, own: str) -> str | None:
    """Finds something before the proxy whose address is taken for the visitor's."""
    if cloudflare.is_cloudflare(visitor):
        return (
            "Players come through Cloudflare, and share the limits of its addresses. "
            f"Add {cloudflare.NAME} to SPIT_TRUSTED_PROXIES, and restart Spit."
        )
    counted = ip_network(visitor)
    is_ours = ip_address(own) in counted or visitor == MADE_UP_ADDRESS
    if is_ours or counted.network_address.is_global:  # as that of this machine's router is
        return None
    return (
        f"Spit takes this machine for {visitor}, so players who come this way share one address's "
        "limits. If that is Docker's gateway, use Docker 27 or later and a network with "
        "enable_ipv6, as in deploy/compose.yaml. If it is another proxy, have yours trust it. "
        "If it is your router, check from outside your network."
    )


def _proxy(seen: Sighting) -> str | None:
    if not seen.is_forwarded:
        return (
            "The proxy does not say who is asking, so the limits cannot tell players apart. "
            "Have it set X-Forwarded-For to the visitor's address."
        )
    if not seen.is_trusted:
        return (
            "The proxy is not trusted, so all players share one address's limits. "
            f"Add {seen.neighbour or 'its address'} to SPIT_TRUSTED_PROXIES, and restart Spit."
        )
    return None


def _address(site: URL, seen: Sighting) -> str | None:
    is_on_a_lan = _is_local(site) and not seen.has_public_url and site.port == seen.port
    if is_on_a_lan or seen.address.lower() == str(site):
        return None
    return f"Invitations lead to {seen.address}. Set SPIT_PUBLIC_URL={site}, and restart Spit."


async def _socket(http: aiohttp.ClientSession, site: URL) -> str | None:
    try:
        async with http.ws_connect(site / "ws", origin=str(site)) as socket:
            await socket.send_str('{"type": "sync"}')
            if (await socket.receive(_PATIENCE_S)).type is aiohttp.WSMsgType.TEXT:
                return None
    except aiohttp.WSServerHandshakeError as error:
        if error.status == 403:
            return (
                "Spit takes its own pages for another site's, and refuses them. Have the proxy "
                f"pass the Host header on, or set SPIT_PUBLIC_URL={site}."
            )
    except _FAILURES:
        pass
    return (
        "There is no WebSocket upgrade, so nobody can play a person. Have the proxy pass the "
        "Upgrade and Connection headers on, over HTTP/1.1."
    )


async def _upload(http: aiohttp.ClientSession, site: URL) -> str | None:
    body, timeout = io.BytesIO(bytes(MAX_FORM_BYTES)), aiohttp.ClientTimeout(_UPLOAD_PATIENCE_S)
    try:
        async with http.post(site.with_path(PATH), data=body, timeout=timeout) as answer:
            if answer.ok:
                return None
            if answer.status == 429:
                return "This address has sent too many uploads. Check again in a minute."
    except _FAILURES:
        pass
    return (
        "The upload limit is too small for a long game. Raise the proxy's to 6 MB; "
        "in nginx that is client_max_body_size 6m."
    )
