"""Our messages, in each language."""

import json
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "hi": "हिन्दी"}


@cache
def catalogue(language: str) -> dict[str, str | dict[str, str]]:
    text = (Path(__file__).parent / language / "messages.json").read_text(encoding="utf-8")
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


def clock_time(ms: float, *, tenths: bool = False) -> str:
    seconds, tenth = divmod(int(ms // 100), 10) if tenths else (round(ms / 1000), 0)
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{tenth}" if tenths else "")


def written_date(language: str, seconds: int) -> str:
    from babel.dates import format_date

    return format_date(datetime.fromtimestamp(seconds, UTC), "d MMM y", locale=language)
