"""Answering a refused form with a redirect to its page, which can then be reloaded."""

from urllib.parse import urlencode

from aiohttp import web

_PAGE_OF_FORM = {"/me": "/me", "/me/link": "/me", "/carry": "/carry"}
"""Where each form is sent, and the page that it is on."""
KEPT_FIELDS = web.RequestKey("kept_fields", dict[str, str])
"""What a route wants back in the form if it is refused. It goes in the address, so no secrets."""

_STATUS = {
    "too_long": 400,
    "is_label": 400,
    "barred": 403,
    "no_player": 404,
    "no_such_link": 404,
    "too_fast": 429,
    "not_saved": 503,
}


def leads_back(request: web.Request, code: str) -> bool:
    """Whether this is such a form, with a refusal that its page can explain."""
    return request.method == "POST" and request.path in _PAGE_OF_FORM and code in _STATUS


def back_to_form(request: web.Request, code: str) -> web.Response:
    query = {"refused": code} | request.get(KEPT_FIELDS, {})
    address = f"{_PAGE_OF_FORM[request.path]}?{urlencode(query)}"
    return see_other(address)


def refusal_in(request: web.Request) -> tuple[int, str | None]:
    """The status for a form's page, and the code of the refusal that led back to it."""
    code = request.query.get("refused", "")
    return (_STATUS[code], code) if code in _STATUS else (200, None)
