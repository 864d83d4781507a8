"""What the release left in `fixtures/`, and how today's answers are compared with it."""

import json
from pathlib import Path

FIXTURES = Path(__file__).with_name("fixtures")
RECORDS = FIXTURES / "records"
BOT = Path(__file__).with_name("bot.py")


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


SITE, EXPORTS, BROWSER, COMMANDS = (
    load(FIXTURES / f"{name}.json") for name in ("site", "exports", "browser", "commands")
)
COOKIES, INVITATION = SITE["cookies"], SITE["invitation"]
RENEWAL = f"UPDATE games SET started_at = strftime('%s', 'now') WHERE id = '{INVITATION['game']}'"


def assert_keeps(today, pinned, place="the answer"):
    """Every pinned value is still there. An object may have gained fields."""
    if isinstance(pinned, dict):
        assert isinstance(today, dict), f"{place} is {today!r}"
        for key, value in pinned.items():
            assert key in today, f"{place} has lost {key}"
            assert_keeps(today[key], value, f"{place}.{key}")
    elif isinstance(pinned, list):
        assert isinstance(today, list), f"{place} is {today!r}"
        assert len(today) == len(pinned), f"{place} has {len(today)} items, not {len(pinned)}"
        for index, (item, value) in enumerate(zip(today, pinned, strict=True)):
            assert_keeps(item, value, f"{place}[{index}]")
    else:
        assert (kind(today), today) == (kind(pinned), pinned), place


def assert_shaped_like(today, examples, place="the answer"):
    """The fields and types of the examples are still there, whatever the values."""
    examples = [example for example in examples if kind(example) == kind(today)]
    assert examples, f"{place} has changed its type: {today!r}"
    if isinstance(today, dict):
        for key in set.intersection(*map(set, examples)):
            assert key in today, f"{place} has lost {key}"
            assert_shaped_like(today[key], [example[key] for example in examples], f"{place}.{key}")
    elif isinstance(today, list):
        for item in today:
            assert_shaped_like(item, [each for some in examples for each in some], f"{place}[]")


def kind(value):
    """JSON has one kind of number."""
    return float if type(value) is int else type(value)
