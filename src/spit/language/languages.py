"""The languages. Each is a folder here, named by its code: see docs/developers/extending.md."""

from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

DEFAULT = "en"
"""The language whose addresses have no prefix, and whose messages stand in for missing ones."""


class LanguageTraits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a language's language.toml says of it."""

    name: str
    """In the language itself."""
    locale: str
    """The language and region whose numbers and dates it uses, such as "en-GB"."""
    clock: Literal["24", "am-pm", "day-parts"] = "24"
    tall_lines: bool = False
    zero_is_plural: bool = False
    """Zero takes the form "other", whatever the locale's plural rules say."""


class Language(NamedTuple):
    folder: Path
    traits: LanguageTraits


def languages_in(folder: Path) -> dict[str, Language]:
    """The languages under a folder by their codes, with the default first."""
    found = {
        file.parent.name: Language(
            file.parent, msgspec.toml.decode(file.read_bytes(), type=LanguageTraits)
        )
        for file in folder.glob("*/language.toml")
    }
    return {code: found[code] for code in sorted(found, key=lambda code: (code != DEFAULT, code))}


LANGUAGES = languages_in(Path(__file__).parent)
