"""Where a request came from, and the address at which it reached the site."""

from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest


def site_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def client_address(request: HttpRequest) -> str:
    """Whom to count a request against. One household has a whole IPv6 /64."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
