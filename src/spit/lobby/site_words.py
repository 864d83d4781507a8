"""What a host says on the site: its name, a notice for the home screen, and two links."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

import regex
from msgspec import Struct
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.lobby.names import NameRefused, clean_name, visible_text
from spit.store import host_notes

LONGEST_NAME = 30
LONGEST_NOTICE = 200
"""Both count what a reader sees as characters. A line break is not one."""
MOST_NOTICE_LINES = 5
LONGEST_LINK = 300

_AROUND_A_LINK = " <>\"'“”‘’"
_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(/|$))", re.IGNORECASE)
"""A colon with only a number after it is a port's."""
_SERVER = regex.compile(r"([\w-]+(\.[\w-]+)+\.?|\[[0-9a-f:.]+\])(:[0-9]+)?")


class SiteWords(Struct, frozen=True):
    """Each is "" where the host has given none."""

    name: str = ""
    notice: str = ""
    community: str = ""
    source: str = ""
    """Where the source code is, for the page on bots."""


FIELDS = SiteWords.__struct_fields__


class WordsRefused(RequestError):
    def __init__(self, code: str, field: str) -> None:
        super().__init__(code, field)
        self.field = field
        """Which of `SiteWords` is at fault."""


def stored(db: Connection) -> SiteWords:
    return SiteWords(*(host_notes.read(db, _note(each)) or "" for each in FIELDS))


def store(db: Connection, words: SiteWords, fields: Iterable[str] = FIELDS) -> SiteWords:
    """Leaves the other fields as they are, and gives all that is then stored."""
    for field in fields:
        host_notes.write(db, _note(field), getattr(words, field) or None)
    return stored(db)


def cleaned(typed: SiteWords) -> SiteWords:
    """The words as they are stored and shown. Raises `WordsRefused`."""
    return SiteWords(
        _name(typed.name),
        _notice(typed.notice),
        _link(typed.community, "community"),
        _link(typed.source, "source"),
    )


def _note(field: str) -> str:
    return f"site.{field}"


def _name(typed: str) -> str:
    """The game's own name counts as none, so that each language goes on spelling it in its way."""
    try:
        name = clean_name(typed, LONGEST_NAME) or ""
    except NameRefused:
        raise WordsRefused("site_name_too_long", "name") from None
    return "" if name in (say(language, "site.name") for language in LANGUAGES) else name


def _notice(typed: str) -> str:
    """Its lines, with no more than one empty one between any two."""
    too_long = WordsRefused("notice_too_long", "notice")
    try:
        lines = [clean_name(line, LONGEST_NOTICE) or "" for line in typed.splitlines()]
    except NameRefused:
        raise too_long from None
    if sum(len(regex.findall(r"\X", line)) for line in lines) > LONGEST_NOTICE:
        raise too_long
    if sum(map(bool, lines)) > MOST_NOTICE_LINES:
        raise WordsRefused("notice_too_tall", "notice")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())


def _link(typed: str, field: str) -> str:
    """An https address. One that names no scheme, as people write them, is given that one."""
    link = visible_text(typed).strip(_AROUND_A_LINK)
    if not link:
        return ""
    if not _SCHEME.match(link):
        link = f"https://{link}"
    scheme, _, rest = link.partition("://")
    if scheme.lower() != "https":
        raise WordsRefused("link_not_https", field)
    try:
        parts = urlsplit(link)
        is_sound = parts.port != 0 and _SERVER.fullmatch(parts.netloc.lower())
    except ValueError:
        is_sound = False
    if not is_sound or re.search(r'[ \\<>"]', link):
        raise WordsRefused("not_a_link", field)
    if len(link) > LONGEST_LINK:
        raise WordsRefused("link_too_long", field)
    return f"https://{parts.netloc.lower()}{rest.removeprefix(parts.netloc)}"
