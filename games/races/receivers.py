"""Signal receivers that update races when one starts or a player's account changes."""

from contextlib import suppress
from itertools import product
from typing import Any

from django.dispatch import receiver

from games.accounts.events import replacing_name, user_deactivated, user_renamed
from games.accounts.selectors import user_view
from games.errors import Refusal
from games.infra import bulletins
from games.models import Game, Race, User

from . import lobby, play, schedule, seating
from .events import race_started
from .kinds import policy_of
from .locking import lock_race, update_races
from .news import seats_topic, user_topic
from .seats import opening_seat
from .selectors import live_races

_REPUBLISHED_AT_ONCE = 5


@receiver(race_started)
def remember_seats(race: Race, **kwargs: Any) -> None:
    """Cache each player's opening state as a race starts, to save a query on their first move."""
    for game in race.roster if policy_of(race).starts_from_the_deal else ():
        if game.status == Game.Status.PLAYING:
            play.seats.put_if_absent((race.id, game.user_id), opening_seat(race, game))


@receiver(user_renamed)
def republish_live_races(user: User, **kwargs: Any) -> None:
    bulletins.post("player", user.id, [user_topic(user.id), seats_topic(user.id)])
    live = list(
        live_races().filter(games__user=user).order_by("-created_at").values_list("pk", flat=True)
    )
    for race_id in live[:_REPUBLISHED_AT_ONCE]:
        with lock_race(race_id) as race:
            if race.status in Race.LIVE:
                race.touch()
    if older := live[_REPUBLISHED_AT_ONCE:]:
        update_races(Race.objects.filter(pk__in=older))


@receiver(user_deactivated)
def leave_live_races(user: User, **kwargs: Any) -> None:
    """Take a banned or deleted user out of their lobbies and games, so that no race waits."""
    lobbies = Race.objects.filter(status=Race.Status.WAITING)
    for race in {*lobbies.filter(games__user=user), *lobbies.filter(host=user)}:
        with suppress(Refusal):  # it has just started, or its kind lets nobody leave
            lobby.leave(race.id, user)
    for race_id in user.games.filter(status=Game.Status.PLAYING).values_list("race", flat=True):
        with lock_race(race_id) as race:
            if race.status == Race.Status.RUNNING:
                seating.note_removal(race, user.id)  # otherwise they would be shown as timed out
                schedule.close_games_of(race, [user.id])


@receiver(replacing_name)
def replace_name_in_results(user: User, **kwargs: Any) -> None:
    # Lock the races, so that none can finish or store a replay with the old name meanwhile.
    races = Race.objects.filter(pk__in=user.games.values("race"))
    list(races.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    for guest, bot in product([True, False], repeat=2):  # keep each result's guest and bot flags
        games = user.games.filter(user_at_finish__guest=guest, user_at_finish__bot=bot)
        games.update(user_at_finish=user_view(user) | {"guest": guest, "bot": bot})
