"""The public pages and their addresses in each language. See docs/programmers/compatibility.md."""

import re

from spit.language.languages import DEFAULT, LANGUAGES

PUBLIC = {
    "/": "home",
    "/rules": "rules",
    "/rules/speed": "speed",
    "/faq": "faq",
    "/about": "about",
    "/privacy": "privacy",
    "/bots": "bots",
    "/ladder": "ladder",
    "/sprint": "sprint",
    "/puzzles": "puzzles",
    "/daily": "daily",
    "/leaderboard": "leaders",
    "/join": "join",
    "/tournaments": "tournaments",
}
"""The pages that search engines may list, each with the name of its `search.` messages."""

OURS = "X-Spit"
"""The header on every answer, by which the page tells it from a proxy's or a sign-in page."""

_SHARED = re.compile(r"/|/daily|/(join|watch|games|challenge|daily|tournaments)/[\w-]+", re.ASCII)


def is_shared(path: str) -> bool:
    """Whether this is a link that players send each other, so that its prefix is the sender's."""
    return _SHARED.fullmatch(path) is not None


def travels(path: str) -> bool:
    """Whether a link to this page carries a language."""
    return path in PUBLIC or is_shared(path)


def prefix_of(language: str) -> str:
    return "" if language == DEFAULT else f"/{language}"


def address_in(language: str, path: str) -> str:
    """A page's address for a reader of this language. `path` has no query."""
    return prefix_of(language) + path if travels(path) else path


def split_address(address: str) -> tuple[str | None, str]:
    """The language that an address begins with, if any, and the path that follows it."""
    first, _, rest = address.removeprefix("/").partition("/")
    return (first, f"/{rest}") if first in LANGUAGES and first != DEFAULT else (None, address)
