"""Turning a template into a page in the visitor's language."""

from functools import cache, partial

import jinja2
import msgspec
from aiohttp import web

from spit import __version__
from spit.language.catalogue import LANGUAGES, catalogue, clock_time, say, written, written_date
from spit.rules.house import rules_named
from spit.server.http import cookies
from spit.server.http.assets import WEB, accepts_gzip, assets
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.site import SITE
from spit.table.messages import rules_data


def render(
    request: web.Request, template: str, status: int = 200, **values: object
) -> web.Response:
    site, language = request.app[SITE], language_of(request)
    page = (
        _templates()
        .get_template(template)
        .render(
            language=language,
            say=partial(say, language),
            written=partial(written, language),
            messages_for=partial(_messages_for, language),
            in_language=lambda code: "?" + request.rel_url.update_query(lang=code).raw_query_string,
            config=site.config,
            game_in_progress=guest_of(request).game_in_progress,
            me=guest_of(request).player,
            written_date=partial(written_date, language),
            **values,
        )
    )
    response = web.Response(text=page, status=status, content_type="text/html")
    response.headers["Content-Language"] = language
    if accepts_gzip(request):
        response.enable_compression(web.ContentCoding.gzip)
    if request.query.get("lang") == language:
        cookies.set_cookie(request, response, cookies.LANGUAGE, language)
    return response


def _messages_for(language: str, *groups: str) -> dict[str, object]:
    """The part of the catalogue that a page's scripts need."""
    return {key: text for key, text in catalogue(language).items() if key.split(".")[0] in groups}


def _resolved_rules(name: str) -> object:
    """The rules of this name, in the form in which a welcome gives them to the page."""
    return msgspec.to_builtins(rules_data(rules_named(name)))


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals.update(
        assets=assets(),
        languages=LANGUAGES,
        version=__version__,
        clock_time=clock_time,
        resolved_rules=_resolved_rules,
    )
    return environment
