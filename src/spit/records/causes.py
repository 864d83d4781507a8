"""Why a record cannot be read. The words are the catalogues' `record.` messages."""

from spit.language.catalogue import say
from spit.language.languages import DEFAULT
from spit.records.record import RecordError


class Phrase:
    """A message's key and the values for its blanks, which may be phrases too."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def in_words(self, language: str) -> str:
        """Numbers are left ungrouped, as they stand in the file."""
        values = {
            name: value.in_words(language) if isinstance(value, Phrase) else str(value)
            for name, value in self.values.items()
        }
        return say(language, f"record.{self.key}", **values)


Place = str | Phrase
"""Where a value stands in a record."""

WHOLE = Phrase("whole")


class Unreadable(RecordError):
    """What is wrong with a record's content. As a string, it is in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.phrase = Phrase(key, **values)
        super().__init__(self.phrase.in_words(DEFAULT))
