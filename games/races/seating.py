"""Filling and freeing a waiting race's seats. Callers hold the race's lock."""

from collections.abc import Sequence

from django.utils.translation import gettext

from games.accounts.selectors import refuse_if_blocked
from games.errors import AlreadyStarted, Cancelled, RaceFull
from games.models import BotSeat, Game, Notice, Race, User
from games.notices.services import retract

from . import notices, readiness, schedule
from .kinds import policy_of, restricting_race_id
from .selectors import held_seats, seated_ids


def take_seat(race: Race, user: User) -> None:
    refuse_if_cancelled(race)
    if race.status != Race.Status.WAITING:
        raise AlreadyStarted(gettext("The race has already started, but you can watch."))
    refuse_if_blocked(user, host_id=race.host_id)
    seated = seated_ids(race)
    if len(seated) >= race.seats:
        raise RaceFull
    policy, held = policy_of(race), held_seats(race, seated)
    # The host may give a held seat to a house bot.
    if len(seated) + len(held) >= race.seats and user.id not in held and not user.house_level:
        raise RaceFull(policy.kept_seats_error)
    policy.check_join(race, user)
    policy.on_join(race, user)
    create_games(race, [user])
    if user.id in race.removed:
        race.removed.remove(user.id)
        retract(Notice.objects.filter(key=race.id, user=user))
    note_arrivals(race)


def create_games(race: Race, users: Sequence[User]) -> None:
    """Seat these users without any checks. House bots are ready at once."""
    roster = race.roster  # load the roster before inserting, or it would list them twice
    games = [Game(race=race, user=user, ready=user.house_level is not None) for user in users]
    for game in games:
        game.save(force_insert=True)
        if game.ready:
            BotSeat.objects.create(game=game)
    roster += games


def note_arrivals(race: Race) -> None:
    """Update the race after players have joined, and begin the countdown if all are ready."""
    update_rated(race)
    race.note_news()
    count_down_if_all_ready(race)


def update_rated(race: Race) -> None:
    """Recompute whether a waiting race is rated. Call it after every change to the roster."""
    if race.status == Race.Status.WAITING:
        # A rating's history is public, and names each race.
        may_be_rated = race.sealed and not race.open_boards and not restricting_race_id(race)
        race.rated = may_be_rated and policy_of(race).is_rated(race)


def free_seat(race: Race, user_id: str, *, is_removal: bool = False) -> None:
    race.games.filter(user=user_id).delete()
    race.invited = [each for each in race.invited if each != user_id]
    race.note_roster_change([user_id])
    if is_removal:
        note_removal(race, user_id)


def note_removal(race: Race, user_id: str) -> None:
    """Add a user to the race's list of removed players, so that their page can tell them."""
    _, max_seats = Race.LIMITS["seats"]
    race.removed = [*(each for each in race.removed if each != user_id), user_id][-max_seats:]


def count_down_if_all_ready(race: Race) -> None:
    """Begin the countdown if the race has enough players, all ready, and no scheduled start.

    Otherwise, in an unscheduled race of over two seats, send or retract the notice that asks the
    host to start it.
    """
    is_free_to_start = race.status == Race.Status.WAITING and not race.scheduled_at
    games = race.roster if is_free_to_start else []
    are_ready = games and all(map(readiness.is_ready_and_present, games))
    if are_ready and policy_of(race).has_all_players(race, [game.user_id for game in games]):
        schedule.begin_countdown(race)
    elif is_free_to_start and race.seats > 2:  # a race of two starts by itself
        notices.ask_host_to_start(race, games)


def refuse_if_cancelled(race: Race) -> None:
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
