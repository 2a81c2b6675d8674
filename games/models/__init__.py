"""Fields and constraints. Reads are in `selectors` and writes in `services`."""

from .deals import Deal
from .races import Game, Move, Race
from .receipts import Receipt
from .replays import Replay, SigningKey
from .site import Site
from .solving import Analysis, BotSeat, PooledDeal
from .users import Token, User

__all__ = [
    "Analysis",
    "BotSeat",
    "Deal",
    "Game",
    "Move",
    "PooledDeal",
    "Race",
    "Receipt",
    "Replay",
    "SigningKey",
    "Site",
    "Token",
    "User",
]
