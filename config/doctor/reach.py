"""Checks that reach the site as a player's browser does, through its proxy."""

import http.client
import json
import socket
import ssl
import time
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from .findings import Problem

_TIMEOUT_S = 20  # Caddy holds a request for up to 15 s while the server is down.
_MAX_BODY = 1 << 20
_DAY_S = 86_400
_CERTIFICATE_ADVICE = (
    "Caddy gets and renews one by itself if the name points at this machine and ports 80 and 443 "
    "are open to the internet. Its log says why it could not."
)
_LOCAL_CERTIFICATE_ADVICE = "Caddy signs this one itself. To trust it here, run `sudo caddy trust`."


class Answer(NamedTuple):
    status: int
    location: str
    text: str


def check_connection(url: str) -> str:
    host, port = _host_and_port(url)
    try:
        with socket.create_connection((host, port), _TIMEOUT_S) as line:
            return f"{host} answers on port {port}, at {line.getpeername()[0]}."
    except socket.gaierror:
        raise Problem(
            f"The name {host} leads nowhere. Check its spelling, and give it a DNS record (A, and "
            "AAAA for IPv6) with this server's address. A new record can take an hour to be seen."
        ) from None
    except OSError as error:
        program = "Caddy or your own proxy" if url.startswith("https:") else "`duchess serve`"
        raise Problem(
            f"Nothing answers at {host} on port {port} ({error.strerror or error}). Start {program}"
            ", open that port in the firewall, and check that the name points at this server."
        ) from None


def check_certificate(url: str) -> str:
    host, port = _host_and_port(url)
    try:
        with (
            socket.create_connection((host, port), _TIMEOUT_S) as line,
            ssl.create_default_context().wrap_socket(line, server_hostname=host) as secured,
        ):
            certificate = cast(dict[str, str], secured.getpeercert())
    except ssl.SSLCertVerificationError as error:
        cause = f"Browsers will refuse its certificate ({error.verify_message.rstrip('.')})."
        advice = _LOCAL_CERTIFICATE_ADVICE if host == "localhost" else _CERTIFICATE_ADVICE
        raise Problem(f"{cause} {advice}") from None
    except OSError:
        raise Problem(f"It offers no certificate for {host}. {_CERTIFICATE_ADVICE}") from None
    began, ends = (ssl.cert_time_to_seconds(certificate[key]) for key in ("notBefore", "notAfter"))
    left_s = ends - time.time()
    left = f"{left_s / _DAY_S:.0f} days" if left_s > 2 * _DAY_S else f"{left_s / 3600:.0f} hours"
    if left_s < min((ends - began) / 6, 14 * _DAY_S):  # It is renewed with a third left.
        raise Problem(f"Its certificate expires in {left}, and is overdue. {_CERTIFICATE_ADVICE}")
    return f"Its certificate is trusted, and lasts {left} more."


def read_keys(url: str) -> list[dict[str, Any]]:
    """Return the public keys of the site at this address, if it is one that players can use."""
    answer = _get(url, "/api/v1/keys")
    if "DUCHESS_TRUSTED_PROXIES" in answer.text:
        raise Problem(answer.text)
    if "DUCHESS_ALLOWED_HOSTS" in answer.text:
        raise Problem(f"It does not know this name. Set DUCHESS_PUBLIC_URL={url}, and restart it.")
    if answer.location == f"{url}/api/v1/keys":
        raise Problem("It redirects for ever. Have the proxy send the header X-Forwarded-Proto.")
    if answer.location:
        raise Problem(
            f"It redirects to {answer.location.removesuffix('/api/v1/keys')}. Check that address "
            "instead, or correct DUCHESS_PUBLIC_URL."
        )
    if answer.status == 503 or _get(url, "/healthz").status == 503:
        raise Problem(
            "It cannot use its database, so nobody can play. Check that the database is running "
            "and that its disk has room. If its files were moved, restart the server. Its log "
            "has the error."
        )
    if answer.status in (502, 504):
        raise Problem(
            f"The proxy cannot reach the server (error {answer.status}). Start the server, or read "
            "in its log why it stopped: under systemd, `sudo systemctl start duchess` and `sudo "
            "journalctl -u duchess`. A first start or an upgrade can take some minutes."
        )
    try:
        return list(json.loads(answer.text)["keys"])
    except (ValueError, KeyError, TypeError):
        raise Problem(
            f"Something other than Duchess Race answers (status {answer.status}). Check that the "
            "name points at this server, and that the proxy passes every path to the server's port."
        ) from None


def is_by_invitation(url: str) -> bool:
    return _get(url, "/api/v1/races").status == 401


def measure_clock_by_socket(url: str) -> float:
    """Exchange a message on a websocket, and return how many seconds the site's clock is ahead."""
    address = f"ws{url.removeprefix('http')}/ws/v1/events"
    try:
        with connect(address, origin=Origin(url), proxy=None, open_timeout=_TIMEOUT_S) as line:
            sent_at = time.time()
            line.send(json.dumps({"type": "ping"}))
            answer = json.loads(line.recv(_TIMEOUT_S))
            halfway = (sent_at + time.time()) / 2
    except (OSError, WebSocketException) as error:
        cause = (
            f"status {error.response.status_code}" if isinstance(error, InvalidStatus) else error
        )
        raise Problem(
            f"None gets through ({cause}), so pages load but nobody can race. Have the proxy use "
            "HTTP/1.1, and pass on the headers Upgrade, Connection and Host."
        ) from None
    if answer["type"] != "pong":
        raise Problem(f"The site refused one: {answer.get('detail')}")
    return datetime.fromisoformat(answer["server_time"]).timestamp() - halfway


def _host_and_port(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return str(parts.hostname), parts.port or (443 if parts.scheme == "https" else 80)


def _get(url: str, path: str) -> Answer:
    """Make a request, and follow no redirect."""
    kind = http.client.HTTPSConnection if url.startswith("https:") else http.client.HTTPConnection
    try:
        with closing(kind(*_host_and_port(url), timeout=_TIMEOUT_S)) as line:
            line.request("GET", path)
            response = line.getresponse()
            text = response.read(_MAX_BODY).decode(errors="replace")
    except (OSError, http.client.HTTPException) as error:
        raise Problem(
            f"It gives no answer ({error!r}). Check the address, and read the proxy's log and the "
            "server's."
        ) from None
    return Answer(response.status, response.getheader("Location", ""), text)
