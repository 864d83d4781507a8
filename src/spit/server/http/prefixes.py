"""Serving pages under each language's prefix too, as /CODE/rules beside /rules."""

from collections.abc import Iterable, Iterator

from aiohttp import web

from spit.language.languages import DEFAULT, LANGUAGES
from spit.pages.addresses import prefix_of, split_address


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
