"""Which language a visitor reads."""

import re

from aiohttp import web

from spit.language.catalogue import LANGUAGES
from spit.server.http import cookies

_PREFERENCE = re.compile(r"\s*([A-Za-z]+)[\w-]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*")


def language_of(request: web.Request) -> str:
    """The language in the address, or else in the cookie, or else the browser's favourite.

    `in` stands for a cookie that has just been cleared. Unlike `lang`, it sets no new one.
    """
    query = request.query
    for asked in (query.get("lang"), request.cookies.get(cookies.LANGUAGE), query.get("in")):
        if asked in LANGUAGES:
            return asked
    best, best_weight = "en", 0.0
    for part in request.headers.get("Accept-Language", "").split(","):
        if found := _PREFERENCE.fullmatch(part):
            language, weight = found[1].lower(), float(found[2] or 1)
            if language in LANGUAGES and weight > best_weight:
                best, best_weight = language, weight
    return best
