from datetime import timedelta
from typing import Any

from games.deals.pool import order_deal
from games.engine.views import Json
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.models import Race, User
from games.races import lobby
from games.races.selectors import live_races

from .policy import UntimedPolicy

# A move's time is stored in 31 bits of milliseconds, which hold 24 days.
KEPT_FOR = timedelta(days=21)


def start_or_resume(user: User, **deal_options: Any) -> tuple[Race, bool]:
    """Get the user's unfinished untimed game, or create one. Return it, and whether it is new."""
    with named_lock(f"untimed game of {user.id}"):
        for race in live_races().filter(host=user, kind=UntimedPolicy.kind):
            if not race.is_due():
                return race, False
        windows.NEW_RACES.spend(user.id)
        options: Json = {
            "countdown_s": 0,
            "time_limit_s": int(KEPT_FOR.total_seconds()),
            **Race.SOLO,
        }
        deal, _ = order_deal(**deal_options)
        return lobby.create_race(user, deal, kind=UntimedPolicy.kind, **options), True
