"""The one check before every address of the host's page, so that no route can forget it."""

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import admin_link
from spit.lobby.admin_link import PATH
from spit.server.http import cookies
from spit.server.http.error_pages import IS_FOR_A_PROGRAM
from spit.server.http.render import render
from spit.server.http.security import is_same_origin
from spit.server.site import SITE
from spit.store import admin_access

SIGN_IN = f"{PATH}/sign-in"
_COOKIE = "spit_admin"


@web.middleware
async def admit_only_the_host(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path != PATH and not request.path.startswith(f"{PATH}/"):
        return await handler(request)
    site = request.app[SITE]
    if (access := await site.database.read(admin_access.load)) is None:
        raise web.HTTPNotFound
    is_the_page = request.path == PATH and request.method in ("GET", "HEAD")
    request[IS_FOR_A_PROGRAM] = not is_the_page
    # A link on another site may lead to the page. All else is asked for by the page's own script.
    is_from_afar = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if not is_same_origin(request) or (is_from_afar and not is_the_page):
        request[IS_FOR_A_PROGRAM] = True
        raise RequestError("wrong_origin")
    is_in = admin_link.lets_in(access, cookie_of(request), seconds(site.clock))
    if is_in or request.path == SIGN_IN:
        return await handler(request)
    if is_the_page:
        return render(request, "admin/door.html")
    raise RequestError("not_host", "open the link that `spit admin` prints")


def cookie_of(request: web.Request) -> str:
    return request.cookies.get(_COOKIE, "")


def set_cookie(request: web.Request, response: web.Response, value: str) -> web.Response:
    """An empty one is deleted."""
    response.set_cookie(
        _COOKIE,
        value,
        path=PATH,
        max_age=admin_link.STAYS_S if value else 0,
        httponly=True,
        samesite="Lax",
        secure=cookies.is_secure(request),
    )
    return response
