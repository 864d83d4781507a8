"""The errors with which a request is refused."""

from spit.store.nodes import Node


class RequestError(Exception):
    """A refusal. http/error_pages.py turns it into JSON or a page."""

    def __init__(self, status: int, code: str, detail: str = "") -> None:
        self.status = status
        self.code = code
        self.detail = detail


class ServerFull(RequestError):
    """There is no room for another table."""

    def __init__(self) -> None:
        super().__init__(503, "server_full")


class TableUnavailable(RequestError):
    """The table cannot be reached just now, as during a restart. Asking again will do."""

    def __init__(self) -> None:
        super().__init__(503, "not_saved")


class OwnedElsewhere(TableUnavailable):
    """Another node owns the table. cluster/routing.py passes the request on to it."""

    def __init__(self, owner: Node) -> None:
        super().__init__()
        self.owner = owner
