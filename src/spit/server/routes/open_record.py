"""Opening a record from a file. It is held a while, so that its replay has an address."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from spit.errors import RequestError
from spit.jobs.showing import opened
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.records.causes import Phrase
from spit.records.logged import Logged, logged
from spit.records.record import MAX_BYTES, MAX_FORM_BYTES, Record
from spit.server import limits
from spit.server.http.forms import read_form_with_files
from spit.server.http.guests import limited
from spit.server.http.holding import fetch, fetch_json, hold, hold_json
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.routes.replays import replay_page
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get("/replay")
async def offer_to_open(request: web.Request) -> web.Response:
    """The form, with what was wrong with the last file if the address names that."""
    language = language_of(request)
    if "too-large" in request.query:
        return _form(request, 413, cause=say(language, "record.too_large"))
    if broken := await fetch(request, "broken record", request.query.get("broken", "")):
        return _form(request, 400, name=broken["name"], cause=broken["cause"][language])
    return _form(request, 200)


@routes.post("/replay")
@limited(limits.UPLOADS, MAX_FORM_BYTES)
async def open_file(request: web.Request) -> web.Response:
    site = request.app[SITE]
    try:
        form = await read_form_with_files(request.clone(client_max_size=MAX_FORM_BYTES))
    except web.HTTPRequestEntityTooLarge:
        raise web.HTTPSeeOther("/replay?too-large") from None
    file = form.get("file")
    if not isinstance(file, web.FileField):
        raise RequestError("malformed")
    async with site.workers.reserve(request.remote) as reservation:
        record = await reservation.run(
            opened, await asyncio.to_thread(file.file.read, MAX_BYTES + 1)
        )
    if isinstance(record, Phrase):
        name = file.filename[:100].encode(errors="replace").decode()
        cause = {language: record.in_words(language) for language in LANGUAGES}
        id = await hold(request, "broken record", {"name": name, "cause": cause})
        raise web.HTTPSeeOther(f"/replay?broken={id}")
    id = await hold_json(request, "record", record)
    raise web.HTTPSeeOther(f"/replay/{id}?seat={int(form.get('seat') == '1')}")


@routes.get("/replay/{id}")
async def opened_replay(request: web.Request) -> web.Response:
    async with request.app[SITE].workers.reserve(request.remote) as reservation:
        record = await fetch_json(request, "record", request.match_info["id"])
        if record is None:
            return _form(request, 404, is_gone=True)
        return await replay_page(request, reservation, Logged(record.decode()))


def page_of_file(record: Record) -> Handler:
    """The replay of one record, which `spit replay --watch` adds to a site of its own."""
    log = logged(record)

    async def page(request: web.Request) -> web.Response:
        async with request.app[SITE].workers.reserve(request.remote) as reservation:
            return await replay_page(request, reservation, log)

    return page


def _form(request: web.Request, status: int, **values: object) -> web.Response:
    shown = {"name": None, "cause": None, "is_gone": False} | values
    return render(request, "open-record.html", status, **shown)
