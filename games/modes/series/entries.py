"""Joining and leaving a series, and the host's admitting and removing of players."""

from django.utils.translation import gettext

from games.accounts.selectors import get_user, refuse_if_blocked
from games.errors import NotAPlayer, RaceFull
from games.infra.lookup import is_id
from games.models import Race, User
from games.races import schedule, seating
from games.races.locking import lock_race

from . import notices, roster
from .kinds import kind_of
from .models import Entrant, Series
from .news import post_bulletin
from .selectors import entrants_of
from .services import advance_series, lock_series, lock_waiting_round, refuse_if_over

_, MAX_PLAYERS = Race.LIMITS["seats"]


def join(series_id: str, user: User) -> Series:
    """Take a free seat in the waiting round or, if there is none, ask for a later place."""
    advance_series(series_id)
    with lock_series(series_id) as series, lock_waiting_round(series) as race:
        is_in = user.id in _with_status(series, Entrant.Status.PLAYING)
        seated = list(race.games.values_list("user", flat=True)) if race else []
        if race and user.id not in seated and len(seated) < race.seats:
            seating.take_seat(race, user)
        elif not is_in:
            _enter_late(series, user)
    return series


def admit(series_id: str, host: User, user_id: str) -> Series:
    """Admit a user who asked to join or was removed, adding a seat to the series if needed."""
    with lock_series(series_id, host=host) as series, lock_waiting_round(series) as race:
        entrant = _entrant(series, user_id)
        if entrant.status != Entrant.Status.REMOVED:  # a removal can be undone at any time
            refuse_if_over(series)
        if entrant.status == Entrant.Status.LEFT:
            raise NotAPlayer(gettext("That player has left, and must ask to join again."))
        kind_of(series).check_entry(series, entrant.user)
        players = {*_with_status(series, Entrant.Status.PLAYING), user_id}
        if len(players) > MAX_PLAYERS:
            raise RaceFull(
                gettext("A series has at most %(limit)s players.") % {"limit": MAX_PLAYERS}
            )
        seats = series.race_options["seats"] = max(series.race_options["seats"], len(players))
        roster.set_entry(series.id, user_id, Entrant.Status.PLAYING)
        if race and not race.games.filter(user=user_id).exists():
            race.seats = seats
            seating.take_seat(race, entrant.user)
        _undo_removal(series, user_id)
        if entrant.status != Entrant.Status.PLAYING:
            notices.notify_entrant(notices.ADMITTED, series.id, user_id)
    return series


def leave(series_id: str, user: User, leaver_id: str | None = None) -> Series:
    """Leave the series, keeping one's points. The host can pass `leaver_id` to remove a player."""
    leaver_id = leaver_id or user.id
    is_own = leaver_id == user.id
    with (
        lock_series(series_id, host=None if is_own else user) as series,
        lock_waiting_round(series) as race,
    ):
        get_user(leaver_id)
        if race and race.games.filter(user=leaver_id).exists():
            seating.free_seat(race, leaver_id, is_removal=not is_own)
        roster.end_entry(series.id, leaver_id, is_removal=not is_own)
        if not is_own:
            _end_removed_players_game(series, leaver_id)
            post_bulletin(series, leaver_id)  # a refused applicant is no longer among the entrants
    return advance_series(series_id)


def _end_removed_players_game(series: Series, user_id: str) -> None:
    """Time out a removed player's game in the series' current round.

    If the round has not started yet, record the removal so that the game ends when it does.
    """
    under_way = (Race.Status.COUNTDOWN, Race.Status.RUNNING)
    if latest := series.races.filter(status__in=under_way, games__user=user_id).first():
        with lock_race(latest.id) as race:
            if race.status in under_way:
                seating.note_removal(race, user_id)
            if race.status == Race.Status.RUNNING:
                schedule.close_games_of(race, [user_id])


def _undo_removal(series: Series, user_id: str) -> None:
    if latest := series.races.filter(status=Race.Status.COUNTDOWN).first():
        with lock_race(latest.id) as race:
            if race.status == Race.Status.COUNTDOWN and user_id in race.removed:
                race.removed.remove(user_id)


def _enter_late(series: Series, user: User) -> None:
    refuse_if_over(series)
    refuse_if_blocked(user, host_id=series.host_id)
    kind_of(series).check_entry(series, user)
    roster.refuse_if_removed(series.id, user)
    has_room = len(_with_status(series, Entrant.Status.PLAYING)) < series.race_options["seats"]
    if has_room and kind_of(series).admits_latecomers:
        roster.set_entry(series.id, user.id, Entrant.Status.PLAYING)
    else:
        _ask(series, user)


def _ask(series: Series, user: User) -> None:
    asking = _with_status(series, Entrant.Status.ASKING)
    if user.id in asking:
        return
    if len(asking) >= MAX_PLAYERS:
        raise RaceFull(gettext("Too many are already waiting for the host, but you can watch."))
    roster.set_entry(series.id, user.id, Entrant.Status.ASKING)
    notices.ask_host(series, user.id)


def _entrant(series: Series, user_id: str) -> Entrant:
    if entrant := is_id(user_id) and entrants_of(series).filter(user=user_id).first():
        return entrant
    raise NotAPlayer(gettext("That user has not joined this series, or asked to."))


def _with_status(series: Series, status: Entrant.Status) -> list[str]:
    return list(entrants_of(series).filter(status=status).values_list("user", flat=True))
