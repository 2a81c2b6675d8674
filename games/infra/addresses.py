"""Where a request came from, and the address at which it reached the site."""

from contextvars import ContextVar
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest

# Set while a request is served, for the limits that are checked far from its view.
current_address: ContextVar[str | None] = ContextVar("current_address", default=None)


def site_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    return counted_address(str(request.META.get("REMOTE_ADDR", "")))


def counted_address(text: str) -> str:
    """Return whom to count a request against. One household has a whole IPv6 /64."""
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
