"""Opening the listening socket, and finding the URLs at which the server can be reached."""

import re
import socket
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

import psutil

from . import environment

# Name prefixes of VPN, container and virtual machine adapters, which friends can seldom reach.
_TUNNELS = ("tailscale", "tun", "utun", "tap", "wg", "zt", "ppp", "ipsec")
_BRIDGES = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "lxc",
    "lxd",
    "podman",
    "cni",
    "vmnet",
    "vbox",
)
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
_ROUTES = Path("/proc/net/route")


class Reach(NamedTuple):
    """The URLs at which the server can be reached, and the `ALLOWED_HOSTS` entry they need."""

    own_url: str
    network_urls: list[str]  # for other machines, with the likeliest to work first
    allowed_host: str

    def settings(self) -> dict[str, str]:
        """Return the environment variables that give workers the allowed host and LAN URL.

        Return {} if the operator has set a public URL or allowed hosts.
        """
        if environment.text("DUCHESS_PUBLIC_URL") or environment.text("DUCHESS_ALLOWED_HOSTS"):
            return {}
        network_url = environment.text("DUCHESS_NETWORK_URL") or next(iter(self.network_urls), "")
        return {"DUCHESS_ALLOWED_HOSTS": self.allowed_host, "DUCHESS_NETWORK_URL": network_url}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)


def reach(listener: socket.socket, host: str) -> Reach:
    """Return the server's URLs and `ALLOWED_HOSTS` entry, given the socket that it listens on."""
    bound, port = listener.getsockname()[:2]
    address = ip_address(bound)
    if address.is_unspecified:
        urls = [f"http://{ip}:{port}" for ip in _network_addresses()]
        # Friends may know this machine by any name, or by a router's address.
        return Reach(f"http://127.0.0.1:{port}", urls, "*")
    name = f"[{host}]" if ":" in host else host
    return Reach(f"http://{name}:{port}", [], name if address.is_loopback else "*")


def _network_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest to be reachable first.

    In a container, return none, because its addresses are of no use outside it.
    """
    if any(mark.exists() for mark in _CONTAINER_MARKS):
        return []
    default = _default_route_adapter()

    def unlikeliness(name: str) -> tuple[bool, bool, bool, str]:
        return name.startswith(_TUNNELS), name != default, name.startswith(_BRIDGES), name

    up = [name for name, stats in psutil.net_if_stats().items() if stats.isup]
    addresses = [
        ip_address(entry.address)
        for name in sorted(up, key=unlikeliness)
        if name == default or not name.startswith(_BRIDGES)
        for entry in psutil.net_if_addrs().get(name, [])
        if entry.family == socket.AF_INET
    ]
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def _default_route_adapter() -> str | None:
    if sys.platform == "darwin":
        route = subprocess.run(
            ["/sbin/route", "-n", "get", "default"], capture_output=True, text=True
        )
        return next(iter(re.findall(r"interface: (\S+)", route.stdout)), None)
    rows = (
        [line.split() for line in _ROUTES.read_text().splitlines()[1:]] if _ROUTES.exists() else []
    )
    # The columns are the adapter, destination, gateway, flags, two counts, metric and mask.
    defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
    return min(defaults)[1] if defaults else None
