"""Languages that exist only in tests."""

import json
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from spit.language.catalogue import catalogue
from spit.language.languages import DEFAULT, LANGUAGES, languages_in
from spit.lobby import names

STRETCH = 0.4
_ACCENTED = str.maketrans("aceinosuyzACEINOSUYZ", "åçéîñöšüýžÅÇÉÎÑÖŠÜÝŽ")
_BLANK_OR_WORD = re.compile(r"{\w+}|[A-Za-z]{2,}")

MARATHI = ("mr", 'name = "मराठी"\nlocale = "mr-IN"\ntall_lines = true', {"rules.title": "नियम"})
"""The start of a translation. Marathi's own digits are not 0 to 9."""


@contextmanager
def further_language(code, traits, messages):
    """Adds a language's folder. A server gives it addresses only if it starts after this."""
    with tempfile.TemporaryDirectory() as parent:
        folder = Path(parent, code)
        folder.mkdir()
        (folder / "language.toml").write_text(traits, encoding="utf-8")
        (folder / "pages.json").write_text(json.dumps(messages), encoding="utf-8")
        try:
            with patch.dict(LANGUAGES, languages_in(Path(parent))):
                yield
        finally:
            names._labels.cache_clear()  # it may have been filled from these messages


def stretched_english():
    """Within it, every server in this process says its English accented and about 40% longer.

    It takes English's place, so the addresses and the choice of languages stay as they are.
    """
    messages = {
        # A nickname is a name, which has a longest length of its own.
        key: message if key.startswith("nickname.") else stretched(message)
        for key, message in catalogue(DEFAULT).items()
    }
    traits = (LANGUAGES[DEFAULT].folder / "language.toml").read_text(encoding="utf-8")
    return further_language(DEFAULT, traits, messages)


def stretched(message):
    if isinstance(message, dict):
        return {form: stretched(text) for form, text in message.items()}
    return _BLANK_OR_WORD.sub(_stretched_word, message)


def _stretched_word(found):
    """The word itself grows, because a long word is harder to fit than two short ones."""
    word = found[0]
    if word.startswith("{"):
        return word
    more = round((len(word) + 1) * STRETCH)  # the space after it counts too
    return (word + word[-more:].lower()).translate(_ACCENTED)
