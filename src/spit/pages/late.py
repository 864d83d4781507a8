"""The words and markup of the table's late part, which web/scripts/late-part.js fetches."""

import json
from functools import cache

from spit.language.languages import LANGUAGES
from spit.pages.assets import assets
from spit.pages.templates import messages_for, page_text

TEMPLATE = "table-late"


def served_late_words() -> dict[str, bytes]:
    """A server's file for each language, by its place under the site's root."""
    return {assets().late_words_path(language): _served(language) for language in LANGUAGES}


def late_words(language: str, markup: str) -> bytes:
    sent, needed = messages_for(language, "table"), messages_for(language, TEMPLATE)
    messages = {key: text for key, text in needed.items() if key not in sent}
    words = {"messages": messages, "markup": markup}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def _served(language: str) -> bytes:
    return late_words(language, page_text(f"{TEMPLATE}.html", language))
