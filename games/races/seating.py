"""Giving out and taking back a waiting race's seats. Callers hold the race's lock."""

from collections.abc import Collection, Sequence

from games.errors import AlreadyStarted, Cancelled, Forbidden, RaceFull
from games.models import BotSeat, Entrant, Game, Race, Series, User

from . import readiness, schedule
from .selectors import held_seats


def take_seat(race: Race, user: User) -> None:
    refuse_if_cancelled(race)
    if race.status != Race.Status.WAITING:
        raise AlreadyStarted("The race has already started, but you can watch.")
    seated = list(race.games.values_list("user", flat=True))
    if len(seated) >= race.seats:
        raise RaceFull
    held = held_seats(race, seated)
    # The host may give a held seat to a house bot.
    if len(seated) + len(held) >= race.seats and user.id not in held and not user.house_level:
        raise RaceFull("The free seats are kept for the players of the last race.")
    if race.series_id:
        refuse_if_removed(race.series_id, user)
        set_entry(race.series_id, user.id, Entrant.Status.PLAYING)
    seat_together(race, [user])


def seat_together(race: Race, users: Sequence[User]) -> None:
    """For players who are known to fit. House bots are ready at once."""
    games = [Game(race=race, user=user, ready=user.house_level is not None) for user in users]
    Game.objects.bulk_create(games)
    BotSeat.objects.bulk_create(BotSeat(game=game) for game in games if game.ready)
    race.removed = [each for each in race.removed if each not in {user.id for user in users}]
    race.version += 1
    count_down_if_all_ready(race)


def free_seat(race: Race, user_id: str, *, is_removal: bool = False) -> None:
    race.games.filter(user=user_id).delete()
    race.invited = [each for each in race.invited if each != user_id]
    race.version += 1
    if is_removal:
        note_removal(race, user_id)


def note_removal(race: Race, user_id: str) -> None:
    """So that the player's page can tell them. Only the latest are kept."""
    _, most = Race.LIMITS["seats"]
    race.removed = [*(each for each in race.removed if each != user_id), user_id][-most:]
    race.version += 1


def set_entry(series_id: str, user_id: str, status: Entrant.Status) -> None:
    entrants = Entrant.objects.filter(series=series_id)
    if entrants.exclude(user=user_id).count() >= Series.MAX_ENTRANTS:
        raise RaceFull(f"A series takes at most {Series.MAX_ENTRANTS} people over its rounds.")
    entrants.update_or_create(series_id=series_id, user_id=user_id, defaults={"status": status})


def end_entry(series_id: str, user_id: str, *, is_own: bool) -> None:
    """For a player who leaves or is removed, or a request to join that is dropped or refused."""
    entry = Entrant.objects.filter(series=series_id, user=user_id)
    entry = entry.exclude(status=Entrant.Status.REMOVED)
    if not (is_own or entry.filter(status=Entrant.Status.ASKING).exists()):
        entry.update(status=Entrant.Status.REMOVED)
    elif Game.objects.filter(race__series=series_id, user=user_id).exists():
        entry.update(status=Entrant.Status.LEFT)
    else:
        entry.delete()


def count_down_if_all_ready(race: Race) -> None:
    """A rematch waits for the players of the last race, and not for seats that were spare in it."""
    games = list(race.games.all())
    seated = [game.user_id for game in games]
    all_are_back = race.earlier_wins and not held_seats(race, seated)
    is_full = len(games) == race.seats or (all_are_back and not lacks_an_opponent(race, seated))
    if games and is_full and all(map(readiness.is_firm, games)):
        schedule.begin_countdown(race)


def lacks_an_opponent(race: Race, seated: Collection[str]) -> bool:
    """Whether it is the rematch of a race between several, with one player in it."""
    return len(seated) == 1 < len(race.earlier_wins or ())


def refuse_if_cancelled(race: Race) -> None:
    if race.status == Race.Status.CANCELLED:
        raise Cancelled


def refuse_if_removed(series_id: str, user: User) -> None:
    removed = user.entries.filter(series=series_id, status=Entrant.Status.REMOVED)
    if not user.house_level and removed.exists():
        raise Forbidden("The host has removed you from this series.")
