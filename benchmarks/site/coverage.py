"""Which routes and commands have been left out, by the lists of the app and of `spit` itself."""

import tempfile
from pathlib import Path

import click
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from benchmarks.site.visits import EXCUSED
from spit import cli
from spit.pages.addresses import split_address
from spit.server.app import make_app
from spit.server.cluster import routing, seekers
from spit.server.config import Config
from spit.server.process.metrics import metrics_app


async def not_timed(asked):
    """`asked` has pairs such as ("GET", "/games/abc") and ("spit", "players list")."""
    with tempfile.TemporaryDirectory() as folder:
        app = await make_app(Config(Path(folder)))
        app.add_routes([*routing.routes, *seekers.routes])
        await (runner := web.AppRunner(app)).setup()
        await runner.cleanup()
    names, timed = set(_commands(cli.main, "spit")), set()
    for router in (app.router, metrics_app(app).router):
        names |= {_name_of(route) for route in router.routes() if route.method != "HEAD"}
        for method, path in asked:
            if method == "spit":
                timed.add(f"spit {path}")
            elif (found := await router.resolve(make_mocked_request(method, path))).route.resource:
                timed.add(_name_of(found.route))
    return sorted(names - timed - EXCUSED.keys())


def _name_of(route):
    """A page under a language's prefix is the same route."""
    return f"{route.method} {split_address(route.resource.canonical)[1]}"


def _commands(command, name):
    is_group = isinstance(command, click.Group)
    if not is_group or command.invoke_without_command:
        yield name
    for word, each in command.commands.items() if is_group else ():
        yield from _commands(each, f"{name} {word}")
