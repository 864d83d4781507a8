"""What the server tells `spit check` about a request as it arrived."""

from msgspec import Struct

PATH = "/api/check"
MADE_UP_ADDRESS = "203.0.113.9"
"""The check sends this as X-Forwarded-For. A proxy should replace it, or add to it."""


class Sighting(Struct):
    port: int
    """The one that the server listens on."""
    neighbour: str | None
    """Who opened the connection, if that is a private address."""
    visitor: str
    """The address, or the IPv6 network, against which the limits count the request."""
    is_trusted: bool
    is_forwarded: bool
    """Whether something on the way has written X-Forwarded-For."""
    is_secure: bool
    address: str
    """The site's, as it goes into links."""
    has_public_url: bool
