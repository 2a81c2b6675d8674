"""A race before it starts: making it, and who is in it."""

from typing import Any

from django.db import IntegrityError

from games import clock
from games.db import writing
from games.errors import (
    AlreadyStarted,
    Cancelled,
    DealUsed,
    Forbidden,
    NoPlayers,
    NotAPlayer,
    RaceFull,
)
from games.models import Deal, Game, Race, User
from games.selectors.seats import get_game

from . import schedule
from .changes import changing
from .finish import cancel

LOBBY_LIFETIME_MS = 24 * 60 * 60 * 1000


def create_race(host: User, deal: Deal, *, play: bool = True, **options: Any) -> Race:
    race = Race(host=host, deal=deal, sealed=deal.sealed, **options)
    race.deadline_ms = race.time_limit_s * 1000
    race.due = clock.to_ms(race.created_at) + LOBBY_LIFETIME_MS
    try:
        with writing():
            race.save(force_insert=True)
            if play:
                Game.objects.create(race=race, user=host)
    except IntegrityError:
        raise DealUsed from None
    return race


def join(race_id: str, user: User) -> Race:
    schedule.current_race(race_id)
    with changing(race_id) as race:
        if not race.games.filter(user=user).exists():
            take_seat(race, user)
    return race


def take_seat(race: Race, user: User, *, ready: bool = False) -> Game:
    """The caller holds the race's lock."""
    _refuse_if_cancelled(race)
    if race.status != Race.Status.WAITING:
        raise AlreadyStarted("The race has already started, but you can watch.")
    if race.games.count() >= race.seats:
        raise RaceFull
    game = Game.objects.create(race=race, user=user, ready=ready)
    race.version += 1
    _count_down_if_all_ready(race)
    return game


def set_ready(race_id: str, user: User, ready: bool = True) -> Race:
    schedule.current_race(race_id)
    with changing(race_id) as race:
        _refuse_if_cancelled(race)
        game = get_game(race, user.id)
        if race.status == Race.Status.WAITING and game.ready != ready:
            game.ready = ready
            game.save(update_fields=["ready"])
            race.version += 1
            _count_down_if_all_ready(race)
    return race


def leave(race_id: str, user: User, leaver_id: str | None = None) -> Race:
    """Free the caller's seat, or for the host, the seat of the player they name."""
    leaver_id = leaver_id or user.id
    schedule.current_race(race_id)
    with changing(race_id) as race:
        if leaver_id != user.id and user.id != race.host_id:
            raise Forbidden("Only the host can remove another player.")
        if race.status in (Race.Status.FINISHED, Race.Status.CANCELLED):
            return race
        seated = list(race.games.values_list("user", flat=True))
        if leaver_id not in (*seated, race.host_id):
            raise NotAPlayer(None if leaver_id == user.id else "That user has no seat here.")
        if race.status != Race.Status.WAITING:
            raise AlreadyStarted("The race has started. Play 'stop' to end your game.")
        race.games.filter(user=leaver_id).delete()
        race.version += 1
        people = race.games.filter(user__house_level=None)  # a house bot cannot host
        staying = list(people.values_list("user", flat=True))
        if not staying and leaver_id == user.id:
            cancel(race)
        elif leaver_id == race.host_id:
            race.host_id = staying[0]
    return race


def start(race_id: str, user: User) -> Race:
    """Start with whoever is seated."""
    schedule.current_race(race_id)
    with changing(race_id) as race:
        if user.id != race.host_id:
            raise Forbidden("Only the host can start the race.")
        _refuse_if_cancelled(race)
        if race.status == Race.Status.WAITING:
            if not race.games.exists():
                raise NoPlayers
            schedule.begin_countdown(race)
    return race


def _count_down_if_all_ready(race: Race) -> None:
    if race.games.filter(ready=True).count() == race.seats:
        schedule.begin_countdown(race)


def _refuse_if_cancelled(race: Race) -> None:
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
