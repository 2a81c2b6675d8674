"""Leases that keep a player ready only while they are connected.

Any worker that holds one of the player's sockets renews the lease. Closing a socket shortens it,
and a race does not start automatically on a shortened lease. A ready player with no lease gets one
when a socket of theirs closes, so a client that never opens a socket stays ready.
"""

from django.conf import settings

from games import clock
from games.models import Game

GRACE_MS = round(settings.WAITS.readiness_grace * 1000)
LEASE_MS = GRACE_MS + 20_000


def new_lease() -> int:
    return clock.now_ms() + LEASE_MS


def is_ready_and_present(game: Game) -> bool:
    """Return whether the player is ready and has not just disconnected."""
    return game.ready and (game.ready_until is None or game.ready_until > clock.now_ms() + GRACE_MS)
