"""Fields and constraints. Reads are in `selectors` and writes in `services`."""

from .bulletins import Bulletin, Presence, Worker
from .challenges import Challenge
from .contests import Contest
from .daily import DailyResult
from .deals import Deal
from .matchmaking import Rating, Ticket
from .moderation import Recount, Report, Sanction, Screening
from .notices import Notice
from .oauth import App, Authorization
from .races import Game, Move, Race
from .receipts import Receipt
from .replays import ContestReplay, Replay, SigningKey
from .series import Entrant, Series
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
    "Challenge",
    "Contest",
    "ContestReplay",
    "DailyResult",
    "Deal",
    "Entrant",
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
    "Series",
    "SigningKey",
    "Site",
    "Ticket",
    "Token",
    "User",
    "Worker",
]
