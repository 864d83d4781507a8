"""From the bytes of a file to JSON values, forgiving what editors and people do to JSON."""

import json
import re
import unicodedata

from spit.records.record import MAX_BYTES, RecordError

_PIECES = re.compile(
    r"""
      (?P<string>"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?)
    | (?P<quoted>[“”„][^“”„"\n]*+[“”"]|['‘’][^'‘’"\n]*+['‘’])
    | (?P<ignored>//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|^```\w*+|,(?=\s*+[\]}]))
    | (?P<foreign>[^\x20-\x7e\t\n])
    """,
    re.VERBOSE | re.MULTILINE,
)


def parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise RecordError("the file is larger than the limit of 5 MB")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise RecordError("the file is empty")
    try:
        try:
            return _load(text)
        except json.JSONDecodeError:
            return _load(_PIECES.sub(_mend, text))
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        if error.pos >= len(error.doc.rstrip()):
            cause = "the file ends too soon"
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"{place}: not valid JSON ({cause})") from None
    except RecursionError:
        raise RecordError("lists or objects are nested too deeply") from None
    except ValueError:
        raise RecordError("a number has too many digits") from None


def plain(text: str) -> str:
    """Lower-case `text`, with ASCII digits and without spaces or invisible characters."""
    return "".join(
        str(unicodedata.decimal(character, character))
        for character in unicodedata.normalize("NFKC", text).casefold()
        if not _is_blank(character)
    )


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if encoding.startswith("utf-8"):
            return data.decode("cp1252", errors="replace")
        raise RecordError(f"byte {error.start}: not valid {encoding.upper()} text") from None


def _load(text: str) -> object:
    return json.loads(text, object_pairs_hook=_object, strict=False)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        found[name] = Conflict() if name in found and found[name] != value else value
    return found


class Conflict:
    """Stands for a key that was given twice, with different values."""


def _mend(match: re.Match[str]) -> str:
    """Each repair keeps its length, so that errors still point at the right column."""
    piece = match[0]
    match match.lastgroup:
        case "quoted":
            return f'"{piece[1:-1]}"'
        case "ignored":
            return re.sub(r"[^\n]", " ", piece)
        case "foreign":
            mended = plain(piece) or " "
            return mended if len(mended) == 1 else piece
    return piece


def _is_blank(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    is_invisible = unicodedata.category(character) in ("Cf", "Cc")
    return character.isspace() or is_invisible or is_variation_selector
