"""What a player may call themselves, and the faces they can wear."""

import unicodedata

LONGEST = 20
FACES = ("person", "cat", "owl", "bear", "fox", "frog", "rabbit", "elephant")

_MOST_CODE_POINTS_A_CHARACTER = 12
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


class NameTooLong(ValueError):
    pass


def clean_name(typed: str) -> str | None:
    """A name as it is shown, in any script, or `None` if nothing of it is visible.

    Characters that are invisible, or turn text around, are dropped.
    """
    import regex

    if len(typed) > 1000:
        raise NameTooLong
    spaced = " ".join(typed.split())
    kept = "".join(c for c in spaced if c in _JOINERS or not _is_hidden(c))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    characters = regex.findall(r"\X", name)
    if len(characters) > LONGEST or any(len(c) > _MOST_CODE_POINTS_A_CHARACTER for c in characters):
        raise NameTooLong
    return name if any(unicodedata.category(c)[0] in "LNSP" for c in name) else None


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANKS
