"""Closing sockets when the token or session that opened them is revoked or expires.

A revocation arrives as a bulletin. The database is also polled, for cases that post none, such as
an app's token expiring. Race sockets and apps' sockets are checked on every poll, and other event
sockets only after they have been used.
"""

from collections.abc import Callable, Iterable

from games.accounts.tokens import revoked_among
from games.infra.threads import in_thread

_PER_QUERY = 250

# For each credential (a token's id, or a session's key and its user's id): the function that closes
# each of its sockets, and whether that socket is checked even while idle.
_closers: dict[str, dict[Callable[[], None], bool]] = {}
_used: set[str] = set()


def watch(credential: str, close: Callable[[], None], *, even_if_idle: bool) -> None:
    _closers.setdefault(credential, {})[close] = even_if_idle


def unwatch(credential: str, close: Callable[[], None]) -> None:
    del _closers[credential][close]
    if not _closers[credential]:
        del _closers[credential]


def note_use(credentials: Iterable[str]) -> None:
    _used.update(credentials)


def close_sockets_of(credentials: Iterable[str]) -> None:
    for credential in credentials:
        for close in list(_closers.get(credential, ())):
            close()


async def close_revoked() -> None:
    due = [each for each, closers in _closers.items() if each in _used or any(closers.values())]
    _used.clear()
    for first in range(0, len(due), _PER_QUERY):
        close_sockets_of(await in_thread(revoked_among, due[first : first + _PER_QUERY]))
