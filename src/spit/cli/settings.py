"""The host's settings. Each is a flag, and a variable of the same name."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7748  # S-P-I-T on a phone's keypad

_PORT = click.IntRange(0, 65535)
_DAYS = click.IntRange(2, 36_500)  # a daily streak needs yesterday's game


def require_text(_: click.Context, __: click.Parameter, typed: object) -> object:
    """Checks an argument that is stored or shown. A shell can pass any bytes."""
    if isinstance(typed, str) and any("\ud800" <= each <= "\udfff" for each in typed):
        raise click.BadParameter("it is not UTF-8 text")
    return typed


def _setting(name: str, help: str, **options: Any) -> Callable[[F], F]:
    variable = f"SPIT_{name.upper().replace('-', '_')}"
    options["callback"] = require_text
    return click.option(
        f"--{name}", envvar=variable, show_envvar=True, show_default=True, help=help, **options
    )


def where_it_is_kept(command: F) -> F:
    data = _setting(
        "data",
        "Where to keep what is stored, if not in your user data folder.",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
    )
    url = _setting("database-url", "Keep it in this PostgreSQL database instead.", metavar="URL")
    return data(url(command))


def data_folder(given: Path | None) -> Path:
    from platformdirs import user_data_path

    return given or user_data_path("spit", appauthor=False)


def chosen_port(given: int | None) -> int | None:
    """Spit's own setting, or else the variable by which hosting platforms name a port."""
    if given is not None or not os.environ.get("PORT"):
        return given
    try:
        return _PORT(os.environ["PORT"])
    except click.BadParameter as error:
        raise click.BadParameter(error.message, param_hint="the variable PORT") from None


def where_it_is_reached(command: F) -> F:
    port = _setting("port", f"The server's, if it is not {DEFAULT_PORT}.", type=_PORT)
    return _setting("public-url", "The site's address.", metavar="URL")(port(command))


def where_to_serve(command: F) -> F:
    options: tuple[Callable[[F], F], ...] = (
        _setting("host", "The address to listen on.", default=LOOPBACK),
        _setting("port", f"If not given, $PORT or {DEFAULT_PORT}. 0 picks a free one.", type=_PORT),
        click.option(
            "--lan", is_flag=True, help="Serve the home network too, and print a QR code."
        ),
        where_it_is_kept,
        _setting(
            "contact", "An e-mail or web address at which players can reach you.", metavar="ADDRESS"
        ),
        _setting(
            "max-tables",
            "Turn new games away beyond this many.",
            type=click.IntRange(1),
            default=700,
        ),
        _setting("open-names", "Show typed names to strangers too, as in a club.", is_flag=True),
        _setting("public-url", "The address in the links that players share.", metavar="URL"),
        _setting(
            "trusted-proxies",
            "Believe X-Forwarded-For from these addresses or networks, or from cloudflare.",
            default="",
            metavar="LIST",
        ),
        _setting("valkey-url", "The Valkey or Redis that the nodes share.", metavar="URL"),
        _setting("node-address", "Where other nodes reach this one.", metavar="HOST[:PORT]"),
        _setting("metrics-port", "Serve Prometheus metrics on this port.", type=_PORT),
        _setting("metrics-host", "The address to serve them on.", default=LOOPBACK),
        _setting("log-format", "Of the log.", type=click.Choice(["text", "json"]), default="text"),
        _setting("keep-guests-days", "Delete guests who have not played for so long.", type=_DAYS),
        _setting("keep-games-days", "Delete games that are older.", type=_DAYS),
    )
    for option in reversed(options):
        command = option(command)
    return command
