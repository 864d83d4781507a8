"""Answering a request that was refused: with JSON for a program, and with a page for a person."""

import logging
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.errors import STATUSES, RequestError
from spit.jobs.process import WorkerFailed
from spit.language.catalogue import catalogue
from spit.language.languages import DEFAULT
from spit.rules.house import RulesError
from spit.server.http.answers import refuse, see_other
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store.errors import DamagedGame, StoreError, Unstorable

_FOR_PROGRAMS = ("/static/", "/api/", "/ws", "/peer/")
_PAGE_OF_FORM = {"/me": "/me", "/me/link": "/me", "/carry": "/carry"}
"""The forms that lead back to their own page with a refusal, and those pages."""
_TOLD_AT_THE_FORM = (
    "too_long",
    "is_label",
    "is_struck",
    "barred",
    "no_player",
    "no_such_link",
    "too_fast",
    "not_saved",
)
KEPT_FIELDS = web.RequestKey("kept_fields", dict[str, str])
"""What a route wants back in its form if it is refused. It goes in the address, so no secrets."""
IS_FOR_A_PROGRAM = web.RequestKey("is_for_a_program", bool)
"""Whether a refusal is sent as JSON."""

routes = web.RouteTableDef()
log = logging.getLogger(__name__)


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    request[IS_FOR_A_PROGRAM] = request.path.startswith(_FOR_PROGRAMS)
    try:
        return await handler(request)
    except web.HTTPNotFound:
        refusal = RequestError("not_found")
    except web.HTTPMethodNotAllowed:
        if request[IS_FOR_A_PROGRAM] or request.method != "GET":
            raise
        refusal = RequestError("not_found")  # someone has opened the address of a form
    except web.HTTPRequestEntityTooLarge:
        refusal = RequestError("too_large", "the request is too large")
    except ConnectionResetError:
        refusal = RequestError("malformed", "the request was cut off")
    except (web.RequestPayloadError, Unstorable):
        refusal = RequestError("malformed", "the request is not text in its stated encoding")
    except WorkerFailed as error:
        log.error("%s", error, extra={"event": "worker_failed"})
        refusal = RequestError("not_saved")
    except StoreError as error:
        if not request.app[SITE].database.outage:  # an outage is logged once, when it begins
            log.error("%s", error, extra={"event": "not_saved"})
        refusal = RequestError("not_saved")
    except DamagedGame as error:
        log.error("%s", error, extra={"event": "game_damaged"})
        refusal = RequestError("damaged")
    except RulesError as error:
        refusal = RequestError("bad_rules", str(error))
    except RequestError as error:
        refusal = error
    request.app[SITE].refusals[refusal.code] += 1
    if request[IS_FOR_A_PROGRAM]:
        return refuse(request, refusal)
    if request.method != "POST":
        return render(request, "refusal.html", refusal.status, code=refusal.code)
    if request.path in _PAGE_OF_FORM and refusal.code in _TOLD_AT_THE_FORM:
        query = {"refused": refusal.code} | request.get(KEPT_FIELDS, {})
        return see_other(f"{_PAGE_OF_FORM[request.path]}?{urlencode(query)}")
    return see_other(f"/refused/{refusal.status}/{refusal.code}")


def refusal_in(request: web.Request) -> tuple[int, str | None]:
    """The status for a form's page, and the code of the refusal that led back to it."""
    code = request.query.get("refused", "")
    return (STATUSES[code], code) if code in _TOLD_AT_THE_FORM else (200, None)


@routes.get("/refused/{status:4[0-9][0-9]|503}/{code}")
async def refused_form(request: web.Request) -> web.Response:
    """A form's refusal has an address of its own, so that reloading it sends nothing again."""
    status, code = int(request.match_info["status"]), request.match_info["code"]
    if f"refusal.{code}" not in catalogue(DEFAULT):
        raise web.HTTPNotFound
    return render(request, "refusal.html", status, code=code)
