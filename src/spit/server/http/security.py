"""Headers on every answer, and the check that a request comes from our own pages."""

import re
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.errors import RequestError
from spit.pages.addresses import OURS, PUBLIC, split_address
from spit.pages.assets import assets
from spit.server.http.answers import refuse
from spit.server.site import SITE

_PUBLIC_FILES = ("/static/", "/previews/", "/robots.txt", "/sitemap.xml")
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def is_same_origin(request: web.Request) -> bool:
    """Whether a request may act here: it comes from our own page, or from no browser.

    Only browsers send an Origin, and only they can be misused by another site.
    """
    origin = request.headers.get("Origin")
    if origin == request.app[SITE].config.public_origin:
        return True
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        return False


@web.middleware
async def refuse_unreadable_addresses(request: web.Request, handler: Handler) -> web.StreamResponse:
    """No page or table could hold a NUL, or bytes that are not text."""
    if _NOT_TEXT.search("".join((request.host, request.path, *request.query.values()))):
        return refuse(request, RequestError("malformed", "the address is not text"))
    return await handler(request)


@web.middleware
async def refuse_other_origins(request: web.Request, handler: Handler) -> web.StreamResponse:
    acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
    if acts and not is_same_origin(request):
        return refuse(request, RequestError("wrong_origin"))
    return await handler(request)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # No browser on iOS 15 counts our own socket as 'self'.
    is_plain_host = re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", request.host)
    sockets = f" ws://{request.host} wss://{request.host}" if is_plain_host else ""
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src 'self' '{assets().inline_script_hash}'; "
        f"connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    )
    response.headers[OURS] = "1"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    if split_address(request.path)[1] not in PUBLIC and not request.path.startswith(_PUBLIC_FILES):
        response.headers["X-Robots-Tag"] = "noindex"
