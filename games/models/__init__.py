"""Fields and constraints. Reads are in `selectors` and writes in `services`."""

from .deals import Deal
from .races import Game, Move, Race
from .replays import Replay, SigningKey
from .site import Site
from .users import Token, User

__all__ = ["Deal", "Game", "Move", "Race", "Replay", "SigningKey", "Site", "Token", "User"]
