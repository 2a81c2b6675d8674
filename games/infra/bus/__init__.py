"""The bus, which carries messages by topic from any thread or process to every worker.

It is not a Channels layer. Listeners are plain functions that are called directly on the event
loop, and must not modify a message. Messages can be lost, so each carries a complete state, and
listeners also poll the database.
"""

from functools import cache

from django.conf import settings

from .base import Bus
from .local import LocalBus
from .relay import RedisBus


@cache
def get_bus() -> Bus:
    if settings.REDIS_URL:
        return RedisBus(settings.REDIS_URL)
    return LocalBus(settings.DATA_DIR / "bus.sock")
