"""Answering a request that was refused: with JSON for a program, and with a page for a person."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.errors import RequestError
from spit.jobs.process import WorkerFailed
from spit.language.catalogue import catalogue
from spit.language.languages import DEFAULT
from spit.rules.house import RulesError
from spit.server.http.answers import refuse
from spit.server.http.refused_forms import back_to_form, leads_back
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store.errors import DamagedGame, StoreError, Unstorable

_FOR_PROGRAMS = ("/static/", "/api/", "/ws", "/peer/")

routes = web.RouteTableDef()
log = logging.getLogger(__name__)


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    is_for_a_program = request.path.startswith(_FOR_PROGRAMS)
    try:
        return await handler(request)
    except web.HTTPNotFound:
        refusal = RequestError("not_found")
    except web.HTTPMethodNotAllowed:
        if is_for_a_program or request.method != "GET":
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
    if is_for_a_program:
        return refuse(request, refusal)
    if leads_back(request, refusal.code):
        return back_to_form(request, refusal.code)
    if request.method == "POST":
        raise web.HTTPSeeOther(f"/refused/{refusal.status}/{refusal.code}")
    return render(request, "refusal.html", refusal.status, code=refusal.code)


@routes.get("/refused/{status:4[0-9][0-9]|503}/{code}")
async def refused_form(request: web.Request) -> web.Response:
    """A form's refusal has an address of its own, so that reloading it sends nothing again."""
    status, code = int(request.match_info["status"]), request.match_info["code"]
    if f"refusal.{code}" not in catalogue(DEFAULT):
        raise web.HTTPNotFound
    return render(request, "refusal.html", status, code=code)
