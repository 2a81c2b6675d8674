"""The core models. Queries are in each feature's `selectors`, and writes in its `services`."""

from .bulletins import Bulletin, Presence, Worker
from .deals import Deal
from .moderation import Recount, Report, Sanction, Screening
from .notices import Notice
from .oauth import App, Authorization
from .races import Game, Move, Race
from .ratings import Rating
from .receipts import Receipt
from .replays import Replay, SigningKey
from .site import RaceClock, Site
from .solving import Analysis, BotSeat, Hint, PooledDeal
from .users import Block, RecoveryCode, RemovedName, Token, User

__all__ = [
    "Analysis",
    "App",
    "Authorization",
    "Block",
    "BotSeat",
    "Bulletin",
    "Deal",
    "Game",
    "Hint",
    "Move",
    "Notice",
    "PooledDeal",
    "Presence",
    "Race",
    "RaceClock",
    "Rating",
    "Receipt",
    "Recount",
    "RecoveryCode",
    "RemovedName",
    "Replay",
    "Report",
    "Sanction",
    "Screening",
    "SigningKey",
    "Site",
    "Token",
    "User",
    "Worker",
]
