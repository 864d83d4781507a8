"""Turning a template into a page in one language."""

import json
from datetime import UTC, tzinfo
from functools import cache, partial

import jinja2
import msgspec

from spit import __version__
from spit.bots import levels
from spit.coach import stars
from spit.language.catalogue import Messages, catalogue, clock_time, say, written, written_date
from spit.language.languages import DEFAULT, LANGUAGES
from spit.lobby.names import FACES
from spit.lobby.ratings import games_to_settle
from spit.lobby.site_words import SiteWords
from spit.pages import previews
from spit.pages.addresses import PUBLIC, address_in, prefix_of
from spit.pages.app import LOOKS
from spit.pages.assets import WEB, assets
from spit.rules import house
from spit.store.held import HOURS
from spit.table import timeouts
from spit.table.messages import rules_data

_NO_WORDS = SiteWords()
_FOR_NOBODY = dict.fromkeys(
    (
        "me",
        "game_in_progress",
        "overview",
        "invitation",
        "watch",
        "taken_code",
        "cleared",
        "mode",
        "challenge",
        "today",
        "has_dates",
        "earlier",
        "backup_days",
    )
) | {"awaits_call": False}
"""What a page is told of its visitor, unless the server knows better."""


def page_text(
    template: str,
    language: str,
    path: str = "",
    zone: tzinfo = UTC,
    /,
    *,
    site_words: SiteWords = _NO_WORDS,
    **values: object,
) -> str:
    """A page of a site with a server, unless `href_of`, `asset` and `has_server` are given.

    `path` is its address with no language's prefix. Only a public page needs it.
    """
    in_this_language = {
        "language": language,
        "language_traits": LANGUAGES[language].traits,
        "languages": {code: each.traits.name for code, each in LANGUAGES.items()},
        "say": partial(say, language),
        "written": partial(written, language),
        "written_date": partial(written_date, language, zone=zone),
        "messages_for": partial(messages_for, language),
        "site_words": site_words,
        "site_name": site_words.name or say(language, "site.name"),
        "public_title": partial(previews.public_title, language, site_words.name),
        "zone": zone,
        "href_of": partial(address_in, language),
        "in_language": lambda code: f"{address_in(code, path)}?lang={code}",
        "language_path": prefix_of(language),
        "late_words": f"/{assets().late_words_path(language)}",
        "manifest": f"/app/{language}/manifest.webmanifest",
    }
    for_crawlers = {
        "path": path,
        "as_sent": address_in(language, path),
        "search_name": PUBLIC.get(path),
        "preview": previews.public_preview(path, language, site_words.name)
        if path in PUBLIC
        else None,
    }
    page = _environment().get_template(template)
    return page.render(in_this_language | for_crawlers | _FOR_NOBODY | values)


def messages_for(language: str, bundle: str) -> Messages:
    """The part of the catalogue that a page's script needs."""
    messages = catalogue(language)
    return {key: messages[key] for key in _message_keys(bundle)}


@cache
def _message_keys(bundle: str) -> list[str]:
    """The keys that scripts/bundle.js found in a script, with each "card.*" spelt out."""
    patterns = json.loads((WEB / "bundles/message-keys.json").read_bytes())[bundle]
    whole, starts = set(patterns), tuple(each[:-1] for each in patterns if each.endswith("*"))
    return [key for key in catalogue(DEFAULT) if key in whole or key.startswith(starts)]


def _resolved_rules(name: str) -> object:
    """The rules of this name, in the form in which a welcome gives them to the page."""
    return msgspec.to_builtins(rules_data(house.rules_named(name)))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "default": msgspec.to_builtins,
    }
    environment.globals.update(
        asset=lambda name: f"/{assets().path(name)}",
        address_in=address_in,
        previews=previews,
        root="/",
        has_server=True,
        inline_script=assets().inline_script,
        levels=levels,
        house=house,
        looks=LOOKS,
        stars=stars,
        timeouts=timeouts,
        faces=FACES,
        games_to_settle=games_to_settle,
        hours_held=HOURS,
        version=__version__,
        clock_time=clock_time,
        resolved_rules=_resolved_rules,
    )
    return environment
