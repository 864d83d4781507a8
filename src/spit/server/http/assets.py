"""Styles, scripts and pictures, under an address that changes whenever any of them does."""

import base64
import gzip
import hashlib
import posixpath
from functools import cache
from pathlib import Path

from aiohttp import web

WEB = Path(__file__).parents[2] / "web"

# The types are named here because Windows guesses that of JavaScript wrongly.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

routes = web.RouteTableDef()


class Assets:
    """The pictures, and the bundles that scripts/bundle.js makes of the scripts and styles."""

    def __init__(self) -> None:
        self.files = {
            path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted([*WEB.glob("bundles/*"), *WEB.glob("pictures/*")])
            if path.suffix in _TYPES
        }
        self.version = hashlib.sha256(repr(self.files).encode()).hexdigest()[:10]
        self.inline_script = self.files["bundles/first.js"]
        digest = hashlib.sha256(self.inline_script.encode()).digest()
        self.inline_script_hash = f"sha256-{base64.b64encode(digest).decode()}"

    def url(self, name: str) -> str:
        """A file's address. An unknown name raises, so that a template cannot link to nothing."""
        if name not in self.files:
            raise KeyError(name)
        return f"/static/{self.version}/{name}"


@cache
def assets() -> Assets:
    return Assets()


@routes.get("/static/{version}/{name:.+}")
async def static_file(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    # Serving today's file at yesterday's address would mix two versions in one page.
    if request.match_info["version"] != assets().version or name not in assets().files:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if accepts_gzip(request):
        body, headers["Content-Encoding"] = _compressed(name), "gzip"
    else:
        body = assets().files[name].encode()
    content_type = _TYPES[posixpath.splitext(name)[1]]
    return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def accepts_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(assets().files[name].encode(), mtime=0)
