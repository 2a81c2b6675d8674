"""Creating a series and running its rounds. Lock a series before any of its races."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count, takewhile

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from games import clock
from games.accounts.names import clean_title
from games.deals.pool import Claim, order_deal
from games.engine.views import Json
from games.errors import AlreadyStarted, Forbidden, Invalid, NotStarted, SeriesOver, Unavailable
from games.infra.batches import advance_each
from games.infra.bus import get_bus
from games.infra.limits import windows
from games.infra.lookup import by_id
from games.infra.times import require_future
from games.models import Race, User
from games.races import lobby, schedule
from games.races import notices as race_notices
from games.races.finish import cancel
from games.races.locking import advance_race, lock_race

from . import notices, roster
from .kinds import kind_of
from .models import Entrant, Round, Series
from .news import post_bulletin
from .selectors import NO_SUCH_SERIES, between_rounds, entrants_of, get_series, races_of, standings

ROUNDS = windows.Window(
    gettext_noop("Too many rounds of series from this address: the limit is %(rate)s."),
    "1200 per 10 minutes",
)

ROUNDS_TOPIC = "rounds"


def create_series(
    host: User,
    rounds: int,
    deal_options: Json,
    race_options: Json,
    *,
    name: str | None = None,
    play: bool = True,
    end_early: bool = False,
    scheduled_at: datetime | None = None,
    kind: str = Series.ORDINARY,
    on_create: Callable[[Series], None] = lambda series: None,
) -> Series:
    """Create a series and its first round. `on_create` is called between the two."""
    name = clean_title(name, Series.MAX_NAME_LENGTH)
    # Count all rounds now, because later ones are created outside any request.
    ROUNDS.spend_for_address(rounds)
    with transaction.atomic():
        series = Series.objects.create(
            kind=kind,
            host=host,
            name=name,
            rounds=rounds,
            end_early=end_early,
            deal_options=deal_options,
            race_options=race_options,
        )
        on_create(series)
        if play:
            roster.set_entry(series.id, host.id, Entrant.Status.PLAYING)
        _open_round(series, [], [host] if play else [], scheduled_at)
    return series


def advance_series(series_id: str) -> Series:
    """Start or finish the current round if a deadline has passed, and return the series.

    If the round is over, create the next round or end the series.
    """
    series = get_series(series_id)
    latest = series.races.order_by("series_round__position").last()
    if latest and latest.status in Race.LIVE and advance_race(latest.id).status in Race.LIVE:
        return series
    if between_rounds().filter(pk=series_id).exists():
        # If no winnable deal is available, `pool_restocked` triggers another attempt.
        with suppress(Unavailable), lock_series(series_id) as series:
            _open_next_round_or_end(series)
    return get_series(series_id)


@contextmanager
def lock_series(series_id: str, *, host: User | None = None) -> Iterator[Series]:
    """Lock and yield the series, then save it. If `host` is given, refuse unless they may host."""
    with transaction.atomic():
        series = by_id(Series.objects.select_for_update(no_key=True), series_id, NO_SUCH_SERIES)
        if host and not kind_of(series).may_host(series, host):
            raise Forbidden(gettext("Only the host of the series can do that."))
        yield series
        series.save(force_update=True)
        post_bulletin(series)


@contextmanager
def lock_waiting_round(series: Series) -> Iterator[Race | None]:
    """Lock and yield the round that has not started, or yield None if there is none."""
    if latest := series.races.filter(status=Race.Status.WAITING).first():
        with lock_race(latest.id) as race:
            yield race if race.status == Race.Status.WAITING else None
    else:
        yield None


def void_round(series_id: str, host: User, race_id: str) -> Series:
    """Void a round, so that it scores nothing and is played again. Its replay is kept."""
    with lock_series(series_id, host=host) as series:
        race = {race.id: race for race in races_of(series)}.get(race_id)
        if race is None:
            raise Invalid({"race": [gettext("That race is not a round of this series.")]})
        if race.starts_at is None:
            raise NotStarted(gettext("That round has not started, so there is nothing to void."))
        if race.id not in series.void:
            _void(series, race)
            with lock_race(race.id) as race:
                race.touch()  # publish the race, so that its players see that it is void
    return advance_series(series_id)


def _void(series: Series, race: Race) -> None:
    is_replayed = series.status == Series.Status.RUNNING or kind_of(series).replays_after_the_end
    if is_replayed and series.status == Series.Status.STOPPED:
        raise SeriesOver(gettext("This series was stopped, so no round can be played again."))
    if len(series.void) >= Series.MAX_VOID:
        raise Forbidden(
            gettext("A series can have at most %(limit)s void rounds.") % {"limit": Series.MAX_VOID}
        )
    series.void.append(race.id)
    if is_replayed:
        ROUNDS.spend_for_address()
        series.status = Series.Status.RUNNING
        notices.retract_ending(series)
    kind = notices.VOID if is_replayed else notices.VOID_FOR_GOOD
    notices.notify_everyone(kind, series, with_host=False, round_number=race.series_round.number)


def take_over(series_id: str, host: User) -> Series:
    """Become the series' host, so as to start its rounds. Some kinds let several users do so."""
    with lock_series(series_id, host=host) as series:
        hand_over(series, host)
    return series


def hand_over(series: Series, host: User) -> None:
    """Give a locked series, and its live round, another host."""
    series.host = host
    for live in series.races.filter(status__in=Race.LIVE):
        with lock_race(live.id) as race:
            race.host_id = host.id


def stop(series_id: str, host: User | None) -> Series:
    """End the series. A round that is under way is played out, and counts."""
    with lock_series(series_id, host=host) as series, lock_waiting_round(series) as race:
        if series.status == Series.Status.RUNNING:
            _end(series, Series.Status.STOPPED, by_host=True)
        if race:
            cancel(race)
    return series


def change_series(
    series_id: str, host: User, name: str | None = None, scheduled_at: datetime | None = None
) -> Series:
    """Rename a series or reschedule its first round. An argument of None changes nothing."""
    with lock_series(series_id, host=host) as series, lock_waiting_round(series) as race:
        kind_of(series).check_change(series)
        if name is not None:
            series.name = clean_title(name, Series.MAX_NAME_LENGTH)
        if scheduled_at:
            refuse_if_over(series)
            if race is None or race.series_round.position != 1:
                raise AlreadyStarted(
                    gettext("This series has begun, so its time cannot be changed.")
                )
            if scheduled_at != race.scheduled_at:
                require_future("scheduled_at", scheduled_at, within_days=Race.MAX_DAYS_AHEAD)
                schedule.reschedule(race, clock.to_ms(scheduled_at))
                race_notices.retract_notices(race, "start")
                race_notices.notify_of_new_time(race_notices.RESCHEDULED, race, but=host.id)
    return series


def refuse_if_over(series: Series) -> None:
    if series.status != Series.Status.RUNNING:
        raise SeriesOver


def wake_series_loop() -> None:
    """Wake the background job that opens rounds, so that no move has to wait for that work."""
    get_bus().publish(ROUNDS_TOPIC, {})


def advance_all() -> None:
    advance_each(advance_series, list(between_rounds().values_list("pk", flat=True)))


def _open_next_round_or_end(series: Series) -> None:
    races = races_of(series)
    if series.status != Series.Status.RUNNING or any(race.status in Race.LIVE for race in races):
        return
    entrants = list(entrants_of(series))
    players = [each.user for each in entrants if each.status == Entrant.Status.PLAYING]
    to_come = series.rounds - sum(race.id not in series.void for race in races)
    if not races or races[-1].status == Race.Status.CANCELLED:
        if races and races[-1].id in series.void:  # a restore from backup withdrew its deal
            _open_round(series, races, players)
        elif players and (again_at := _second_chance_at(series, races)):
            series.void.append(races[-1].id)
            _open_round(series, races, players, again_at)
        else:
            _end(series, Series.Status.STOPPED)
    elif to_come <= 0 or (series.end_early and _is_decided(series, races, entrants, to_come)):
        _end(series, Series.Status.FINISHED)
    elif not players:
        _end(series, Series.Status.STOPPED)
    else:
        _open_round(series, races, players)


def _second_chance_at(series: Series, races: Sequence[Race]) -> datetime | None:
    missed = list(takewhile(lambda race: race.status == Race.Status.CANCELLED, reversed(races)))
    has_begun = len(missed) < len(races)
    return kind_of(series).second_chance_at(series, len(missed)) if has_begun else None


def _end(series: Series, status: Series.Status, *, by_host: bool = False) -> None:
    series.status = status
    kind = notices.FINISHED if status == Series.Status.FINISHED else notices.STOPPED
    notices.notify_everyone(kind, series, with_host=not by_host)
    notices.retract_requests(series)


def _is_decided(
    series: Series, races: Sequence[Race], entrants: Sequence[Entrant], to_come: int
) -> bool:
    totals = [row["points"] for row in standings(series, races, entrants)]
    return len(totals) > 1 and totals[0] - totals[1] > to_come * (len(totals) - 1)


def _open_round(
    series: Series,
    earlier: Sequence[Race],
    players: Sequence[User],
    scheduled_at: datetime | None = None,
) -> None:
    deal, _ = order_deal(**series.deal_options, claim=Claim.CAN_WAIT if earlier else Claim.REQUEST)
    played = {race.series_round.number for race in earlier if race.id not in series.void}
    number = next(number for number in count(1) if number not in played)
    lobby.create_race(
        series.host,
        deal,
        play=False,
        others=players[: series.race_options["seats"]],
        details=Round(series=series, position=len(earlier) + 1, number=number),
        kind=series.kind,
        scheduled_at=scheduled_at or (kind_of(series).next_round_at(series) if earlier else None),
        **series.race_options,
    )
