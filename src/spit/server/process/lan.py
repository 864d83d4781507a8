"""Finding this machine's address on its network, without sending anything."""

import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from spit.server.config import StartError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_host() -> str:
    adapters = ifaddr.get_adapters()
    return best_host(
        (a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)
    )


def best_host(found: Iterable[tuple[str, str]]) -> str:
    """Picks among adapters' names and addresses: a real adapter, in a home router's range."""
    ranked = sorted(
        (
            name.lower().startswith(_VIRTUAL),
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
