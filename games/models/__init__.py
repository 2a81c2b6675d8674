"""Fields and constraints. Reads are in `selectors` and writes in `services`."""

from .deals import Deal
from .matchmaking import Rating, Ticket
from .races import Game, Move, Race
from .receipts import Receipt
from .replays import Replay, SigningKey
from .series import Entrant, Series
from .site import Site
from .solving import Analysis, BotSeat, PooledDeal
from .users import Token, User

__all__ = [
    "Analysis",
    "BotSeat",
    "Deal",
    "Entrant",
    "Game",
    "Move",
    "PooledDeal",
    "Race",
    "Rating",
    "Receipt",
    "Replay",
    "Series",
    "SigningKey",
    "Site",
    "Ticket",
    "Token",
    "User",
]
