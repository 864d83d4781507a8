"""Finding this machine's address on its network, without sending anything."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from spit.server.config import StartError

_VIRTUAL = re.compile(r"(?i)^(docker|br-|bridge|veth|virbr|vmnet|vbox)|virtualbox|vmware|hyper-v")
_TUNNEL = re.compile(r"(?i)^(u?tun|wg)|tailscale|wireguard|vpn")
_ANYWHERE_ELSE = ("192.0.2.1", 9)


def lan_host() -> str:
    adapters = ifaddr.get_adapters()
    found = ((a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str))
    return best_host(found, _on_the_default_route())


def _on_the_default_route() -> str | None:
    """Connecting a UDP socket only looks the route up."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE_ELSE)
        return str(probe.getsockname()[0])
    return None


def best_host(found: Iterable[tuple[str, str]], default: str | None = None) -> str:
    """Picks among adapters' names and addresses: the default route's, unless that is a tunnel.

    A hotspot with no internet has no such route. A real adapter in a home router's range wins then.
    """
    ranked = sorted(
        (
            ip != default or bool(_TUNNEL.search(name)),
            bool(_VIRTUAL.search(name) or _TUNNEL.search(name)),
            not ip_address(ip).is_private,
            not ip.startswith("192.168."),
            ip,
        )
        for name, ip in found
        if not ip_address(ip).is_loopback and not ip_address(ip).is_link_local
    )
    if not ranked:
        raise StartError("this machine is on no network. Connect it to the Wi-Fi, and try again.")
    return ranked[0][-1]


def node_address(given: str | None, listening: tuple[str, int]) -> str:
    """This node's address as an IP address and a port, because nginx looks up no names."""
    host, port = listening
    if given:
        try:
            parts = urlsplit(f"//{given}")
            port = parts.port or port
            host = str(socket.getaddrinfo(parts.hostname or "?", port)[0][4][0])
        except (ValueError, OSError):
            raise StartError(
                f"the node address {given!r} is not a known host, with or without a port"
            ) from None
    elif ip_address(host).is_unspecified:
        host = lan_host()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
