"""The manifest, the service worker, and the pages that it keeps. None depends on the visitor."""

from aiohttp import web

from spit.language.catalogue import LANGUAGES
from spit.pages import app
from spit.pages.templates import page_text
from spit.server.http.links import shareable_address
from spit.server.http.render import text_response
from spit.server.site import SITE

_OFFLINE = "offline"
"""The template that stands in for every page that needs a network."""

_LANGUAGE = "{language:" + "|".join(LANGUAGES) + "}"
_TEMPLATE = "{template:" + "|".join((*app.PAGES.values(), _OFFLINE)) + "}"

routes = web.RouteTableDef()


@routes.get("/service-worker.js")
async def service_worker(request: web.Request) -> web.Response:
    script = app.service_worker(
        {address: _in_each_language(template) for address, template in app.PAGES.items()},
        offline=_in_each_language(_OFFLINE),
        settings=(shareable_address(request), request.app[SITE].config.contact),
    )
    return text_response(request, script, content_type="text/javascript")


@routes.get(f"/app/{_LANGUAGE}/manifest.webmanifest")
async def manifest(request: web.Request) -> web.Response:
    text = app.manifest(request.match_info["language"], root="/")
    return text_response(request, text, content_type="application/manifest+json")


@routes.get(f"/app/{_LANGUAGE}/{_TEMPLATE}.html")
async def kept_page(request: web.Request) -> web.Response:
    text = page_text(
        f"{request.match_info['template']}.html",
        request.match_info["language"],
        config=request.app[SITE].config,
        address=shareable_address(request),
    )
    response = text_response(request, text)
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _in_each_language(template: str) -> dict[str, str]:
    return {language: f"app/{language}/{template}.html" for language in LANGUAGES}
