"""Single values of a record, checked. `place` says where a value stands, for the error."""

import json
from collections import Counter
from collections.abc import Collection

from spit.records.causes import Phrase, Place, Unreadable
from spit.records.text import Conflict, plain
from spit.rules.cards import JOKERS, PACK, Card, Cards

_LONGEST_WORD = 64
_LARGEST_NUMBER = 2**53
_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")
_CARDS = {spelling.lower(): card for card in PACK + JOKERS for spelling in (card, card[::-1])}


def shown(value: object) -> str | Phrase:
    """A short form of `value` that is safe to print on a terminal."""
    if isinstance(value, list | dict):
        return Phrase("a_list" if isinstance(value, list) else "an_object")
    text = json.dumps(value, ensure_ascii=False)
    text = "".join(c if c.isprintable() else "?" for c in text[:41])
    return text if len(text) <= 40 else text[:40] + "…"


def mapping(value: object, place: Place, keys: Collection[str]) -> dict[str, object]:
    """The known `keys` of an object. Other keys are ignored."""
    if not isinstance(value, dict):
        raise Unreadable("not_object", place=place, value=shown(value))
    for key in keys:
        if isinstance(value.get(key), Conflict):
            raise Unreadable("key_twice", place=place, key=key)
    return {key: value[key] for key in keys if value.get(key) is not None}


def required(fields: dict[str, object], key: str, place: Place) -> object:
    if key not in fields:
        raise Unreadable("key_missing", place=place, key=key)
    return fields[key]


def sequence(value: object, place: str, length: int | None = None) -> list[object]:
    if not isinstance(value, list):
        raise Unreadable("not_list", place=place, value=shown(value))
    if length is not None and len(value) != length:
        raise Unreadable("wrong_length", place=place, wanted=length, found=len(value))
    return value


def number(value: object, place: Place, least: int = 0, most: int = _LARGEST_NUMBER) -> int:
    found = value
    if isinstance(value, str) and _word(value).isdecimal():
        found = int(_word(value))
    elif isinstance(value, float) and value.is_integer():
        found = int(value)
    if not isinstance(found, int) or isinstance(found, bool):
        raise Unreadable("not_number", place=place, value=shown(value))
    if not least <= found <= most:
        cause = "too_low" if most == _LARGEST_NUMBER and found < least else "out_of_range"
        raise Unreadable(cause, place=place, least=least, most=most, value=shown(value))
    return found


def name(value: object, place: Place, known: Collection[str]) -> str:
    if isinstance(value, str):
        if value in known:
            return value
        for candidate in known:
            if _letters(candidate) == _letters(value):
                return candidate
    raise Unreadable("unknown", place=place, value=shown(value), known=", ".join(known))


def card(value: object, place: str) -> Card:
    if isinstance(value, str):
        spelling = _word(value).translate(_SUIT_SIGNS).replace("10", "t")
        if spelling in _CARDS:
            return _CARDS[spelling]
    raise Unreadable("not_card", place=place, value=shown(value))


def cards(value: object, place: str) -> Cards:
    items = sequence(value, place)
    if len(items) > 2 * len(PACK):
        raise Unreadable("too_many_cards", place=place, found=len(items), wanted=len(PACK))
    return tuple(card(item, f"{place}[{index}]") for index, item in enumerate(items))


def check_whole_pack(found: Cards, pack: Cards, place: str) -> None:
    if strays := [card for card in found if card not in pack]:
        raise Unreadable("joker", place=place, card=strays[0])
    counts = Counter(found)
    for repeated, count in counts.items():
        if count > 1:
            cause = "card_twice" if count == 2 else "card_often"
            raise Unreadable(cause, place=place, card=repeated, found=count)
    if missing := [wanted for wanted in pack if wanted not in counts]:
        listed = ", ".join(missing[:6]) + (", …" if len(missing) > 6 else "")
        raise Unreadable(
            "cards_missing", place=place, found=len(found), wanted=len(pack), cards=listed
        )


def _word(text: str) -> str:
    text = text.strip()
    return plain(text) if len(text) <= _LONGEST_WORD else ""


def _letters(text: str) -> str:
    return "".join(character for character in _word(text) if character not in "-_‐‑–—")
