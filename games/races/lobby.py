"""A race before it starts: making it, and what its players and its host may do."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError

from games import clock
from games.errors import AlreadyStarted, DealUsed, Forbidden, NoPlayers, NotAPlayer, Refusal
from games.infra.db import writing
from games.models import Deal, Game, Race, User

from . import readiness, schedule, seating
from .finish import cancel
from .locking import changing
from .seats import get_game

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


def set_ready(
    race_id: str, user: User, ready: bool = True, *, while_connected: bool = False
) -> Race:
    schedule.current_race(race_id)
    with changing(race_id) as race:
        seating.refuse_if_cancelled(race)
        game = get_game(race, user.id)
        if race.status == Race.Status.WAITING:
            race.version += game.ready != ready
            game.ready = ready
            game.ready_until = readiness.new_lease() if ready and while_connected else None
            game.save(update_fields=["ready", "ready_until"])
            seating.count_down_if_all_ready(race)
    return race


def leave(
    race_id: str, user: User, leaver_id: str | None = None, *, stay_host: bool = False
) -> Race:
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
            raise AlreadyStarted(
                "The race has started, so its seats are settled. A player can stop."
            )
        _let_go(race, leaver_id, is_own, stay_host)
    return race


def leave_all(user: User) -> None:
    """For a user who is deleted or banned: no race may wait for them."""
    lobbies = Race.objects.filter(status=Race.Status.WAITING)
    for race in {*lobbies.filter(games__user=user), *lobbies.filter(host=user)}:
        with suppress(Refusal):  # it has just started, or is a daily race
            leave(race.id, user)
    for offer in lobbies.filter(pk__in=user.games.values("race__rematch")):
        with changing(offer.id) as race:
            if race.status == Race.Status.WAITING:
                seating.free_seat(race, user.id)
                seating.count_down_if_all_ready(race)
    for race_id in user.games.filter(status=Game.Status.PLAYING).values_list("race", flat=True):
        with changing(race_id) as race:
            if race.status == Race.Status.RUNNING:
                schedule.close_games_of(race, [user.id])


def start(race_id: str, user: User, *, ready_only: bool = False) -> Race:
    """Start with whoever is seated, or with the host and those who are ready."""
    schedule.current_race(race_id)
    with changing(race_id) as race:
        require_host(race, user, "start the race")
        seating.refuse_if_cancelled(race)
        if race.status == Race.Status.WAITING:
            _refuse_a_walkover(race, ready_only)
            if ready_only:
                absent = race.games.filter(ready=False).exclude(user=user)
                race.absent = absent.count()
                absent.delete()
                if not race.games.exclude(user=user).exists():  # or the host would score unplayed
                    race.absent = 0
            seated = list(race.games.values_list("user", flat=True))
            if not seated:
                raise NoPlayers("Nobody is ready yet." if ready_only else None)
            if seating.lacks_an_opponent(race, seated):
                raise NoPlayers("This rematch needs a second player.")
            schedule.begin_countdown(race)
    return race


def require_host(race: Race, user: User, action: str) -> None:
    if race.quick:
        raise Forbidden(f"In a quick match, nobody can {action}.")
    if user.id != race.host_id:
        raise Forbidden(f"Only the host can {action}.")


def _refuse_a_walkover(race: Race, ready_only: bool) -> None:
    """Between two players of a series, the host would score without playing a card."""
    if not race.series or race.games.count() != 2:
        return
    is_under_way = ready_only and race.series_turn != 1
    are_ready = all(map(readiness.is_firm, race.games.exclude(user=race.host_id)))
    if (race.series.end_early or is_under_way) and not are_ready:
        raise NoPlayers("Between two players, a round waits until both are ready.")


def _let_go(race: Race, leaver_id: str, is_own: bool, stay_host: bool) -> None:
    if race.day:
        raise Forbidden("Your daily race waits for you until midnight UTC. There is no other.")
    if stay_host and (race.practice or race.ghost):
        raise Forbidden("Nobody else can take the seat in a practice or ghost race.")
    seating.free_seat(race, leaver_id, is_removal=not is_own)
    if race.quick:
        cancel(race)
        return
    if race.series_id:  # its host stays, with or without a seat
        seating.end_entry(race.series_id, leaver_id, is_own=is_own)
        return
    if leaver_id == race.host_id and not stay_host:
        heir = race.games.filter(user__house_level=None).first()  # a house bot cannot host
        if heir is None:
            cancel(race)
            return
        race.host_id = heir.user_id
    if race.earlier_wins:  # the rest may have been waiting for this player alone
        seating.count_down_if_all_ready(race)
