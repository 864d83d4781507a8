"""The site's address, as it goes into links that players share."""

from aiohttp import web

from spit.pages.addresses import address_in
from spit.server.http import cookies
from spit.server.http.languages import language_of
from spit.server.site import SITE


def link_to(request: web.Request, path: str) -> str:
    """A whole link for the visitor to send, which carries their language."""
    return shareable_address(request) + address_in(language_of(request), path)


def shareable_address(request: web.Request) -> str:
    """The public URL if one is set, or else the address at which the visitor reached the site.

    With `--lan`, the network's address stands in for loopback, which a friend could not reach.
    """
    config = request.app[SITE].config
    if config.public_origin:
        return config.public_origin
    if config.lan_address and request.host.startswith(("127.", "localhost", "[::1]")):
        return config.lan_address.rstrip("/")
    return f"{'https' if cookies.is_secure(request) else 'http'}://{request.host[:200]}"
