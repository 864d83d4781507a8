"""Looking up our messages, and writing numbers and times as each language does."""

import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "hi": "हिन्दी"}


@cache
def catalogue(language: str) -> dict[str, str | dict[str, str]]:
    """Every message of a language, by key. One with plural forms is a dictionary of them."""
    text = (Path(__file__).parent / language / "messages.json").read_text(encoding="utf-8")
    messages: dict[str, str | dict[str, str]] = json.loads(text)
    return messages


def say(language: str, key: str, /, **values: object) -> str:
    """A message with its blanks filled in. `count` picks the plural form, as in words.js."""
    message = catalogue(language)[key]
    if isinstance(message, dict):
        from babel import Locale

        count = values["count"]
        assert isinstance(count, int | float)
        message = message.get(Locale.parse(language).plural_form(count), message["other"])
    return message.format_map({name: written(language, value) for name, value in values.items()})


def written(language: str, value: object) -> str:
    """A value as text, with a number's digits grouped in the language's way."""
    if not isinstance(value, int | float):
        return str(value)
    from babel.numbers import format_decimal

    return format_decimal(value, locale=language)


def clock_time(ms: float, *, tenths: bool = False) -> str:
    """A length of time as minutes and seconds, such as "1:05" or "1:05.3"."""
    seconds, tenth = divmod(int(ms // 100), 10) if tenths else (round(ms / 1000), 0)
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{tenth}" if tenths else "")


def written_date(language: str, seconds: int) -> str:
    from babel.dates import format_date

    return format_date(datetime.fromtimestamp(seconds, UTC), "d MMM y", locale=language)
