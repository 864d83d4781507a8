"""Styles, scripts and pictures, under an address that changes whenever any of them does."""

import base64
import gzip
import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

import rjsmin
from aiohttp import web

WEB = Path(__file__).parents[2] / "web"

# Named here because Windows guesses the type of JavaScript wrongly.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# An import as Prettier writes it: on one line, or with its last line starting "} from".
_SCRIPT_IMPORT = re.compile(r'^(?:import|\}) (?:[^"\n]*from )?"(\.[^"]+)";$', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)

routes = web.RouteTableDef()


class Assets:
    def __init__(self) -> None:
        self.files = {
            path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(WEB.rglob("*"))
            if path.suffix in _TYPES
        }
        self.version = hashlib.sha256(repr(self.files).encode()).hexdigest()[:10]
        self.inline_script = self.body("scripts/first.js")
        digest = hashlib.sha256(self.inline_script.encode()).digest()
        self.inline_script_hash = f"sha256-{base64.b64encode(digest).decode()}"

    def url(self, name: str) -> str:
        if name not in self.files:
            raise KeyError(name)
        return f"/static/{self.version}/{name}"

    def body(self, name: str) -> str:
        """What is served for a file.

        A script loses its comments and spacing, which are a quarter of a first visit. A style
        sheet comes with its imports in place, which saves a round trip.
        """
        text = self.files[name]
        if name.endswith(".js"):
            return str(rjsmin.jsmin(text))
        if name.endswith(".css"):
            return _STYLE_IMPORT.sub(lambda found: self.body(_beside(name, found[1])), text)
        return text

    def imports_of(self, name: str) -> list[str]:
        """The scripts that this one imports directly."""
        return [_beside(name, relative) for relative in _SCRIPT_IMPORT.findall(self.files[name])]

    def modules_of(self, entry: str) -> list[str]:
        """All that `entry` imports, however indirectly, so that a page can ask for them at once."""
        found = [entry]
        for name in found:
            found += [module for module in self.imports_of(name) if module not in found]
        return found[1:]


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
        body = assets().body(name).encode()
    content_type = _TYPES[posixpath.splitext(name)[1]]
    return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def accepts_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(assets().body(name).encode(), mtime=0)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
