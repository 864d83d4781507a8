"""Which language a visitor reads, and our messages in it."""

import json
import re
from functools import cache

from aiohttp import web

from spit.server import cookies
from spit.server.assets import WEB

LANGUAGES = {"en": "English", "hi": "हिन्दी"}

_PREFERENCE = re.compile(r"\s*([A-Za-z]+)[\w-]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*")


def language_of(request: web.Request) -> str:
    for asked in (request.query.get("lang"), request.cookies.get(cookies.LANGUAGE)):
        if asked in LANGUAGES:
            return asked
    best, best_weight = "en", 0.0
    for part in request.headers.get("Accept-Language", "").split(","):
        if found := _PREFERENCE.fullmatch(part):
            language, weight = found[1].lower(), float(found[2] or 1)
            if language in LANGUAGES and weight > best_weight:
                best, best_weight = language, weight
    return best


@cache
def catalogue(language: str) -> dict[str, str | dict[str, str]]:
    text = (WEB / "languages" / language / "messages.json").read_text(encoding="utf-8")
    messages: dict[str, str | dict[str, str]] = json.loads(text)
    return messages


def say(language: str, key: str, /, **values: object) -> str:
    """A message with plural forms picks one by `count`. Mirrors web/scripts/words.js."""
    message = catalogue(language)[key]
    if isinstance(message, dict):
        from babel import Locale

        count = values["count"]
        assert isinstance(count, int | float)
        message = message.get(Locale.parse(language).plural_form(count), message["other"])
    return message.format_map({name: written(language, value) for name, value in values.items()})


def written(language: str, value: object) -> str:
    if not isinstance(value, int | float):
        return str(value)
    from babel.numbers import format_decimal

    return format_decimal(value, locale=language)
