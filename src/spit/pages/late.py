"""The words of the table's late part, which web/scripts/late-part.js fetches."""

import json
from functools import cache

from spit.language.languages import LANGUAGES
from spit.pages.assets import assets
from spit.pages.templates import messages_for


def late_words() -> dict[str, bytes]:
    """A file for each language, by its place under the site's root."""
    return {assets().late_words_path(language): _words(language) for language in LANGUAGES}


@cache
def _words(language: str) -> bytes:
    sent, needed = messages_for(language, "table"), messages_for(language, "table-late")
    words = {"messages": {key: text for key, text in needed.items() if key not in sent}}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
