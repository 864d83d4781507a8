"""Styles, scripts and pictures, under an address that changes whenever any of them does."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from spit import __version__

WEB = Path(__file__).parents[1] / "web"

# The types are named here because Windows guesses that of JavaScript wrongly.
TYPES = {
    ".txt": "text/plain",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


class Assets:
    """The pictures, and the bundles that scripts/bundle.js makes of the scripts and styles."""

    def __init__(self) -> None:
        self.files = {
            path.relative_to(WEB).as_posix(): path.read_bytes()
            for path in sorted([*WEB.glob("bundles/*"), *WEB.glob("pictures/*")])
            if path.suffix in TYPES
        }
        texts = ("web/templates/**/*.*", "language/*/*.json", "language/*/*.toml")
        wording = sorted(path for pattern in texts for path in WEB.parent.glob(pattern))
        self.version = fingerprint(__version__, self.files, [path.read_bytes() for path in wording])
        """It covers the templates and messages too, so a page that names it is of this version."""
        self.inline_script = self.files["bundles/first.js"].decode()
        self.inline_script_hash = web_hash(self.files["bundles/first.js"])

    def path(self, name: str) -> str:
        """A file's place under the site's root. An unknown name raises, so no link is dead."""
        if name not in self.files:
            raise KeyError(name)
        return f"static/{self.version}/{name}"

    def late_words_path(self, language: str) -> str:
        """The place of what spit/pages/late.py writes."""
        return f"static/{self.version}/late-{language}.json"


@cache
def assets() -> Assets:
    return Assets()


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def web_hash(content: bytes) -> str:
    """A hash as browsers take it, to allow an inline script or to check a download."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
