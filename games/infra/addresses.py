"""The client's IP address, for rate limits, and the site's own origin, for links."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.http import HttpRequest

# The client's address during a request, for rate limits that are checked outside its view.
current_address: ContextVar[str | None] = ContextVar("current_address", default=None)


@contextmanager
def serving_address(address: str) -> Iterator[None]:
    token = current_address.set(address)
    try:
        yield
    finally:
        current_address.reset(token)


def site_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    return _counted_address(str(request.META.get("REMOTE_ADDR", "")))


def scope_address(scope: Mapping[str, Any]) -> str:
    host, _ = scope.get("client") or ("", 0)
    return _counted_address(host)


def _counted_address(text: str) -> str:
    """Normalise an address for rate limits. IPv6 is counted by /64, which one household gets."""
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
