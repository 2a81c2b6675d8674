"""The bus: messages by topic, from any thread or process to whoever listens in any worker.

It is no Channels layer. Listeners are plain functions, called on the event loop with no queue or
task between, and must not change a message. A message may be lost, so each holds a whole state,
and whoever listens also checks the database now and then.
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
