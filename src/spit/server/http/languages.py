"""Which language a visitor reads, and the pages under its prefix, as /CODE/rules beside /rules.

docs/programmers/compatibility.md gives the order in which the language is settled.
"""

from collections.abc import Iterable, Iterator

from aiohttp import web
from werkzeug.datastructures import Accept
from werkzeug.http import parse_accept_header

from spit.language.languages import DEFAULT, LANGUAGES
from spit.pages.addresses import is_shared, prefix_of, split_address
from spit.server.http import cookies

CHOSEN = "X-Spit-Language"
"""The header that tells the service worker what the cookie holds, since it cannot read that."""


def language_of(request: web.Request) -> str:
    """The language to answer in.

    `in` stands for a cookie that has just been cleared. Unlike `lang`, it sets no new one.
    """
    prefix, path = split_address(request.path)
    return _first_known(
        request.query.get("lang"),
        None if is_shared(path) else prefix,
        request.cookies.get(cookies.LANGUAGE),
        request.query.get("in"),
        prefix,
    ) or _browsers_language(request)


def senders_language(request: web.Request) -> str:
    """The language that the link itself carries, whoever opens it."""
    return _first_known(request.query.get("lang"), split_address(request.path)[0]) or DEFAULT


def remember_language(request: web.Request, response: web.StreamResponse) -> None:
    """Keeps a choice in the cookie, so that forms and pages with no prefix follow it.

    A prefix counts as a choice for someone who has made none, and whose browser asks for another.
    """
    chosen = _first_known(request.cookies.get(cookies.LANGUAGE))
    new, prefix = _first_known(request.query.get("lang")), split_address(request.path)[0]
    is_undecided = not (new or chosen or "in" in request.query)
    if is_undecided and prefix and prefix != _browsers_language(request):
        new = prefix
    if new:
        cookies.set_cookie(request, response, cookies.LANGUAGE, new)
    if held := new or chosen:
        response.headers[CHOSEN] = held


def _first_known(*codes: str | None) -> str | None:
    return next((code for code in codes if code in LANGUAGES), None)


def _browsers_language(request: web.Request) -> str:
    """The language that Accept-Language weighs highest. Of equals, the one that it names first."""
    tags = parse_accept_header(",".join(request.headers.getall("Accept-Language", ())))
    # A region's tag asks for its language too. LanguageAccept would put any exact match first.
    accepted = Accept((each, q) for tag, q in tags for each in (tag, tag.split("-")[0]))
    return accepted.best_match(sorted(LANGUAGES, key=accepted.find), DEFAULT)


def under_prefixes(routes: Iterable[web.AbstractRouteDef]) -> Iterator[web.RouteDef]:
    """The GET routes among these again, under each prefix."""
    pages = [each for each in routes if isinstance(each, web.RouteDef) and each.method == "GET"]
    for prefix in (prefix_of(language) for language in LANGUAGES if language != DEFAULT):
        yield web.get(prefix, _add_the_slash)
        yield from (web.get(prefix + page.path, page.handler) for page in pages)


def redirect(request: web.Request, path: str) -> web.HTTPSeeOther:
    """A redirect that keeps the request's prefix."""
    return web.HTTPSeeOther(prefix_of(split_address(request.path)[0] or DEFAULT) + path)


async def _add_the_slash(request: web.Request) -> web.Response:
    raise web.HTTPMovedPermanently(request.rel_url.with_path(f"{request.path}/", keep_query=True))
