"""Sending the styles, scripts and pictures."""

import gzip
import posixpath
from functools import cache

from aiohttp import web
from werkzeug.http import parse_accept_header

from spit.pages.assets import TYPES, assets

routes = web.RouteTableDef()


@routes.get("/static/{version}/{name:.+}")
async def static_file(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    # Serving today's file at yesterday's address would mix two versions in one page.
    if request.match_info["version"] != assets().version or name not in assets().files:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    body, content_type = assets().files[name], TYPES[posixpath.splitext(name)[1]]
    if content_type == "image/png":
        return web.Response(body=body, headers=headers, content_type=content_type)
    if accepts_gzip(request):
        body, headers["Content-Encoding"] = _compressed(name), "gzip"
    return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def accepts_gzip(request: web.Request) -> bool:
    return parse_accept_header(request.headers.get("Accept-Encoding")).quality("gzip") > 0


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(assets().files[name], mtime=0)
