"""`spit serve`, and plain `spit`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7748  # S-P-I-T on a phone's keypad

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SPIT_DATA",
    metavar="DIR",
    help="Where to keep what is stored.  [default: your user data folder]",
)


def data_folder(given: Path | None) -> Path:
    from platformdirs import user_data_path

    return given or user_data_path("spit", appauthor=False)


def where_to_serve(command: F) -> F:
    options = (
        click.option("--host", default=LOOPBACK, show_default=True, envvar="SPIT_HOST"),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            envvar="SPIT_PORT",
            help=f"0 picks a free one.  [default: {DEFAULT_PORT}]",
        ),
        click.option(
            "--lan", is_flag=True, help="Serve the home network too, and print a QR code."
        ),
        data_option,
        click.option(
            "--contact",
            envvar="SPIT_CONTACT",
            metavar="ADDRESS",
            help="An e-mail or web address at which players can reach you.",
        ),
        click.option(
            "--max-tables",
            type=click.IntRange(1),
            default=2000,
            show_default=True,
            envvar="SPIT_MAX_TABLES",
            help="Turn new games away beyond this many.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@where_to_serve
def serve(**options: Any) -> None:
    """Serve the game until stopped."""
    start_server(open_browser=False, **options)


def start_server(
    *,
    open_browser: bool,
    host: str,
    lan: bool,
    port: int | None,
    data: Path | None,
    **settings: Any,
) -> None:
    from spit.server.config import Config, StartError
    from spit.server.run import address_of, listen, run

    try:
        lan_host = _lan_host(host) if lan else None
        host = "0.0.0.0" if lan_host and lan_host != host else host
        any_port = open_browser and port is None
        listener = listen(host, DEFAULT_PORT if port is None else port, or_any_port=any_port)
        address = address_of(listener)
        lan_address = lan_host and f"http://{lan_host}:{listener.getsockname()[1]}/"
        config = Config(data_folder(data), lan_address=lan_address, **settings)

        def announce() -> None:
            click.echo(f"Spit is at {address} (Ctrl-C stops it)")
            if lan_address:
                click.echo(f"On this network it is at {lan_address}\n{_qr_code(lan_address)}")
            if open_browser:
                _open_browser(address)

        run(config, listener, announce)
    except StartError as error:
        raise click.ClickException(str(error)) from None


def _lan_host(given: str) -> str:
    """`--host` names the address to use, where the machine has several."""
    from spit.server.lan import lan_host

    return lan_host() if given in (LOOPBACK, "0.0.0.0") else given


def _qr_code(address: str) -> str:
    import io

    import segno

    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


def _open_browser(address: str) -> None:
    import threading
    import webbrowser

    # A text browser keeps the call until it quits, and the server has to answer meanwhile.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
