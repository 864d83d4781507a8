"""Letting a page import one of the scripts' sources, which the server sends only in bundles."""

from spit.pages.assets import WEB

SOURCES = "/sources"


def with_sources(page):
    def send(route):
        name = route.request.url.partition(f"{SOURCES}/")[2]
        route.fulfill(path=WEB / "scripts" / name, content_type="text/javascript")

    page.route(f"**{SOURCES}/**", send)
    return page
