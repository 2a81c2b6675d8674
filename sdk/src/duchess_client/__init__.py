"""A typed client for Duchess Race."""

from .aio.client import AsyncClient
from .aio.events import AsyncEvents
from .aio.live import AsyncLive
from .bot import Bot
from .bots.turns import Turn
from .client import Client
from .errors import ApiError, Closed, DuchessError, RuleError, Unreachable
from .events import Events
from .live import Live
from .replays import verify_replay

__all__ = [
    "ApiError",
    "AsyncClient",
    "AsyncEvents",
    "AsyncLive",
    "Bot",
    "Client",
    "Closed",
    "DuchessError",
    "Events",
    "Live",
    "RuleError",
    "Turn",
    "Unreachable",
    "verify_replay",
]
