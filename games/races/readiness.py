"""Readiness that lasts only while its player is connected.

It is a lease, which any worker that holds one of the player's sockets renews. A socket that
closes cuts the lease short, and the race does not start on a short one. Readiness with no lease
gets one when a socket of its player closes, so a client that opens none stays ready.
"""

from django.conf import settings

from games import clock
from games.models import Game

GRACE_MS = round(settings.WAITS.readiness_grace * 1000)
LEASE_MS = GRACE_MS + 20_000


def new_lease() -> int:
    return clock.now_ms() + LEASE_MS


def is_firm(game: Game) -> bool:
    """Whether the player is ready, and not known to have just gone."""
    return game.ready and (game.ready_until is None or game.ready_until > clock.now_ms() + GRACE_MS)
