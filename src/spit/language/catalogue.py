"""Looking up our messages, and writing numbers and times as each language does."""

import json
from datetime import UTC, date, datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from pathlib import Path

from spit.language.languages import DEFAULT, LANGUAGES

Messages = dict[str, str | dict[str, str]]
"""Messages by key. One with plural forms is a dictionary of them."""


def catalogue(language: str) -> Messages:
    """Every message for a language. The default's stands in for one that it lacks."""
    return messages_in(LANGUAGES[DEFAULT].folder, LANGUAGES[language].folder)


@cache
def messages_in(*folders: Path) -> Messages:
    """The messages in these folders. A later folder's replace an earlier one's."""
    messages: Messages = {}
    for folder in folders:
        for part in sorted(folder.glob("*.json")):
            messages |= json.loads(part.read_text(encoding="utf-8"))
    return messages


def say(language: str, key: str, /, **values: object) -> str:
    """A message with its blanks filled in. `count` picks the plural form, as in words.js."""
    message = catalogue(language)[key]
    if isinstance(message, dict):
        count = values["count"]
        assert isinstance(count, int | float)
        message = message.get(_plural_form(language, count), message["other"])
    return message.format_map({name: written(language, value) for name, value in values.items()})


def written(language: str, value: object) -> str:
    """A value as text. A number has the digits 0 to 9, grouped in the language's way."""
    return _number(language, str(value)) if isinstance(value, int | float) else str(value)


@lru_cache(maxsize=4096)
def _number(language: str, digits: str) -> str:
    from babel.numbers import format_decimal

    rounded = Decimal(digits).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return format_decimal(rounded, locale=locale_of(language))


def clock_time(ms: float, *, tenths: bool = False) -> str:
    """A length of time as minutes and seconds, such as "1:05" or "1:05.3"."""
    seconds, tenth = divmod(int(ms // 100), 10) if tenths else (int(ms + 500) // 1000, 0)
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{tenth}" if tenths else "")


def written_date(language: str, when: int | date, *, year: bool = True, zone: tzinfo = UTC) -> str:
    from babel.dates import format_skeleton

    day = datetime.fromtimestamp(when, zone).date() if isinstance(when, int) else when
    return format_skeleton("yMMMd" if year else "MMMd", day, UTC, locale=locale_of(language))


def locale_of(language: str) -> str:
    """The language's locale as Babel and Open Graph write it, such as "en_GB"."""
    return LANGUAGES[language].traits.locale.replace("-", "_")


@lru_cache(maxsize=4096, typed=True)
def _plural_form(language: str, count: float) -> str:
    from babel import Locale

    if count == 0 and LANGUAGES[language].traits.zero_is_plural:
        return "other"
    return Locale.parse(locale_of(language)).plural_form(count)
