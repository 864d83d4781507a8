"""What a player may call themselves, the nicknames that we give, and the faces they can wear."""

import unicodedata
from functools import cache, lru_cache

import regex
from msgspec import Struct

from spit.bots.levels import HIGHEST, LOWEST
from spit.errors import RequestError
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.lobby.likeness import shapes
from spit.store.nicknames import ADJECTIVES, ANIMALS, NUMBERS, Nickname
from spit.store.players import Player
from spit.tournament.struck import is_struck

LONGEST = 20
_HUMANS = ("flower", "quiff", "bun", "turban", "plaits", "curls", "hijab", "moustache")
FACES = ("person", *ANIMALS, *_HUMANS)

_MOST_CODE_POINTS_A_CHARACTER = 12
_HIDDEN = regex.compile(
    r"(?![\u200c\u200d\ufe0e\ufe0f])"  # joiners and emoji selectors shape what is beside them
    r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)
_LONE_MARKS = regex.compile(r"(?<!\S)[\p{M}\u200c\u200d]+")
_STACK = regex.compile(r"[\p{Mn}\p{Me}\u200c\u200d]{2,}")
_MOST_MARKS = 4
"""On one letter, in a script that stacks its own, such as Burmese."""
_MOST_ACCENTS = 2
_ACCENT = regex.compile(r"\p{Script=Inherited}")
_NUMBER = regex.compile(r"[1-9][0-9]?")
_PUNCTUATION = regex.compile(r"\p{P}")

_LABELS = (
    "table.you",
    "table.computer",
    "online.guest",
    "online.bot",
    "opponent.title",
    "daily.title",
    "seating.title",
)
"""The messages that pages put where a name could stand. `_labels` adds those with a number."""
_EMPTY_SEAT = "…"


class Identity(Struct, frozen=True):
    name: str
    face: str


class NameRefused(RequestError):
    """The name is `too_long`, passes for a label (`is_label`), or `is_struck` by the host."""


@lru_cache(maxsize=4096)
def worded(nickname: Nickname, language: str) -> str:
    """Such as "Brave Fox 27".

    A language's adjectives must fit each of its animals, so Hindi's are those with no gender.
    They are in the order of the English, so that a nickname means the same in each.
    """
    adjective = say(language, "nickname.adjectives").split(", ")[nickname.adjective]
    return say(language, f"nickname.{nickname.animal}", adjective=adjective, number=nickname.number)


def read_nickname(words: str) -> Nickname | None:
    """The nickname that some language words exactly so."""
    found = _NUMBER.search(words)
    if found is None or int(found[0]) not in NUMBERS:
        return None
    first = _first_nicknames().get(_NUMBER.sub(str(NUMBERS[0]), words, count=1))
    return first and first._replace(number=int(found[0]))


def chosen_name(typed: str) -> str | None:
    """The name that a player has typed, as `clean_name` gives it. Raises `NameRefused`."""
    name = clean_name(typed)
    if name and _passes_for_label(name):
        raise NameRefused("is_label")
    return name


def require_unstruck(name: str | None, player: Player) -> None:
    """Raises `NameRefused` for a name that the host has taken from this player."""
    if name and name != player.name and is_struck(name, (player.struck_names or "").split()):
        raise NameRefused("is_struck", "the host has replaced that name")


def clean_name(typed: str, longest: int = LONGEST) -> str | None:
    """A name as it is stored, in any script, or `None` if nothing of it is visible.

    Characters that are invisible, or turn text around, are dropped. Raises `NameRefused`.
    """
    too_long = NameRefused("too_long", f"a name has {longest} characters at most")
    if len(typed) > 1000:
        raise too_long
    name = visible_text(typed)
    characters = regex.findall(r"\X", name)
    if len(characters) > longest or any(len(c) > _MOST_CODE_POINTS_A_CHARACTER for c in characters):
        raise too_long
    return _lowered(name) or None


@lru_cache(maxsize=4096)
def shown_name(name: str | None, player_id: str) -> str | None:
    """A stored name as others see it. One that passes for a label gets a tag: "You #3fa2"."""
    shown = _lowered(visible_text(name or ""))
    return f"{shown} #{player_id[:4]}" if shown and _passes_for_label(shown) else shown or None


def visible_text(text: str) -> str:
    """On one line, and without what is invisible or turns text around."""
    words = _LONE_MARKS.sub("", _HIDDEN.sub("", " ".join(text.split()))).split()
    return unicodedata.normalize("NFC", " ".join(words))


def _lowered(name: str) -> str:
    """`name` with each stack of marks cut down to what a script needs, so it stays in its line."""

    def lower(stack: regex.Match[str]) -> str:
        marks = list(dict.fromkeys(stack[0]))
        surplus = [mark for mark in marks if _ACCENT.match(mark)][_MOST_ACCENTS:]
        return "".join([mark for mark in marks if mark not in surplus][:_MOST_MARKS])

    return _STACK.sub(lower, name)


def _passes_for_label(name: str) -> bool:
    return not _labels().isdisjoint(_readings(name))


def _readings(text: str) -> set[str]:
    """The shapes of `text`. Punctuation counts only where there is nothing else."""
    both = shapes(text) | shapes(_PUNCTUATION.sub("", text) or text)
    return {_PUNCTUATION.sub("", shape) or shape for shape in both}


@cache
def _first_nicknames() -> dict[str, Nickname]:
    """Each nickname with the lowest number, by its words in each language."""
    firsts = [Nickname(n, animal, NUMBERS[0]) for n in range(ADJECTIVES) for animal in ANIMALS]
    return {worded(each, language): each for each in firsts for language in LANGUAGES}


@cache
def _labels() -> frozenset[str]:
    labels = [_EMPTY_SEAT]
    for language in LANGUAGES:
        labels += [say(language, key) for key in _LABELS]
        labels += [say(language, "table.player", player=number) for number in (1, 2)]
        labels += [say(language, "level.of_computer", level=n) for n in range(LOWEST, HIGHEST + 1)]
    return frozenset(reading for label in labels for reading in _readings(label))
