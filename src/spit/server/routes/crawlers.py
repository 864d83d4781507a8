"""What search engines and chat apps fetch besides pages."""

from aiohttp import web

from spit.language.languages import DEFAULT
from spit.pages import previews
from spit.pages.addresses import PUBLIC
from spit.pages.templates import page_text
from spit.server.http.links import shareable_address
from spit.server.http.render import text_response

_NOT_FOR_CRAWLERS = ("/api/", "/ws", "/report/")
"""Private pages are not among these. A crawler has to fetch one to see that it says noindex, and
some chat apps show no preview of what robots.txt forbids."""

routes = web.RouteTableDef()


@routes.get("/robots.txt")
async def robots(request: web.Request) -> web.Response:
    rules = "".join(f"Disallow: {path}\n" for path in _NOT_FOR_CRAWLERS)
    text = f"User-agent: *\n{rules}\nSitemap: {shareable_address(request)}/sitemap.xml\n"
    return text_response(request, text, content_type="text/plain")


@routes.get("/sitemap.xml")
async def sitemap(request: web.Request) -> web.Response:
    text = page_text("sitemap.xml", DEFAULT, address=shareable_address(request), paths=PUBLIC)
    return text_response(request, text, content_type="application/xml")


@routes.get("/previews/{name:" + "|".join(previews.PICTURES) + "}.jpg")
async def preview_picture(request: web.Request) -> web.FileResponse:
    """Its address names no version, because a chat keeps it for longer than a version lasts."""
    headers = {"Content-Type": "image/jpeg", "Cache-Control": "public, max-age=86400"}
    return web.FileResponse(previews.FOLDER / f"{request.match_info['name']}.jpg", headers=headers)
