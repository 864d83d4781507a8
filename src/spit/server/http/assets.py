"""Sending the styles, scripts and pictures."""

import gzip
import posixpath
from functools import cache

from aiohttp import web
from werkzeug.http import parse_accept_header

from spit.pages.assets import TYPES, assets
from spit.pages.late import served_late_words

routes = web.RouteTableDef()


@routes.get("/static/{version}/{name:.+}")
async def static_file(request: web.Request) -> web.Response:
    path = request.path.removeprefix("/")
    body = served_late_words().get(path) or assets().files.get(request.match_info["name"])
    # Serving today's file at yesterday's address would mix two versions in one page.
    if request.match_info["version"] != assets().version or body is None:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content_type = TYPES.get(posixpath.splitext(path)[1], "application/json")
    if content_type == "image/png":
        return web.Response(body=body, headers=headers, content_type=content_type)
    if accepts_gzip(request):
        body, headers["Content-Encoding"] = _compressed(body), "gzip"
    return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def accepts_gzip(request: web.Request) -> bool:
    return parse_accept_header(request.headers.get("Accept-Encoding")).quality("gzip") > 0


@cache
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)
