"""The two cookies: the language, and the secret by which a guest is known."""

import hashlib
import secrets

from aiohttp import web

LANGUAGE = "spit_language"
GUEST = "spit_guest"

_LIFETIME_S = 400 * 24 * 3600  # the longest that browsers allow


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def guest_of(request: web.Request) -> str | None:
    secret = request.cookies.get(GUEST)
    return hashed(secret) if secret else None


def set_cookie(request: web.Request, response: web.StreamResponse, name: str, value: str) -> None:
    secure = request.secure or request.headers.get("X-Forwarded-Proto") == "https"
    response.set_cookie(
        name, value, max_age=_LIFETIME_S, httponly=True, samesite="Lax", secure=secure
    )
