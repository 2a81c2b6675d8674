"""Base policies that several kinds of race share. A mode registers its own subclass."""

from typing import Any

from django.utils.translation import gettext

from games.errors import Forbidden, Translatable
from games.models import Deal, Race, User

from . import lobby
from .finish import cancel
from .kinds import Policy


class Duel(Policy):
    """A race between two equals, with no host's powers. It is cancelled if either leaves."""

    no_host_error: Translatable
    host_is_replaced = False

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        cancel(race)

    def check_host_power(self, race: Race) -> None:
        raise Forbidden(self.no_host_error)


class SoloAttempt(Policy):
    """A player's only attempt at a sealed deal that others play at other times.

    A subclass says when the deal opens, and sets the deal's `reserved_for` to its own kind.
    """

    cannot_leave_error: Translatable

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        raise Forbidden(self.cannot_leave_error)

    def gives_hints(self, race: Race) -> bool:
        return False


class SoloRace(Policy):
    """A race for its host alone. Nobody else can take its seat."""

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        if stay_host:
            raise Forbidden(gettext("Nobody else can take the seat in this solo race."))


def create_attempt(user: User, deal: Deal, *, start_by_ms: int, **columns: Any) -> Race:
    """Create a solo attempt. It is cancelled unless its player is ready by `start_by_ms`."""
    return lobby.create_race(user, deal, seats=1, due=start_by_ms, **columns)
