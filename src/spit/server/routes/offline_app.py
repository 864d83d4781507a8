"""The manifest, the service worker, and the pages that it keeps. None depends on the visitor."""

from aiohttp import ETag, web
from msgspec import structs

from spit.language.languages import LANGUAGES
from spit.pages import app
from spit.pages.assets import assets
from spit.pages.calls import calls_script
from spit.pages.late import served_late_words
from spit.pages.templates import page_text
from spit.server.http.links import shareable_address
from spit.server.http.render import text_response
from spit.server.site import SITE

_OFFLINE = "offline"
"""The template that stands in for every page that needs a network."""

_PATHS = {template: f"/{address}" for address, template in app.PAGES.items()}
# One copy of the practice page serves several addresses.
_PATHS |= {_OFFLINE: "", "practice": ""}
_TEMPLATE = "{template:" + "|".join(_PATHS) + "}"

routes = web.RouteTableDef()


@routes.get("/service-worker.js")
async def service_worker(request: web.Request) -> web.Response:
    config, published = request.app[SITE].config, request.app[SITE].published
    script = app.service_worker(
        {address: _in_each_language(template) for address, template in app.PAGES.items()},
        served_late_words(),
        offline=_in_each_language(_OFFLINE),
        settings=(
            shareable_address(request),
            config.contact,
            config.keep_games_days,
            config.keep_guests_days,
            config.open_names,
            published.backup_days,
            structs.replace(published.words, notice=""),  # no kept page holds the notice
        ),
    )
    return text_response(request, script, content_type="text/javascript")


@routes.get("/app/{language}/manifest.webmanifest")
async def manifest(request: web.Request) -> web.Response:
    text = app.manifest(_language_named(request), "/", request.app[SITE].published.words.name)
    return text_response(request, text, content_type="application/manifest+json")


@routes.get("/app/{language}/calls.js")
async def calls(request: web.Request) -> web.Response:
    """Its address names no version, so that a page of an earlier one is still called."""
    language, version = _language_named(request), assets().version
    if any(each.value == version for each in request.if_none_match or ()):
        response = web.Response(status=304)
    else:
        response = text_response(request, calls_script(language), content_type="text/javascript")
    response.etag = ETag(version, is_weak=True)
    response.headers.update({"Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
    return response


@routes.get(f"/app/{{language}}/{_TEMPLATE}.html")
async def kept_page(request: web.Request) -> web.Response:
    site, template = request.app[SITE], request.match_info["template"]
    text = page_text(
        f"{template}.html",
        _language_named(request),
        _PATHS[template],
        site_words=site.published.words,
        backup_days=site.published.backup_days,
        config=site.config,
        address=shareable_address(request),
    )
    return text_response(request, text)


def _language_named(request: web.Request) -> str:
    if request.match_info["language"] not in LANGUAGES:
        raise web.HTTPNotFound
    return request.match_info["language"]


def _in_each_language(template: str) -> dict[str, str]:
    return {language: f"app/{language}/{template}.html" for language in LANGUAGES}
