"""Answering with a page in the visitor's language."""

from aiohttp import web

from spit.pages.templates import page_text
from spit.server.http import cookies
from spit.server.http.assets import accepts_gzip
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.site import SITE


def render(
    request: web.Request, template: str, status: int = 200, **values: object
) -> web.Response:
    guest, language = guest_of(request), language_of(request)
    visitor = {
        "in_language": lambda code: "?" + request.rel_url.update_query(lang=code).raw_query_string,
        "config": request.app[SITE].config,
        "game_in_progress": guest.game_in_progress,
        "me": guest.player,
    }
    response = text_response(request, page_text(template, language, **visitor | values), status)
    response.headers["Content-Language"] = language
    if request.query.get("lang") == language:
        cookies.set_cookie(request, response, cookies.LANGUAGE, language)
    return response


def text_response(
    request: web.Request, text: str, status: int = 200, content_type: str = "text/html"
) -> web.Response:
    response = web.Response(text=text, status=status, content_type=content_type)
    if accepts_gzip(request):
        response.enable_compression(web.ContentCoding.gzip)
    return response
