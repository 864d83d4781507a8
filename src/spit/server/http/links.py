"""The site's address, as it goes into links that players share."""

from aiohttp import web

from spit.server.http import cookies
from spit.server.site import SITE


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
