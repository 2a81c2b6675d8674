"""Listening, and working out who can reach the server at which address."""

import socket
from collections.abc import Mapping
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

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
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda a: a.nice_name.startswith(_VIRTUAL_ADAPTERS)
    )
    addresses = [ip_address(str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
