"""`spit serve`, and plain `spit`."""

from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import Any

import click

from spit.cli.settings import DEFAULT_PORT, LOOPBACK, chosen_port, data_folder, where_to_serve

_EVERYWHERE = "0.0.0.0"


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
    metrics_host: str,
    metrics_port: int | None,
    log_format: str,
    **settings: Any,
) -> None:
    from spit.server.app import make_app
    from spit.server.config import Config
    from spit.server.process.folder_lock import FolderInUse, locked
    from spit.server.process.logs import set_up_logging
    from spit.server.process.run import address_of, await_database, listen, listen_on_each, run

    port = chosen_port(port)
    set_up_logging(log_format)
    folder, held = data_folder(data), ExitStack()
    try:
        # Nodes keep nothing in the folder, so several may share one.
        note_address = None if settings["database_url"] else held.enter_context(locked(folder))
        if settings["database_url"]:
            await_database(folder, settings["database_url"])
        lan_host = _lan_host(host) if lan else None
        any_port = open_browser and port is None
        port = DEFAULT_PORT if port is None else port
        listeners = listen_on_each(_hosts(host, lan_host), port, or_any_port=any_port)
        address, port = address_of(listeners[0]), listeners[0].getsockname()[1]
        if note_address:
            note_address(address)
        lan_address = lan_host and f"http://{lan_host}:{port}/"
        metrics = None
        if metrics_port is not None:
            metrics = listen(metrics_host, metrics_port, flag="--metrics-port")
        if settings["database_url"]:
            from spit.server.process.lan import node_address

            listening = (lan_host or listeners[0].getsockname()[0], port)
            settings["node_address"] = node_address(settings["node_address"], listening)
        config = Config(folder, lan_address=lan_address, **settings)

        def announce() -> None:
            click.echo(f"Spit is at {address} (Ctrl-C stops it)")
            if lan_address:
                click.echo(f"On this network it is at {lan_address}\n{_qr_code(lan_address)}")
            if metrics:
                click.echo(f"Metrics are at {address_of(metrics)}metrics")
            if config.database_url:
                click.echo(f"Other nodes reach this one at {config.node_address}")
            if open_browser:
                open_in_browser(address)

        run(lambda: make_app(config), listeners, announce, metrics)
    except FolderInUse as error:
        if not (open_browser and error.holder):
            raise click.ClickException(str(error)) from None
        click.echo(str(error))
        open_in_browser(error.holder.address).join()
    finally:
        held.close()


def _lan_host(given: str) -> str:
    """This machine's address on the home network: the one given by `--host`, or else a guess."""
    from spit.server.process.lan import lan_host

    return lan_host() if given in (LOOPBACK, "localhost", _EVERYWHERE) else given


def _hosts(given: str, lan_host: str | None) -> list[str]:
    """Where to listen. `--lan` opens one network and loopback, unless `--host` opens them all."""
    if lan_host is None or given in (_EVERYWHERE, "::"):
        return [given]
    return [lan_host, LOOPBACK] if given == lan_host else [LOOPBACK, lan_host]


def _qr_code(address: str) -> str:
    import io

    import segno

    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


def open_in_browser(address: str) -> Thread:
    import webbrowser

    # This runs on a thread, because with a text browser the call lasts until the browser quits.
    opening = Thread(target=webbrowser.open, args=(address,), daemon=True)
    opening.start()
    return opening
