"""When two names are the same to a reader, however each was typed."""

import unicodedata
from functools import cache, lru_cache

import regex

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\s]")
_ACCENTS = regex.compile(r"[\p{Script=Inherited}\p{ccc=Nukta}]|(?<=\p{Latin})\p{M}+")
_NASAL = regex.compile(r"ँ|[ङञणनम]्(?=[क-ह])")
"""Hindi's other ways to write the dot of हिंदी."""
_DIGIT = regex.compile(r"\d")
_DRESSED_LETTER = regex.compile(
    r"(?:LATIN (?:LETTER |SMALL |CAPITAL )+|INDICATOR SYMBOL LETTER )(\w)\b"
)
"""In Unicode's name for a character such as ʙ, ø or 🅑, the plain letter."""


def spelling(text: str) -> str:
    """`text` without its case, width, spaces, joiners, accents and nuktas, and in ASCII digits."""
    # Going through capitals first makes the Turkish ı an i.
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).upper().casefold())
    bare = _NASAL.sub("ं", _ACCENTS.sub("", _UNSEEN.sub("", letters)))
    return _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], digit[0])), bare)


def shapes(text: str) -> set[str]:
    """What `text` can be read as. Two texts look alike if they have a shape in common.

    There may be two, since a letter's cases can look like different letters: Greek Υ and υ do.
    """
    return {_shape(unicodedata.normalize("NFD", text)), _shape(spelling(text))}


def holds(name: str, words: str) -> bool:
    """Whether `words`, or something that looks like them, are in `name`."""
    parts = _shapes_of_words(words)
    return words in name or any(part in whole for whole in shapes(name) for part in parts)


@lru_cache(maxsize=1)
def _shapes_of_words(words: str) -> set[str]:
    return shapes(words) - {""}


def _shape(text: str) -> str:
    # Twice, because a small letter has look-alikes that its capital lacks: m has rn.
    for _ in range(2):
        text = spelling("".join(map(_plain_letter, text.translate(_look_alikes()))))
    return text


def _plain_letter(character: str) -> str:
    found = not character.isascii() and _DRESSED_LETTER.search(unicodedata.name(character, ""))
    return found[1] if found else character


@cache
def _look_alikes() -> dict[int, str]:
    """For each of Unicode's confusable characters, the text that stands for all of its kind."""
    from confusable_homoglyphs.confusables import confusables_data as alike

    # The library lists each pair both ways, and puts direction marks around right-to-left letters.
    table = {}
    for listed, (first, *more) in alike.items():
        character, other = listed.strip("\u200e"), first["c"].strip("\u200e")
        is_head = more or (len(alike[first["c"]]) == len(other) == 1 and character < other)
        if len(character) == 1 and not is_head:
            table[ord(character)] = other
    return table
