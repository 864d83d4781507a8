"""From the bytes of a file to JSON values, whether a program wrote it or a person typed it."""

import json
import re
import unicodedata
from contextlib import suppress

from spit.records.causes import Phrase, Unreadable
from spit.records.record import MAX_BYTES

_QUOTES_AND_FENCES = re.compile(
    r"""
      "(?:[^"\\\n]++|\\.)*+"? | //.* | /\*(?s:.*?)(?:\*/|\Z)  # strings and comments stay
    | [“”„](?P<curly>[^“”„"\n]*+)[“”"] | ['‘’](?P<single>[^'‘’"\n]*+)['‘’]
    | (?P<fence>^```\w*)
    """,
    re.VERBOSE | re.MULTILINE,
)
_DAMAGE = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f]")
"""Control characters that nobody types. Read as spaces, they could hide a lost digit or action."""


class Conflict:
    """The value of a key that was given twice, with different values."""


def parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise Unreadable("too_large")
    try:
        with suppress(ValueError):
            return json.loads(data, object_pairs_hook=_object, strict=False)
        return _parse_typed(data)
    except RecursionError:
        raise Unreadable("too_deep") from None


def plain(text: str) -> str:
    """Lower-case `text`, with ASCII digits and without spaces or invisible characters."""
    return "".join(map(_plain_character, unicodedata.normalize("NFKC", text).casefold()))


def decoded(data: bytes) -> str:
    """The text of a file that any editor may have saved."""
    import logging

    from bs4 import UnicodeDammit  # slow to import, and strict JSON never needs it

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns about an empty file
    encodings = [json.detect_encoding(data), "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def _parse_typed(data: bytes) -> object:
    """Reads what is not strict JSON."""
    import rapidjson

    class Reader(rapidjson.Decoder):
        start_object = staticmethod(list[tuple[str, object]])  # keeps a key that is given twice
        end_object = staticmethod(_object)

    text = _with_json_signs(decoded(data))
    if not text.strip():
        raise Unreadable("empty")
    try:
        return Reader(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(text)
    except ValueError as error:
        raise _located(error, text) from None


def _with_json_signs(text: str) -> str:
    """Swaps in JSON's own digits, spaces and quotes, one for one, so that columns stay true."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")
    signs = {sign for sign in set(text) if sign != "\n" and not _DAMAGE.match(sign)}
    text = text.translate({ord(sign): _plain_character(sign) or " " for sign in signs})

    def swapped(found: re.Match[str]) -> str:
        if found.lastgroup == "fence":
            return " " * len(found[0])
        return f'"{found[found.lastgroup]}"' if found.lastgroup else found[0]

    return _QUOTES_AND_FENCES.sub(swapped, text)


def _located(error: ValueError, text: str) -> Unreadable:
    """RapidJSON's message, with a line and a column in place of its offset in bytes."""
    offset, _, message = str(error).removeprefix("Parse error at offset ").partition(": ")
    before = text.encode()[: int(offset)].decode(errors="ignore")
    rest = text[len(before) :]
    cause: str | Phrase = message.lower().rstrip(".")
    # At these three places its own words would send a reader after the wrong thing.
    if not rest.strip():
        cause = Phrase("json.cut_short")
    elif _DAMAGE.match(rest):
        cause = Phrase("json.damaged")
    elif rest.startswith("\n") and before.rpartition("\n")[2].count('"') % 2:
        cause = Phrase("json.quote")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    return Unreadable("not_json", line=line, column=column, cause=cause)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        found[name] = Conflict() if name in found and found[name] != value else value
    return found


def _plain_character(character: str) -> str:
    """A digit of any script as an ASCII one, and nothing for a space or an invisible character."""
    is_selector = "\ufe00" <= character <= "\ufe0f"  # asks for the emoji form of a suit
    is_blank = character.isspace() or unicodedata.category(character) in ("Cf", "Cc")
    return "" if is_blank or is_selector else str(unicodedata.decimal(character, character))
