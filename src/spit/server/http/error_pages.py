"""Answering a request that was refused: with JSON for a program, and with a page for a person."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.server.errors import RequestError
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store.errors import StoreError

log = logging.getLogger(__name__)


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        refusal = RequestError(404, "not_found")
    except StoreError as error:
        if not request.app[SITE].database.outage:  # an outage is logged once, when it begins
            log.error("%s", error, extra={"event": "not_saved"})
        refusal = RequestError(503, "not_saved")
    except RequestError as error:
        refusal = error
    request.app[SITE].refusals[refusal.code] += 1
    if request.path.startswith(("/static/", "/api/", "/ws", "/peer/")):
        return web.json_response(
            {"code": refusal.code, "detail": refusal.detail}, status=refusal.status
        )
    return render(request, "refusal.html", refusal.status, code=refusal.code)
