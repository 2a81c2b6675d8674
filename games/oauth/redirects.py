"""Validating and matching apps' redirect URIs. RFC 8252 has the rules for native apps."""

import re
from urllib.parse import urlsplit

from django.utils.translation import gettext

from games.errors import Invalid

MAX_URIS, MAX_URI_LENGTH = 10, 500

_URI = re.compile(r"[A-Za-z0-9._~:/?\[\]@!$&'()+,;=%-]+")
_LOOPBACK = re.compile(r"(http://(?:127\.0\.0\.1|\[::1\]|localhost))(?::[0-9]{1,5})?([/?].*)?")
_OWN_SCHEME = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+:/.*")


def clean_redirect_uris(given: list[str]) -> list[str]:
    uris = list(dict.fromkeys(filter(None, map(str.strip, given))))
    if not 1 <= len(uris) <= MAX_URIS:
        raise Invalid(
            {
                "redirect_uris": [
                    gettext("Give 1 to %(limit)s addresses to return to.") % {"limit": MAX_URIS}
                ]
            }
        )
    if faults := [
        fault % {"address": ascii(uri[:80]), "limit": MAX_URI_LENGTH}
        for uri in uris
        if (fault := _fault_in(uri))
    ]:
        raise Invalid({"redirect_uris": faults})
    return uris


def is_registered(uri: str, registered: list[str]) -> bool:
    """Return whether a URI exactly matches a registered one, ignoring a loopback URI's port."""
    is_well_formed = _fault_in(uri) is None
    return is_well_formed and _without_loopback_port(uri) in map(_without_loopback_port, registered)


def destination_of(uri: str) -> str:
    """Describe a redirect URI for the consent page: its host, or "an app on this device"."""
    is_a_site = uri.startswith("https://")
    return urlsplit(uri).netloc if is_a_site else gettext("an app on this device")


def _without_loopback_port(uri: str) -> str:
    parts = _LOOPBACK.fullmatch(uri)
    return parts[1] + (parts[2] or "") if parts else uri


def _fault_in(uri: str) -> str | None:
    if len(uri) > MAX_URI_LENGTH:
        return gettext("%(address)s is over %(limit)s characters long.")
    if not _URI.fullmatch(uri):
        return gettext("%(address)s must be one exact address, in ASCII, with no space, * or #.")
    try:
        parts = urlsplit(uri)
        has_plain_host = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        has_plain_host = False
    is_web = uri.startswith("https://") or _LOOPBACK.fullmatch(uri)
    if (is_web and has_plain_host) or _OWN_SCHEME.fullmatch(uri):
        return None
    return gettext(
        "%(address)s must be like https://example.org/back, http://127.0.0.1/back or "
        "org.example.app:/back."
    )
