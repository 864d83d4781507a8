"""The cookies: the guest's secrets and language, and two that web/scripts/cookies.js writes."""

import re
import secrets

from aiohttp import web

LANGUAGE = "spit_language"
GUEST = "spit_guest"
EARLIER = "spit_earlier"
"""The secret that a private link has replaced, so that its player is not lost."""
ZONE = "spit_zone"
CLEARED = (GUEST, LANGUAGE, ZONE)
"""What goes with a player's data. A seed goes by itself, and an earlier player is someone else."""
_SEED = re.compile(r"spit_seed_[0-9]+")

_LIFETIME_S = 400 * 24 * 3600  # the longest that browsers allow


def seeds(request: web.Request) -> list[str]:
    """The names of the cookies from which a newcomer's secret can grow, the oldest first."""
    return [name for name in request.cookies if _SEED.fullmatch(name)]


def is_secure(request: web.Request) -> bool:
    """Whether the visitor came over HTTPS.

    The proxy's header is believed from anyone, since it can only make one's own cookie stricter.
    """
    return request.secure or request.headers.get("X-Forwarded-Proto") == "https"


def new_seed_name() -> str:
    return f"spit_seed_{secrets.randbits(32)}"


def set_cookie(request: web.Request, response: web.StreamResponse, name: str, value: str) -> None:
    """Scripts can read only a seed, so that the page does not plant a second."""
    is_hidden, secure = not _SEED.fullmatch(name), is_secure(request)
    response.set_cookie(
        name, value, max_age=_LIFETIME_S, httponly=is_hidden, samesite="Lax", secure=secure
    )
