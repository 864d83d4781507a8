"""Taking problem reports, from people and from a page that failed to load."""

import logging
from contextlib import suppress
from urllib.parse import urlencode

from aiohttp import web

from spit import __version__
from spit.server import limits
from spit.server.http.answers import Done, answer
from spit.server.http.forms import an_id, read_form, read_json
from spit.server.http.guests import limited, player_of
from spit.server.http.holding import fetch, hold
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play import reporting
from spit.server.site import SITE
from spit.store.errors import StoreError
from spit.store.reports import MAX_WORDS_LENGTH, Report, store_report

routes = web.RouteTableDef()
log = logging.getLogger(__name__)

_STATUS = {"empty": 400, "too_long": 413, "too_many": 429, "not_saved": 503}


@routes.get("/report")
async def form(request: web.Request) -> web.Response:
    """The form, with the problem and the words of a refused report if the address names them."""
    query = request.query
    problem = query["problem"] if query.get("problem") in _STATUS else None
    return render(
        request,
        "report.html",
        _STATUS[problem] if problem else 200,
        sent="sent" in query,
        problem=problem,
        words=await fetch(request, "report", query.get("words", "")) or "",
        game=an_id(query.get("game")),
    )


@routes.post("/report")
async def from_a_player(request: web.Request) -> web.Response:
    words, game, problem = "", None, None
    try:
        fields = await read_form(request)
        words, game = fields.get("words", "").replace("\r\n", "\n"), an_id(fields.get("game"))
    except web.HTTPRequestEntityTooLarge:
        problem = "too_long"
    problem = problem or await _file(request, words.strip(), game, automatic=False)
    if problem is None:
        raise web.HTTPSeeOther("/report?sent")
    query = {"problem": problem, "words": await _hold_words(request, words), "game": game}
    raise web.HTTPSeeOther(f"/report?{urlencode({k: v for k, v in query.items() if v})}")


@routes.post("/api/reports")
@limited(limits.PLAYER_REPORTS)
async def of_an_opponent(request: web.Request) -> web.Response:
    complaint = await read_json(request, reporting.Complaint)
    await reporting.report(request.app[SITE], player_of(request), language_of(request), complaint)
    return answer(request, Done())


@routes.post("/report/failure")
async def from_a_failed_page(request: web.Request) -> web.Response:
    words = (await request.read()).decode(errors="replace")[:500]
    problem = await _file(request, words, None, automatic=True)
    return web.Response(status=_STATUS[problem] if problem else 204)


@routes.get("/report/no-script")
async def from_a_page_without_script(request: web.Request) -> web.Response:
    """Files a report for a page with script off, which asks for this as a picture."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin":
        await _file(request, "The table was opened with script turned off.", None, automatic=True)
    return web.Response(status=204)


async def _hold_words(request: web.Request, words: str) -> str | None:
    """Holds a refused report's words if it can, so that they need not be typed again."""
    site = request.app[SITE]
    if words.strip() and site.limiter.allows(limits.UPLOADS, request.remote):
        with suppress(StoreError):
            return await hold(request, "report", words.encode(errors="replace").decode())
    return None


async def _file(
    request: web.Request, words: str, game: str | None, *, automatic: bool
) -> str | None:
    """Files a report. Gives `None`, or the name of the problem that kept it out."""
    site = request.app[SITE]
    if not words:
        return "empty"
    if len(words) > MAX_WORDS_LENGTH:
        return "too_long"
    limit = limits.AUTOMATIC_REPORTS if automatic else limits.REPORTS
    if not site.limiter.allows(limit, request.remote):
        return "too_many"
    at = site.clock.date_time().isoformat(timespec="seconds")
    browser = request.headers.get("User-Agent", "")[:200].encode(errors="replace").decode()
    words = words.encode(errors="replace").decode()
    report = Report(at, __version__, language_of(request), words, automatic, game, browser)
    try:
        await site.database.write(store_report, report)
    except StoreError as error:
        log.error("A problem report could not be saved: %s", error, extra={"event": "not_saved"})
        return "not_saved"
    return None
