"""Opening and closing nights, and keeping their rounds going with no host.

Each step works out what is due from the database alone, under the season's lock. So any worker can
take it, and a night is never opened twice.
"""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import clock
from games.competitions.clubs.selectors import is_organiser, lead_organiser
from games.errors import Unavailable
from games.infra.batches import advance_each
from games.models import Game, Race, User
from games.modes.series.models import Series
from games.modes.series.services import advance_series, create_series
from games.races import notices as race_notices
from games.races import readiness, schedule
from games.races.locking import lock_race

from . import notices
from .finals import seat_finalists_if_over
from .locking import lock_season
from .models import Night, Season
from .policy import NIGHT
from .selectors import get_visible_season

LATE_START = timedelta(minutes=5)  # how long members get, when a night opens after its time
_TOO_LATE = timedelta(hours=1)

Status = Night.Status


def advance_all() -> None:
    if clock.is_stopped():
        return
    has_open = Night.objects.filter(status=Status.OPEN).exists()
    nights = [*_due_to_open(), *(_ended() if has_open else ())]
    advance_each(advance_season, {night.season_id for night in nights})
    if has_open:
        advance_each(_start_unhosted_round, _unhosted_rounds())


def advance_for_a_request(season_id: str, viewer_id: str | None) -> Season:
    """Return a season that the viewer may see, with its nights brought up to date."""
    season = get_visible_season(season_id, viewer_id)
    advance_season(season.id)
    return season


def advance_season(season_id: str) -> None:
    """Open the season's nights that are due, and close those whose series have ended."""
    open_nights = Night.objects.filter(season=season_id, status=Status.OPEN)
    for series_id in open_nights.exclude(series=None).values_list("series", flat=True):
        advance_series(series_id)
    due, ended = _due_to_open().filter(season=season_id), _ended().filter(season=season_id)
    if clock.is_stopped() or not (due.exists() or ended.exists()):
        return
    # If no winnable deal is to be had, the night opens on a later try.
    with suppress(Unavailable), lock_season(season_id) as season:
        for night in ended:
            close_night(night)
        for night in due:
            if night.scheduled_at + _TOO_LATE < clock.now():  # The site was down.
                close_night(night)
            else:
                open_night(night)
        seat_finalists_if_over(season)


def open_night(night: Night, host: User | None = None) -> None:
    """Create a night's series, whose first round starts by itself. Hold the season's lock."""
    season = night.season
    if host is None:
        host = (
            season.host
            if is_organiser(season.club, season.host_id)
            else lead_organiser(season.club)
        )

    def link(series: Series) -> None:
        night.series, night.status = series, Status.OPEN
        night.save()

    if night.scheduled_at <= clock.now():
        night.scheduled_at, night.revision = clock.now() + LATE_START, night.revision + 1
    create_series(
        host,
        season.rounds,
        season.deal_options,
        season.race_options,
        play=False,
        scheduled_at=night.scheduled_at,
        kind=NIGHT,
        on_create=link,
    )
    notices.notify_members(notices.OPEN, night)


def close_night(night: Night) -> None:
    night.status = Status.FINISHED if has_begun(night) else Status.UNATTENDED
    night.save(update_fields=["status"])
    notices.retract_news(night)


def has_begun(night: Night) -> bool:
    return night.series is not None and night.series.races.exclude(starts_at=None).exists()


def _due_to_open() -> QuerySet[Night]:
    opening = clock.now() + Night.OPENS_EARLY
    return Night.objects.filter(status=Status.SCHEDULED, scheduled_at__lte=opening).order_by()


def _ended() -> QuerySet[Night]:
    live = Race.objects.filter(series_round__series=OuterRef("series"), due__isnull=False)
    nights = Night.objects.filter(~Exists(live), status=Status.OPEN).order_by()
    return nights.exclude(series__status=Series.Status.RUNNING)


def _unhosted_rounds() -> list[str]:
    """Return the ids of the waiting rounds that need not, or cannot, wait for their time."""
    nights = Night.objects.filter(status=Status.OPEN, season__break_s__isnull=False)
    waiting = Race.objects.filter(
        series_round__series__in=nights.values("series"), status=Race.Status.WAITING
    )
    games = Game.objects.filter(race=OuterRef("pk"))
    all_ready = Q(Exists(games), ~Exists(games.filter(ready=False)), series_round__position__gt=1)
    return list(waiting.filter(all_ready | Q(scheduled_at=None)).values_list("pk", flat=True))


def _start_unhosted_round(race_id: str) -> None:
    with suppress(Unavailable), lock_race(race_id) as race:
        if race.status != Race.Status.WAITING:
            return
        if race.scheduled_at is None:  # It lost its time because few came back after an outage.
            schedule.reschedule(race, clock.to_ms(clock.now() + LATE_START))
            race_notices.notify_of_new_time(race_notices.POSTPONED, race)
        elif race.roster and all(map(readiness.is_ready_and_present, race.roster)):
            schedule.begin_countdown(race)
