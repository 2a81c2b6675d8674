"""Planning a season, and what a club's organisers can do to it."""

from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext

from games import clock
from games.accounts.names import clean_title
from games.competitions.clubs.services import NEW_COMPETITIONS, lock_club
from games.competitions.tournaments.locking import lock_tournament
from games.competitions.tournaments.models import Tournament
from games.competitions.tournaments.running import call_off
from games.competitions.tournaments.services import add_tournament, check_deal_options
from games.errors import AlreadyStarted, Cancelled, Forbidden, Invalid, NotFound
from games.infra.times import require_future
from games.infra.zones import clean_local_time, moment_in
from games.models import User
from games.modes.series import services as series
from games.races import schedule

from . import notices
from .finals import seat_finalists_if_over
from .locking import lock_season
from .models import Night, Season
from .nights import has_begun, open_night

Status = Night.Status
_MAX_DAYS_AHEAD = Season.MAX_DAYS_AHEAD + 7 * Season.MAX_NIGHTS * Season.MAX_WEEKS_APART
_STILL_HERE = timedelta(hours=1)  # If a night is put off for longer, nobody stays ready for it.
# Finalists who wait for a slow loser would hold up the whole bracket.
_FINAL_GRACE_S, _FINAL_READY_S = 60, 300


def create_season(
    club_id: str,
    organiser: User,
    *,
    first_at: datetime,
    nights: int,
    every_weeks: int = 1,
    name: str | None = None,
    final_best_of: int = 1,
    **columns: Any,
) -> Season:
    """Plan nights at the same hour on the club's clocks and, with `final_size`, a final."""
    with lock_club(club_id, organiser=organiser) as club:
        season = Season(club=club, host=organiser, **columns)
        season.name = clean_title(name, Season.MAX_NAME_LENGTH)
        _check_best_of(season.best_of, nights)
        check_deal_options(season.deal_options)
        first = clean_local_time("first_at", first_at, club.time_zone)
        require_future(
            "first_at", moment_in(club.time_zone, first), within_days=Season.MAX_DAYS_AHEAD
        )
        running = club.seasons.filter(nights__status__in=Night.TO_COME).distinct()
        if running.count() >= Season.MAX_RUNNING_PER_CLUB:
            raise Forbidden(
                gettext("A club can have at most %(limit)s seasons at once.")
                % {"limit": Season.MAX_RUNNING_PER_CLUB}
            )
        NEW_COMPETITIONS.spend(organiser.id)
        *times, after_the_last = (
            moment_in(club.time_zone, first + timedelta(weeks=every_weeks * index))
            for index in range(nights + 1)
        )
        if season.final_size:
            season.final = _add_final(season, after_the_last, final_best_of)
        season.save(force_insert=True)
        made = Night.objects.bulk_create(
            Night(season=season, number=number, scheduled_at=at)
            for number, at in enumerate(times, 1)
        )
        notices.notify_members(notices.PLANNED, made[0], but=organiser.id)
    return season


def change_season(season_id: str, organiser: User, **changes: Any) -> None:
    """Change a season's `name`, or its `best_of`."""
    with lock_season(season_id, organiser=organiser) as season:
        if "name" in changes:
            season.name = clean_title(changes["name"], Season.MAX_NAME_LENGTH)
        if "best_of" in changes:
            _check_best_of(changes["best_of"], season.nights.count())
            season.best_of = changes["best_of"]
            seat_finalists_if_over(season)


def change_night(
    season_id: str,
    organiser: User,
    number: int,
    *,
    at: datetime | None = None,
    cancelled: bool | None = None,
) -> None:
    """Move a night, cancel it, or undo that. A cancelled night counts for nothing."""
    with lock_season(season_id, organiser=organiser) as season:
        night = _night(season, number)
        before = (night.scheduled_at, night.status)
        if at:
            _move(night, at)
        if cancelled:
            _cancel(night)
        elif cancelled is False and night.status == Status.CANCELLED:
            _reinstate(night)
        if before != (night.scheduled_at, night.status):
            night.revision += 1
            night.save()
            if night.status in (*Night.TO_COME, Status.CANCELLED):
                kind = notices.CANCELLED if night.status == Status.CANCELLED else notices.MOVED
                notices.notify_members(kind, night, but=organiser.id)
            seat_finalists_if_over(season)


def open_night_now(season_id: str, organiser: User, number: int) -> None:
    """Open a night before it would open by itself, or once more if nobody came."""
    with lock_season(season_id, organiser=organiser) as season:
        night = _night(season, number)
        if night.status == Status.CANCELLED:
            raise Cancelled(gettext("That night is cancelled. Put it back first."))
        if night.status in (Status.SCHEDULED, Status.UNATTENDED):
            open_night(night, organiser)


def stop_season(season_id: str, organiser: User | None) -> None:
    """Cancel the nights that have not begun, and the final. The table stays."""
    with lock_season(season_id, organiser=organiser) as season:
        by = organiser.id if organiser else None
        nights = [
            each for each in season.nights.filter(status__in=Night.TO_COME) if not has_begun(each)
        ]
        for night in nights:
            _cancel(night)
            night.revision += 1
            night.save()
            notices.retract_news(night)
        if nights:
            notices.notify_members(notices.STOPPED, nights[0], but=by)
        if season.final_id:
            with lock_tournament(season.final_id) as final:
                if final.status == Tournament.Status.WAITING:
                    call_off(final, by=by)


def _add_final(season: Season, at: datetime, best_of: int) -> Tournament:
    options = {name: value for name, value in season.race_options.items() if name != "seats"}
    return add_tournament(
        host=season.host,
        club=season.club,
        format=Tournament.Format.KNOCKOUT,
        admission=Tournament.Admission.QUALIFIED,
        scheduled_at=at,
        best_of=best_of,
        ready_s=_FINAL_READY_S,
        deal_options=season.deal_options,
        race_options=options | {"grace_s": min(options.get("grace_s", 0), _FINAL_GRACE_S)},
    )


def _check_best_of(best_of: int | None, nights: int) -> None:
    if best_of and best_of > nights:
        raise Invalid({"best_of": [gettext("More nights cannot count than the season has.")]})


def _night(season: Season, number: int) -> Night:
    for night in season.nights.all():
        if night.number == number:
            return night
    raise NotFound(gettext("The season has no night with that number."))


def _move(night: Night, given: datetime) -> None:
    zone, final = night.season.club.time_zone, night.season.final
    at = moment_in(zone, clean_local_time("at", given, zone))
    if at == night.scheduled_at:
        return
    require_future("at", at, within_days=_MAX_DAYS_AHEAD)
    if (
        final
        and final.status == final.Status.WAITING
        and final.scheduled_at
        and at >= final.scheduled_at
    ):
        raise Invalid({"at": [gettext("That is not before the final. Move the final first.")]})
    if night.status == Status.OPEN and night.series_id:
        with series.lock_series(night.series_id) as held, series.lock_waiting_round(held) as race:
            _refuse_if_begun(night)
            if race:
                schedule.reschedule(race, clock.to_ms(at))
                if at > clock.now() + _STILL_HERE:
                    race.games.update(ready=False, ready_until=None)
                    race.note_roster_change()
            else:  # Its round has just been called off, since nobody was ready.
                night.status = Status.UNATTENDED
    _refuse_if_begun(night)
    night.scheduled_at = at
    if night.status == Status.UNATTENDED:
        night.status, night.series = Status.SCHEDULED, None


def _refuse_if_begun(night: Night) -> None:
    if has_begun(night):
        raise AlreadyStarted(gettext("That night has begun, so its time cannot be changed."))


def _cancel(night: Night) -> None:
    if night.series_id:
        series.stop(night.series_id, None)
    night.status = Status.CANCELLED


def _reinstate(night: Night) -> None:
    if has_begun(night):
        night.status = Status.FINISHED
    else:
        require_future("at", night.scheduled_at, within_days=_MAX_DAYS_AHEAD)
        night.status, night.series = Status.SCHEDULED, None
