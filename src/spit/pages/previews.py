"""What a chat app shows of a link: a picture, a title and a line of text."""

import unicodedata
from typing import NamedTuple

from spit.language.catalogue import locale_of, say
from spit.pages.addresses import PUBLIC
from spit.pages.assets import WEB

FOLDER = WEB / "pictures/previews"
PICTURES = ("home", "invitation", "watch", "replay", "daily")
"""scripts/draw_previews.py draws them. They hold no words, so every language can use them."""
WIDTH, HEIGHT = 1200, 630


class Preview(NamedTuple):
    picture: str
    title: str
    text: str
    locale: str


def preview_of(kind: str, language: str, **names: str | None) -> Preview:
    """The preview of a link that a player sends. Its title has the names, if all are known."""
    known = {blank: isolated(name) for blank, name in names.items() if name}
    title = f"preview.{kind}.named" if names and len(known) == len(names) else f"preview.{kind}"
    text = say(language, f"preview.{kind}.text")
    return Preview(kind, say(language, title, **known), text, locale_of(language))


def public_title(language: str, site_name: str, page: str) -> str:
    """A public page's title. The host's name for the site comes first on home, and else last."""
    title = say(language, f"search.{page}")
    if not site_name:
        return title
    name, title = isolated(site_name), title.removesuffix(f" · {say(language, 'site.name')}")
    return f"{name} · {title}" if page == "home" else f"{title} · {name}"


def public_preview(path: str, language: str, site_name: str = "") -> Preview:
    """A public page's preview, which says what a search engine is told."""
    name = PUBLIC[path]
    title, text = public_title(language, site_name, name), say(language, f"search.{name}.text")
    return Preview(name if name in PICTURES else "home", title, text, locale_of(language))


def isolated(name: str) -> str:
    """Keeps a right-to-left name from turning the title round. Other names need no marks."""
    turns = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if turns else name
