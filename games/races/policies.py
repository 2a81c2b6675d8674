"""Rules that several kinds of race share. A mode subclasses one, and registers that."""

from typing import Any

from games.errors import Forbidden
from games.models import Deal, Race, User

from . import lobby
from .finish import cancel
from .kinds import Policy


class Duel(Policy):
    """Its two players are equals, and it is off if either leaves."""

    called: str  # such as "a quick match"
    host_is_replaced = False

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        cancel(race)

    def check_host_power(self, race: Race, action: str) -> None:
        raise Forbidden(f"In {self.called}, nobody can {action}.")


class Try(Policy):
    """One player's only try at a deal that others play at other times, and that is sealed for them.

    A subclass says when the deal opens, and refuses to lend it.
    """

    cannot_leave_notice: str

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        raise Forbidden(self.cannot_leave_notice)

    def gives_hints(self, race: Race) -> bool:
        return False


def create_try(user: User, deal: Deal, *, start_by_ms: int, **columns: Any) -> Race:
    """A `Try` waits for its player's `ready`, and is cancelled if that comes too late."""
    return lobby.create_race(user, deal, seats=1, due=start_by_ms, **columns)
