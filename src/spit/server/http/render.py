"""Answering with a page in the visitor's language."""

from aiohttp import web

from spit.pages.addresses import PUBLIC, address_in, split_address, travels
from spit.pages.previews import public_preview
from spit.pages.templates import page_text
from spit.server.http.assets import accepts_gzip
from spit.server.http.days import zone_of
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of, remember_language, senders_language
from spit.server.http.links import shareable_address
from spit.server.site import SITE


def render(
    request: web.Request, template: str, status: int = 200, **values: object
) -> web.Response:
    guest, language, path = guest_of(request), language_of(request), split_address(request.path)[1]
    site = request.app[SITE]
    words = site.published.words
    is_public = path in PUBLIC and status == 200

    def in_language(code: str) -> str:
        page = address_in(code, path) if travels(path) else ""
        return f"{page}?{request.rel_url.update_query(lang=code).raw_query_string}"

    visitor = {
        "in_language": in_language,
        "address": shareable_address(request),
        "as_sent": request.rel_url.raw_path_qs,
        "preview": public_preview(path, senders_language(request), words.name)
        if is_public
        else None,
        "config": site.config,
        "backup_days": site.published.backup_days,
        "game_in_progress": guest.game_in_progress,
        "awaits_call": guest.awaits_call,
        "me": guest.player,
    }
    text = page_text(
        template,
        language,
        path if is_public else "",
        zone_of(request),
        site_words=words,
        **visitor | values,
    )
    response = text_response(request, text, status)
    response.headers["Content-Language"] = language
    remember_language(request, response)
    return response


def text_response(
    request: web.Request, text: str, status: int = 200, content_type: str = "text/html"
) -> web.Response:
    response = web.Response(text=text, status=status, content_type=content_type)
    if accepts_gzip(request):
        response.enable_compression(web.ContentCoding.gzip)
    return response
