"""Listening, and working out who can reach the server at which address."""

import socket
from collections.abc import Mapping
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from django.core.exceptions import ImproperlyConfigured

# Bridges of containers and virtual machines: a friend is seldom on one.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vEthernet", "tun", "utun")


class Reach(NamedTuple):
    own_url: str
    network_urls: list[str]  # likeliest first
    allowed_host: str

    def environment(self, current: Mapping[str, str]) -> dict[str, str]:
        """Settings for the workers, unless the operator has said what the site is called."""
        if current.get("DUCHESS_PUBLIC_URL") or current.get("DUCHESS_ALLOWED_HOSTS"):
            return {}
        network_url = current.get("DUCHESS_NETWORK_URL", next(iter(self.network_urls), ""))
        return {"DUCHESS_ALLOWED_HOSTS": self.allowed_host, "DUCHESS_NETWORK_URL": network_url}


def public_origin(url: str) -> str:
    """The site's address as browsers write it in an Origin header."""
    if not url.strip():
        return ""
    scheme, host, path, *_ = urlsplit(url.strip().lower())
    if scheme not in ("http", "https") or not host or path.strip("/"):
        raise ImproperlyConfigured("DUCHESS_PUBLIC_URL must be like https://race.example.org.")
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)


def reach(listener: socket.socket, host: str) -> Reach:
    bound, port = listener.getsockname()[:2]
    address = ip_address(bound)
    if address.is_unspecified:
        urls = [f"http://{ip}:{port}" for ip in _network_addresses()]
        # Friends may know this machine by any name, or by a router's address.
        return Reach(f"http://127.0.0.1:{port}", urls, "*")
    name = f"[{host}]" if ":" in host else host
    return Reach(f"http://{name}:{port}", [], name if address.is_loopback else "*")


def _network_addresses() -> list[str]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        ip_address(entry.address)
        for name in sorted(up, key=lambda name: (name.startswith(_VIRTUAL_ADAPTERS), name))
        for entry in psutil.net_if_addrs().get(name, [])
        if entry.family == socket.AF_INET
    ]
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
