"""Forgiving readers for environment variables. An empty variable counts as unset.

django-environ's readers are not used: they drop a value that begins with `$` and names no other
variable, keep the spaces in a list, and take any unknown word for false.
"""

import os
import re
import unicodedata
from collections.abc import Collection
from ipaddress import ip_network
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_ON, _OFF = ("on", "true", "yes", "y", "ok", "1"), ("off", "false", "no", "n", "0")


def secret(name: str) -> str:
    """Return an environment variable's value, untrimmed.

    If the value is `$OTHER` and the variable OTHER is set, return the value of OTHER instead.
    """
    value = os.environ.get(name, "")
    return os.environ.get(value.lstrip("$"), value) if value.startswith("$") else value


def text(name: str) -> str:
    """Return a variable's value without surrounding spaces or quotes.

    `docker run --env-file` leaves the quotes on.
    """
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", secret(name).strip()).strip()


def label(name: str, default: str, *, max_length: int) -> str:
    """Return a variable's value as one line of text to show to players."""
    if "\n" in text(name):
        raise ImproperlyConfigured(f"{name} must be one line. Is its closing quote missing?")
    value = unicodedata.normalize("NFC", " ".join(text(name).split())) or default
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise ImproperlyConfigured(f"{name} must be plain text in UTF-8, not {value!a}.")
    if len(value) > max_length:
        raise ImproperlyConfigured(
            f"{name} must be at most {max_length} characters, and has {len(value)}."
        )
    return value


def choice(name: str, default: str, choices: Collection[str]) -> str:
    if (value := text(name).lower() or default) not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def flag(name: str, default: bool) -> bool:
    return choice(name, "on" if default else "off", _ON + _OFF) in _ON


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"\+?[0-9]+([_,][0-9]{3})*", value):
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value.replace(",", ""))


def items(name: str) -> list[str]:
    return re.findall(r"""[^\s,;"']+""", text(name))


def host_names(name: str) -> list[str]:
    """Return a variable's list of hosts in the form that `ALLOWED_HOSTS` needs.

    Django compares bare ASCII names, so any scheme, port or path is dropped.
    """
    names = []
    for item in items(name):
        try:
            host = urlsplit(item if "//" in item else f"//{item}").hostname or ""
            host = "." * host.startswith(".") + host.strip(".").encode("idna").decode()
        except ValueError:
            host = ""
        if not host:
            raise ImproperlyConfigured(f"{name} must list host names, and {item!r} is none.")
        # Django writes "any subdomain" with a leading dot.
        names.append(f"[{host}]" if ":" in host else re.sub(r"^\*\.", ".", host))
    return names


def networks(name: str, default: list[str]) -> list[str]:
    """Return a variable's list of IP networks in CIDR notation, or `["*"]`.

    Each IPv4 network is also listed in its IPv4-mapped form, which a listener on `::` sees.
    """
    if (given := items(name) or default) == ["*"]:
        return given
    found = []
    for item in given:
        try:
            network = ip_network(re.sub(r"[\[\]]", "", item), strict=False)
        except ValueError:
            problem = f"{name} must list addresses or networks, and {item!r} is neither."
            raise ImproperlyConfigured(problem) from None
        found.append(str(network))
        if network.version == 4:
            found.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return found


def origin(name: str) -> str:
    """Return a variable's URL as browsers write it in an Origin header, or "" if it is unset."""
    if not (url := text(name).lower()):
        return ""
    try:
        return parse_origin(url)
    except ValueError:
        problem = f"{name} must be like https://race.example.org, not {url!r}."
        raise ImproperlyConfigured(problem) from None


def parse_origin(url: str) -> str:
    match = re.fullmatch(r"(https?)://(\[[0-9a-f:.]+\]|[\w.-]+)(:[0-9]{1,5})?/*", url.lower())
    if not match or int(match.groups(":0")[2][1:]) > 65535:
        raise ValueError(url)
    scheme, host, port = match.groups("")
    usual_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{host.encode('idna').decode()}{'' if port == usual_port else port}"
