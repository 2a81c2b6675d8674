"""Changing a season under its lock, which is taken before its final's and its nights' series'."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.competitions.clubs.news import post_club_bulletin
from games.competitions.clubs.selectors import require_organiser, require_visible
from games.competitions.clubs.services import CHANGES
from games.infra import bulletins
from games.infra.lookup import by_id
from games.models import User

from .models import Season
from .selectors import NO_SUCH_SEASON


@contextmanager
def lock_season(season_id: str, *, organiser: User | None = None) -> Iterator[Season]:
    """Lock and yield the season, then save it. With `organiser`, refuse unless they are one."""
    with transaction.atomic():
        season = by_id(Season.objects.select_for_update(no_key=True), season_id, NO_SUCH_SEASON)
        if organiser:
            require_visible(season.club, organiser.id, NO_SUCH_SEASON)
            require_organiser(season.club, organiser.id)
            CHANGES.spend(organiser.id)
        yield season
        season.save(force_update=True)
        post_bulletin(season)
        post_club_bulletin(season.club_id)


def post_bulletin(season: Season) -> None:
    bulletins.post("season", season.id, [f"season:{season.id}"])
