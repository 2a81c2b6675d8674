"""The order of the checks. Each is made only if those that it depends on have passed."""

from collections.abc import Callable, Generator, Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.invitations.startup import check_sign_up

from . import machine, reach
from .findings import Finding, Problem, Verdict

_MAX_CLOCK_GAP_S = 5
_SET_THE_CLOCK = "On Debian, `apt-get install systemd-timesyncd` keeps it right."

Keys = list[dict[str, Any]]


def examine(url: str) -> Iterator[Finding]:
    served_keys, clock_gap_s = yield from _as_a_player(url)
    try:
        stored_keys = machine.stored_keys()
    except Problem as problem:
        yield Finding(Verdict.PROBLEM, "Database", str(problem))
        return
    is_ours = bool(stored_keys) and (not served_keys or served_keys[0] in stored_keys)
    yield from _clock(clock_gap_s, is_ours)
    if served_keys:
        yield _run("Sign-up", lambda: _check_sign_up(url, is_ours))
    if is_ours:
        yield from _settings(url)
        yield _run("Disk", machine.check_disk)
        yield _run("Backup", machine.check_backup)
    elif stored_keys and url == settings.PUBLIC_URL:
        text = "Another server answers there, with other data. Point the name at this one."
        yield Finding(Verdict.PROBLEM, "Data", text)
    else:
        text = (
            f"The site's data is not in {settings.DATA_DIR}, so its disk and backups were not "
            "checked. Run this on its server, with its settings."
        )
        yield Finding(Verdict.NOTE, "Data", text)


def _as_a_player(url: str) -> Generator[Finding, None, tuple[Keys, float | None]]:
    """Return the site's keys and how far its clock is ahead, if the checks get that far."""
    keys: Keys = []
    subject = "Address"
    try:
        yield Finding(Verdict.OK, subject, reach.check_connection(url))
        subject = "HTTPS"
        yield _https(url)
        subject = "Site"
        keys = reach.read_keys(url)
        yield Finding(Verdict.OK, subject, "It answers, and can store moves.")
        subject = "Websocket"
        clock_gap_s = reach.measure_clock_by_socket(url)
        yield Finding(Verdict.OK, subject, "A message went there and back.")
    except Problem as problem:
        yield Finding(Verdict.PROBLEM, subject, str(problem))
        return keys, None
    return keys, clock_gap_s


def _https(url: str) -> Finding:
    if url.startswith("https:"):
        return Finding(Verdict.OK, "HTTPS", reach.check_certificate(url))
    if urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"):
        text = "This address is for this machine alone. For others, set DUCHESS_PUBLIC_URL."
    else:
        text = (
            "It is off, so passwords cross the network in the clear. Beyond your own network, "
            "put Caddy in front, and set DUCHESS_PUBLIC_URL to the https:// address."
        )
    return Finding(Verdict.NOTE, "HTTPS", text)


def _clock(gap_s: float | None, is_ours: bool) -> Iterator[Finding]:
    if gap_s is not None and abs(gap_s) > _MAX_CLOCK_GAP_S:
        text = (
            f"The site's is {abs(gap_s):,.0f} s {'ahead of' if gap_s > 0 else 'behind'} this "
            f"machine's. The site goes by its database's machine. Set the wrong one. "
            f"{_SET_THE_CLOCK}"
        )
        yield Finding(Verdict.PROBLEM, "Clock", text)
    elif is_ours and machine.is_clock_adrift():
        text = f"No time service sets it, so nights may start early or late. {_SET_THE_CLOCK}"
        yield Finding(Verdict.NOTE, "Clock", text)
    elif gap_s is not None:
        yield Finding(Verdict.OK, "Clock", "The site's agrees with this machine's.")


def _check_sign_up(url: str, is_ours: bool) -> str:
    is_closed = reach.is_by_invitation(url)
    found = "It is by invitation." if is_closed else "It is open: anyone can see it and join."
    if is_ours and is_closed != settings.BY_INVITATION:
        raise Problem(f"{found} DUCHESS_SIGN_UP says otherwise. Check it, and restart the server.")
    return found


def _settings(url: str) -> Iterator[Finding]:
    try:
        check_sign_up()
    except ImproperlyConfigured as error:
        yield Finding(Verdict.PROBLEM, "Settings", str(error))
    if url.startswith("https:") and url != settings.PUBLIC_URL:
        text = f"Its links and cookies are not for this address. Set DUCHESS_PUBLIC_URL={url}."
        yield Finding(Verdict.PROBLEM, "Settings", text)
    if settings.DEBUG:
        text = "Error pages can show sealed seeds. Remove DUCHESS_DEBUG."
        yield Finding(Verdict.PROBLEM, "Settings", text)


def _run(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(Verdict.OK, subject, check())
    except Problem as problem:
        return Finding(Verdict.PROBLEM, subject, str(problem))
