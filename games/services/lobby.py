"""A race before it starts: making it, and what its players and its host may do."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError

from games import clock
from games.db import writing
from games.errors import AlreadyStarted, DealUsed, Forbidden, NoPlayers, NotAPlayer, Refusal
from games.models import Deal, Game, Race, User
from games.selectors.races import held_seats
from games.selectors.seats import get_game

from . import schedule, seating
from .changes import changing
from .finish import cancel

LOBBY_LIFETIME_MS = 24 * 60 * 60 * 1000


def create_race(host: User, deal: Deal, *, play: bool = True, **options: Any) -> Race:
    race = Race(host=host, deal=deal, sealed=deal.sealed, **options)
    if deal.sealed and deal.day != race.day:
        raise DealUsed("The daily deal is played through POST /api/v1/daily alone.")
    race.deadline_ms = race.time_limit_s * 1000
    race.due = race.due or clock.to_ms(race.created_at) + LOBBY_LIFETIME_MS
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
            seating.take_seat(race, user)
    return race


def set_ready(race_id: str, user: User, ready: bool = True) -> Race:
    schedule.current_race(race_id)
    with changing(race_id) as race:
        seating.refuse_if_cancelled(race)
        game = get_game(race, user.id)
        if race.status == Race.Status.WAITING and game.ready != ready:
            game.ready = ready
            game.save(update_fields=["ready"])
            race.version += 1
            seating.count_down_if_all_ready(race)
    return race


def leave(race_id: str, user: User, leaver_id: str | None = None) -> Race:
    """Free the caller's seat, or for the host, the seat of the player they name."""
    leaver_id = leaver_id or user.id
    is_own = leaver_id == user.id
    schedule.current_race(race_id)
    with changing(race_id) as race:
        if not is_own:
            require_host(race, user, "remove another player")
        if race.status in (Race.Status.FINISHED, Race.Status.CANCELLED):
            return race
        if leaver_id not in (*race.games.values_list("user", flat=True), race.host_id):
            raise NotAPlayer(None if is_own else "That user has no seat here.")
        if race.status != Race.Status.WAITING:
            raise AlreadyStarted("The race has started. Play 'stop' to end your game.")
        _let_go(race, leaver_id, is_own)
    return race


def leave_all(user: User) -> None:
    lobbies = Race.objects.filter(status=Race.Status.WAITING)
    for race in {*lobbies.filter(games__user=user), *lobbies.filter(host=user)}:
        with suppress(Refusal):  # it has just started, or is a daily race
            leave(race.id, user)


def start(race_id: str, user: User, *, ready_only: bool = False) -> Race:
    """Start with whoever is seated, or with the host and those who are ready."""
    schedule.current_race(race_id)
    with changing(race_id) as race:
        require_host(race, user, "start the race")
        seating.refuse_if_cancelled(race)
        if race.status == Race.Status.WAITING:
            if ready_only:
                absent = race.games.filter(ready=False).exclude(user=user)
                race.absent = absent.count()
                absent.delete()
            seated = list(race.games.values_list("user", flat=True))
            if not seated:
                raise NoPlayers("Nobody is ready yet." if ready_only else None)
            if len(seated) == 1 and held_seats(race, seated):
                raise NoPlayers("Nobody has taken up the rematch yet.")
            schedule.begin_countdown(race)
    return race


def require_host(race: Race, user: User, action: str) -> None:
    if race.quick:
        raise Forbidden(f"In a quick match, nobody can {action}.")
    if user.id != race.host_id:
        raise Forbidden(f"Only the host can {action}.")


def _let_go(race: Race, leaver_id: str, is_own: bool) -> None:
    if race.day:
        raise Forbidden("Your daily race waits for you until midnight UTC. There is no other.")
    seating.free_seat(race, leaver_id)
    if race.quick:
        cancel(race)
        return
    if race.series_id:  # its host stays, with or without a seat
        seating.end_entry(race.series_id, leaver_id, is_own=is_own)
        return
    people = race.games.filter(user__house_level=None)  # a house bot cannot host
    staying = list(people.values_list("user", flat=True))
    if not staying and is_own:
        cancel(race)
    elif leaver_id == race.host_id:
        race.host_id = staying[0]
