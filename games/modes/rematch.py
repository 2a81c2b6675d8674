"""A rematch: the same players and options, on a new sealed deal."""

from collections.abc import Collection, Sequence
from typing import Any

from django.dispatch import receiver

from games import clock
from games.accounts.events import user_deactivated
from games.accounts.selectors import kept_apart_from, user_view
from games.deals.pool import order_deal
from games.engine.standings import is_settled, places
from games.engine.views import Json
from games.errors import NoPlayers, NotFinished
from games.infra.limits import windows
from games.models import Game, Race, User
from games.races import lobby, seating
from games.races.kinds import Policy, register
from games.races.locking import advance_race, lock_race
from games.races.seats import get_game
from games.races.selectors import current_games, held_seats

OFFER_MS = 10 * 60 * 1000


@register
class Rematch(Policy):
    """It waits for the players of the last race, and not for seats that were spare in it."""

    kind = "rematch"
    kept_seats_notice = "The free seats are kept for the players of the last race."

    def has_all_players(self, race: Race, seated: Collection[str]) -> bool:
        all_are_back = not held_seats(race, seated) and not _lacks_an_opponent(race, seated)
        return all_are_back or super().has_all_players(race, seated)

    def check_start(self, race: Race, starters: Collection[str], *, ready_only: bool) -> None:
        if _lacks_an_opponent(race, starters):
            raise NoPlayers("This rematch needs a second player.")

    def also_shown_by(self, race: Race) -> Sequence[str | None]:
        return [race.rematch_id]

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        wins = _wins_so_far(race, games)
        absent = wins.keys() - {game.user_id for game in games}
        earlier_players = User.objects.filter(pk__in=absent).order_by("pk") if absent else ()
        return {
            "rematch": race.rematch_id,
            "is_rematch": race.kind == self.kind,
            "wins": wins,
            "earlier_players": [user_view(user) for user in earlier_players],
        }


def offer_or_accept(race_id: str, user: User) -> Race:
    """The first caller offers it, and the rest take it up. One that was called off is replaced."""
    with lock_race(race_id) as race:
        seating.refuse_if_cancelled(race)
        get_game(race, user.id)
        games = _placed_games(race)
        offer = advance_race(race.rematch_id) if race.rematch_id else None
        if offer is None or offer.status == Race.Status.CANCELLED:
            race.rematch = offer = _create_offer(race, games, user)
    return lobby.join(offer.id, user)


@receiver(user_deactivated)
def free_kept_seats(user: User, **kwargs: Any) -> None:
    offers = Race.objects.filter(pk__in=user.games.values("race__rematch"))
    for offer in offers.filter(status=Race.Status.WAITING):
        with lock_race(offer.id) as race:
            if race.status == Race.Status.WAITING and not race.games.filter(user=user).exists():
                seating.free_seat(race, user.id)
                seating.count_down_if_all_ready(race)


def _placed_games(race: Race) -> list[Game]:
    """The games with their places. Between two players, those may be settled before the finish."""
    games = current_games([race.id])
    if race.status == Race.Status.RUNNING and len(games) == 2:
        ended, playing = sorted(games, key=lambda game: game.status == Game.Status.PLAYING)
        if ended.status != Game.Status.PLAYING and is_settled(ended, playing):
            ended.place, playing.place = places([ended, playing])
    if race.status != Race.Status.FINISHED and not all(game.place for game in games):
        raise NotFinished
    return games


def _create_offer(earlier: Race, games: Sequence[Game], host: User) -> Race:
    windows.NEW_RACES.spend(host.id)
    old = earlier.deal
    deal, _ = order_deal(old.variant, winnable=bool(old.line), difficulty=old.difficulty)
    players = [game.user for game in games if game.user.is_active]
    unwelcome = kept_apart_from(host.id)
    return lobby.create_race(
        host,
        deal,
        others=[game.user for game in games if game.user.house_level],
        kind=Rematch.kind,
        earlier_wins=_wins_so_far(earlier, games),
        invited=[user.id for user in players if user.id not in unwelcome],
        due=clock.now_ms() + OFFER_MS,
        **{name: getattr(earlier, name) for name in Race.OPTIONS},
    )


def _wins_so_far(race: Race, games: Sequence[Game]) -> dict[str, int]:
    """The running score of a race and those that it is a rematch of. A dead heat is no win."""
    wins: dict[str, int] = {game.user_id: 0 for game in games} | (race.earlier_wins or {})
    firsts = [game.user_id for game in games if game.place == 1]
    if len(firsts) == 1 < len(games):
        wins[firsts[0]] += 1
    return wins


def _lacks_an_opponent(race: Race, seated: Collection[str]) -> bool:
    """Whether it is the rematch of a race between several, with one player in it."""
    return len(seated) == 1 < len(race.earlier_wins or ())
