"""Taking problem reports, from people and from a page that failed to load."""

import asyncio
import logging
import re

from aiohttp import web

from spit import __version__
from spit.server.http.forms import read_form
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store.errors import StoreError
from spit.store.reports import MAX_WORDS_LENGTH, Report, ReportsFull, file_report, store_report

routes = web.RouteTableDef()
log = logging.getLogger(__name__)

_STATUS = {"empty": 400, "too_long": 413, "too_many": 429, "not_saved": 503}


@routes.get("/report")
async def form(request: web.Request) -> web.Response:
    sent = "sent" in request.query
    return render(
        request,
        "report.html",
        sent=sent,
        problem=None,
        words="",
        game=_game(request.query.get("game")),
    )


@routes.post("/report")
async def from_a_player(request: web.Request) -> web.Response:
    words, game, problem = "", None, None
    try:
        fields = await read_form(request)
        words, game = fields.get("words", "").replace("\r\n", "\n"), _game(fields.get("game"))
    except web.HTTPRequestEntityTooLarge:
        problem = "too_long"
    problem = problem or await _file(request, words.strip(), game, automatic=False)
    if problem is None:
        raise web.HTTPSeeOther("/report?sent")
    status = _STATUS[problem]
    return render(
        request, "report.html", status, sent=False, problem=problem, words=words, game=game
    )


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


def _game(value: object) -> str | None:
    """A game's id from a query or form, or `None` if it does not look like one."""
    return (
        value if isinstance(value, str) and re.fullmatch(r"[\w-]{1,32}", value, re.ASCII) else None
    )


async def _file(
    request: web.Request, words: str, game: str | None, *, automatic: bool
) -> str | None:
    """Files a report. Gives `None`, or the name of the problem that kept it out."""
    site = request.app[SITE]
    if not words:
        return "empty"
    if len(words) > MAX_WORDS_LENGTH:
        return "too_long"
    limit = site.automatic_reports if automatic else site.reports
    if not limit.allows(request.remote, site.clock.now()):
        return "too_many"
    at = site.clock.date_time().isoformat(timespec="seconds")
    browser = request.headers.get("User-Agent", "")[:200].encode(errors="replace").decode()
    words = words.encode(errors="replace").decode()
    report = Report(at, __version__, language_of(request), words, automatic, game, browser)
    try:
        if site.database.is_shared:
            await site.database.write(store_report, report)
        else:
            await asyncio.to_thread(file_report, site.config.data, report)
    except (OSError, ReportsFull, StoreError) as error:
        log.error("a problem report could not be saved: %r", error, extra={"event": "not_saved"})
        return "not_saved"
    return None
