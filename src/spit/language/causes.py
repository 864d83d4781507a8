"""Why a record cannot be read, in a language."""

from spit.language.catalogue import say
from spit.records.causes import Phrase


def in_words(phrase: Phrase, language: str) -> str:
    """Numbers are left ungrouped, as they stand in the file."""
    values = {
        name: in_words(value, language) if isinstance(value, Phrase) else str(value)
        for name, value in phrase.values.items()
    }
    return say(language, f"record.{phrase.key}", **values)
