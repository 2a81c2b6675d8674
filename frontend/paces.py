"""Paces: named presets of time limits for the forms. The API takes only seconds."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import pgettext_lazy

from games.engine.views import Json
from games.errors import Translatable
from games.models import Race


class Pace(NamedTuple):
    name: str
    label: Translatable
    time_limit_s: int
    grace_s: int
    idle_s: int

    @property
    def minutes(self) -> int:
        return self.time_limit_s // 60


STANDARD = Pace("Standard", pgettext_lazy("pace", "Standard"), 900, 60, 120)
BLITZ = Pace("Blitz", pgettext_lazy("pace", "Blitz"), 300, 20, 45)
GENTLE = Pace("Gentle", pgettext_lazy("pace", "Gentle"), 1200, 1200, 300)  # A win hurries nobody.
PACES = [
    BLITZ,
    STANDARD,
    Pace("Relaxed", pgettext_lazy("pace", "Relaxed"), 3600, 300, 600),
]


def form_context() -> Json:
    """Return the context for the forms that create a race, series, challenge or contest."""
    return {
        "paces": PACES,
        "usual_pace": STANDARD,
        "limits": Race.LIMITS,
        "has_pool": settings.POOL_SIZE > 0,
        "days_ahead": Race.MAX_DAYS_AHEAD,
    }
